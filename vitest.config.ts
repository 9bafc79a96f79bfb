import { defineConfig } from 'vitest/config';
import { bundledText } from './build/bundled-text.ts';

/** These start DSH, and use Linux's signals, modes and devices. A test beside its code runs anywhere. */
const LINUX_ONLY = ['e2e/engine', 'e2e/chaos'];
const folders = ['shared', 'renderer', 'electron', 'e2e/simulation'];
if (process.platform === 'linux') folders.push(...LINUX_ONLY);

export default defineConfig({
  plugins: [bundledText],
  test: {
    include: folders.map((folder) => `${folder}/**/*.test.{ts,tsx}`),
    testTimeout: 60_000,
    hookTimeout: 60_000,
    maxWorkers: 2,
    // No test may find the developer's own DSH on its usual port.
    env: { BELFRY_DSH_PORT: '0' },
    execArgv: ['--disable-warning=ExperimentalWarning'],
  },
});
