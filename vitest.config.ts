import { defineConfig } from 'vitest/config';
import { bundledText } from './build/bundled-text.ts';

/** The others start DSH, shells or git, and use Linux's signals, modes and devices. */
const PORTABLE =
  '{shared,renderer,e2e/simulation,electron/{channels,commands,desktop,gateway,scheduler,store,dsh/link,dsh/wire}}';
const folders = process.platform === 'linux' ? '{shared,renderer,e2e,electron}' : PORTABLE;

export default defineConfig({
  plugins: [bundledText],
  test: {
    include: [`${folders}/**/*.test.{ts,tsx}`],
    testTimeout: 60_000,
    hookTimeout: 60_000,
    maxWorkers: 2,
    // No test may find the developer's own DSH on its usual port.
    env: { BELFRY_DSH_PORT: '0' },
    execArgv: ['--disable-warning=ExperimentalWarning'],
  },
});
