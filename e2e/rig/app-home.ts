/** A data folder and an environment for one Belfry, however it is launched, and its commands. */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { localClient } from '../../electron/cli/local-client';
import { SettingsStore } from '../../electron/engine/store/settings-store';
import type { RunState } from '../../shared/run';
import type { Settings } from '../../shared/settings';
import { NO_HOST } from './cli';
import { SECRET_KEY } from './secret-key';
import { eventually } from './x-desktop';

export const PROJECT = join(import.meta.dirname, '..', '..');

export interface HomeOptions {
  /** Null: DSH is not running. */
  host: { loginUrl: string; home: string } | null;
  /** On top of the defaults, as they are after a first run. */
  settings?: Partial<Settings>;
  env?: NodeJS.ProcessEnv;
}

export type AppHome = ReturnType<typeof createHome>;

export function createHome({ host, settings, env }: HomeOptions) {
  const home = mkdtempSync(join(tmpdir(), 'belfry-home-'));
  const ignore = () => {};
  new SettingsStore(home, ignore, ignore).update({
    firstRunDone: true,
    bridge: 'yes',
    ...settings,
  });

  const call = localClient(home);

  return {
    home,
    env: {
      BELFRY_DSH_URL: host?.loginUrl ?? NO_HOST,
      DSH_HOME: host?.home ?? join(home, 'no-dsh'),
      BELFRY_SECRET_KEY: SECRET_KEY,
      ...env,
      BELFRY_HOME: home,
    } as Record<string, string>,
    /** Runs a command, and throws if it is refused. */
    call,
    whenReady: () => eventually('Belfry to answer', () => call('status', {})),
    /** The newest run of a task, once it has this state. */
    waitForRun: (taskId: string, state: RunState) =>
      eventually(`a run that is ${state}`, async () => {
        const [run] = (await call('runs.list', { taskId, limit: 1 })).items;
        return run?.state === state ? run : undefined;
      }),
    remove: () => rmSync(home, { recursive: true, force: true, maxRetries: 5 }),
  };
}
