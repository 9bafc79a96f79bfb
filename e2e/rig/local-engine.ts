/** The engine in the test's own process, on a temporary data folder. */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { vi } from 'vitest';
import { startEngine, type Engine } from '../../electron/engine/engine';
import type { KeySources } from '../../electron/engine/store/sealing/data-keys';
import type { TaskDraft } from '../../shared/commands/tasks';
import { isOpen, type Run, type RunState } from '../../shared/run';
import { TEST_KEYS } from './secret-key';

/** Nothing can listen on port 0, so an engine that is given no host finds none. */
const NO_HOST = 'http://127.0.0.1:0';

/** The simplest whole draft: it needs no host. */
export const REMINDER = {
  name: 'Tea',
  prompt: 'Tea.',
  rule: { kind: 'text', text: 'daily 16:00' },
  target: { kind: 'notification' },
} as const;

export async function startLocalEngine(
  host?: { loginUrl: string; home: string; workspace: string },
  options: { parentFolder?: string; env?: NodeJS.ProcessEnv; keys?: KeySources } = {},
) {
  const home = mkdtempSync(join(options.parentFolder ?? tmpdir(), 'belfry-engine-'));
  const env = {
    ...options.env,
    BELFRY_DSH_URL: host?.loginUrl ?? NO_HOST,
    DSH_HOME: host?.home ?? join(home, 'dsh'),
  };
  let keys = options.keys ?? TEST_KEYS;
  const reaches = (id: string, isThere: (run: Run) => boolean) =>
    vi.waitFor(
      async () => {
        const run = await local.call('runs.get', { id });
        if (!isThere(run)) throw new Error(`The run is ${run.state} (${run.reason})`);
        return run;
      },
      { timeout: 45_000, interval: 20 },
    );

  const local = {
    home,
    engine: await startEngine({ home, env, keys }),
    call: ((name, input) => local.engine.call(name, input)) as Engine['call'],
    /** A task that is never due by itself, unless `more` says when. */
    add: (prompt: string, more: Partial<TaskDraft> = {}) =>
      local.call('tasks.create', {
        name: 'A task',
        prompt,
        rule: { kind: 'text', text: 'every 1000h' },
        target: host ? { kind: 'new', workspace: host.workspace } : { kind: 'notification' },
        ...more,
      }),
    /** Adds a task and starts a run of it. */
    start: async (prompt: string, more: Partial<TaskDraft> = {}) =>
      local.call('tasks.run', { id: (await local.add(prompt, more)).id }),
    until: ({ id }: { id: string }, state: RunState, reason?: string) =>
      reaches(id, (run) => run.state === state && (!reason || run.reason === reason)),
    ended: ({ id }: { id: string }) => reaches(id, (run) => !isOpen(run)),
    /** Adds a task, runs it, and gives the finished record. */
    run: async (prompt: string, more: Partial<TaskDraft> = {}) =>
      local.ended(await local.start(prompt, more)),
    /** `meanwhile` happens while no engine runs. */
    async restart(meanwhile?: () => unknown, otherKeys = keys) {
      keys = otherKeys;
      await local.engine.stop();
      await meanwhile?.();
      local.engine = await startEngine({ home, env, keys });
    },
    async stop() {
      await local.engine.stop();
      rmSync(home, { recursive: true, force: true });
    },
  };
  return local;
}

export type LocalEngine = Awaited<ReturnType<typeof startLocalEngine>>;
