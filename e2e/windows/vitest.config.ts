import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['e2e/windows/*.test.ts'],
    globalSetup: 'e2e/windows/display.ts',
    testTimeout: 180_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 45_000, interval: 200 } },
    maxWorkers: 1,
    execArgv: ['--disable-warning=ExperimentalWarning'],
  },
});
