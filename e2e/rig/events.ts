/** What the tests of hooks and watches share. */
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Call } from '../../shared/commands';
import type { TaskDraft } from '../../shared/commands/tasks';
import type { Run } from '../../shared/run';
import { startLocalEngine } from './local-engine';

/** A task's records, oldest first. */
export async function recordsOf(call: Call, taskId: string): Promise<Run[]> {
  const { items } = await call('runs.list', { taskId, limit: 200 });
  return Promise.all(items.toReversed().map(({ id }) => call('runs.get', { id })));
}

/** All that a task's runs were given, once that includes `last`. */
export async function inputsUntil(call: Call, taskId: string, last: string): Promise<string[]> {
  for (const giveUpAt = Date.now() + 50_000; ; await sleep(100)) {
    const inputs = (await recordsOf(call, taskId)).map(({ input }) => input ?? '');
    if (inputs.some((input) => input.includes(last))) return inputs;
    if (Date.now() > giveUpAt)
      throw new Error(`No run was given ${last}: ${JSON.stringify(inputs)}`);
  }
}

/** An engine with no DSH, so that every run waits with what it was given. */
export async function startEventKit(options?: Parameters<typeof startLocalEngine>[1]) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'belfry-events-')));
  const env = { PATH: process.env.PATH, HOME: root };
  const local = await startLocalEngine(undefined, { parentFolder: root, env, ...options });
  await local.call('settings.update', { language: 'en' });
  const folder = () => mkdtempSync(join(root, '工作 区-'));
  return {
    local,
    folder,
    async add(when: string, workspace = folder(), more: Partial<TaskDraft> = {}) {
      const rule = { kind: 'text', text: when } as const;
      const target = { kind: 'new', workspace } as const;
      return (await local.add('Look.', { rule, target, overlap: 'queue', ...more })).id;
    },
    records: (taskId: string) => recordsOf(local.call, taskId),
    inputsUntil: (taskId: string, last: string) => inputsUntil(local.call, taskId, last),
    async stop() {
      await local.stop();
      rmSync(root, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}
export type EventKit = Awaited<ReturnType<typeof startEventKit>>;
