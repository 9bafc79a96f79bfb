import { defineConfig } from 'vitest/config';
import { bundledText } from './build/bundled-text.ts';

const testsIn = (...folders: string[]) => folders.map((folder) => `${folder}/**/*.test.{ts,tsx}`);

/** These start DSH, and use Linux's signals, modes and devices. A test beside its code runs anywhere. */
const LINUX_ONLY = process.platform === 'linux' ? testsIn('e2e/engine', 'e2e/chaos') : [];
/** A file that replaces a module needs a process of its own. The others share theirs. */
const ISOLATED = [
  'e2e/simulation/races.test.ts',
  'electron/cli/views/runs.test.ts',
  'electron/desktop/system/system.test.ts',
  'electron/engine/store/user-paths.test.ts',
  'renderer/state/mutate.test.ts',
];
const PORTABLE = testsIn('shared', 'renderer', 'electron', 'e2e/simulation');

export default defineConfig({
  plugins: [bundledText],
  test: {
    // They start in the order of their names, which leaves the short files to fill the end.
    projects: [
      { extends: true, test: { name: 'engine', include: LINUX_ONLY } },
      { extends: true, test: { name: 'isolated', include: ISOLATED, isolate: true } },
      { extends: true, test: { name: 'unit', include: PORTABLE, exclude: ISOLATED } },
    ],
    isolate: false,
    setupFiles: ['e2e/rig/between-files.ts'],
    testTimeout: 60_000,
    hookTimeout: 60_000,
    // A test on a real DSH waits more than it computes.
    maxWorkers: 4,
    env: {
      // No test may find the developer's own DSH on its usual port.
      BELFRY_DSH_PORT: '0',
      // Every Node that a test starts would read them all, and none leaves this machine.
      NODE_EXTRA_CA_CERTS: '',
    },
    execArgv: ['--disable-warning=ExperimentalWarning'],
  },
});
