/** How to run each real DSH. `BELFRY_TEST_DSH` names another `dsh` to take the current one's place. */
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { electronRuntime } from '../../build/setup/electron-runtime.mjs';
import { wheelExecutable } from '../../build/setup/test-hosts.mjs';

export const RELEASES = ['current', '0.1.5', '0.1.0'] as const;
export type Release = (typeof RELEASES)[number];

const inHosts = (path: string) => fileURLToPath(new URL(`../hosts/${path}`, import.meta.url));

/** The equivalent of `dsh`, as a program and its first arguments. It needs `dshEnv`. */
export function dshCommand(release: Release = 'current'): [string, ...string[]] {
  const other = process.env.BELFRY_TEST_DSH;
  switch (release) {
    case 'current':
      return [other ? resolve(other) : wheelExecutable('0.2.1')];
    case '0.1.5':
      return [wheelExecutable(release), '--patch', inHosts('0.1.5/patch.yml')];
    case '0.1.0': {
      const script = inHosts('0.1.0/node_modules/@deepseek-ai/dsh/lib/bin.js');
      return [electronRuntime(), '--expose-internals', script];
    }
  }
}

/** What to add to the environment of `dshCommand`. That DSH ends when this process does. */
export function dshEnv(options: { model: { url: string }; home: string }): Record<string, string> {
  return {
    ELECTRON_RUN_AS_NODE: '1',
    NODE_OPTIONS: `--require ${JSON.stringify(inHosts('preload.cjs'))}`,
    TEST_OWNER_PID: String(process.pid),
    DSH_HOME: options.home,
    DSH_TELEMETRY_DISABLED: '1',
    DEEPSEEK_API_KEY: 'scripted',
    DEEPSEEK_BASE_URL: options.model.url,
    DEEPSEEK_SEARCH_BASE_URL: options.model.url,
  };
}
