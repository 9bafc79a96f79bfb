import { cpSync, existsSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { expect, onTestFinished, test } from 'vitest';
import * as z from 'zod';
import { startLocalEngine } from '../../../e2e/rig/local-engine';

const LATER = Date.parse('2130-01-01T00:00:00Z');

test('work that 0.1.0 had deferred is done, or still waits for its time or for DSH', async () => {
  const belfry = await startLocalEngine();
  onTestFinished(() => belfry.stop());
  const prompt = { conversationId: 'c1', requestId: 'r1', after: null };
  let worktreeFolder = '';

  await belfry.restart(() => {
    rmSync(belfry.home, { recursive: true });
    cpSync(join(import.meta.dirname, 'fixtures', '0.1.0'), belfry.home, { recursive: true });
    const old = new DatabaseSync(join(belfry.home, 'ledger.sqlite'));
    const put = (shelf: string, key: string, value: unknown) =>
      old.prepare('INSERT INTO shelves VALUES (?, ?, ?)').run(shelf, key, JSON.stringify(value));
    put('outbox', 'run hook', { runId: 'run', channelId: 'hook', attempts: 3, dueAt: LATER });
    put('abandoned-prompts', 'r1', prompt);
    put('unused-conversations', 'c2', true);
    put('tasks-to-tidy', 'task', 2);
    put('workspaces-to-remove', '/old/worktrees/run/app', 1);
    for (const id of ['deleted', 'deleted too']) {
      put('purges', id, true);
      put('last-answers', id, { finishedAt: '', answer: 'Private.' });
    }
    const intent = `json_set(value, '$.intent', json('{"kind":"remove"}'))`;
    const { key } = old
      .prepare(`UPDATE shelves SET value = ${intent} WHERE shelf = 'worktrees' RETURNING key`)
      .get()!;
    old.close();
    mkdirSync((worktreeFolder = join(belfry.home, 'worktrees', String(key))), { recursive: true });
  });

  const { ledger, notices } = belfry.engine;
  const jobs = ledger.shelf('jobs', z.looseObject({ kind: z.string() }));
  const waiting = (kind: string) => jobs.values().filter((job) => job.kind === kind);
  await expect.poll(() => [...waiting('purge'), ...waiting('close-worktree')]).toEqual([]);
  expect(existsSync(worktreeFolder)).toBe(false);
  expect(JSON.stringify(ledger.shelf('last-answers', z.unknown()).values())).not.toMatch('Private');
  expect(waiting('send-outcome')).toMatchObject([
    { lane: 'hook', data: { runId: 'run', channelId: 'hook' }, attempts: 3, dueAt: LATER },
  ]);
  expect(waiting('take-back-prompt')).toMatchObject([{ key: 'r1', data: prompt }]);
  for (const [kind, key] of [
    ['archive-unused', 'c2'],
    ['tidy-sidebar', 'task'],
    ['remove-workspace', '/old/worktrees/run/app'],
  ] as const)
    expect(waiting(kind)).toContainEqual(expect.objectContaining({ key, data: null }));
  expect(notices.all().filter(({ kind }) => kind === 'system')).toEqual([]);
});
