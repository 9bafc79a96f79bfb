import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import {
  REMINDER as draft,
  startLocalEngine,
  type LocalEngine,
} from '../../../e2e/rig/local-engine';

let belfry: LocalEngine;
beforeEach(async () => void (belfry = await startLocalEngine()));
afterEach(async () => {
  vi.restoreAllMocks();
  await belfry.stop();
});

const names = () => belfry.engine.tasks.all().map(({ name }) => name);

describe('receipts', () => {
  test('a repeated request does nothing twice, even at once or after a restart', async () => {
    const create = () => belfry.engine.execute('tasks.create', { ...draft, requestId: 'r1' });
    const [first, second] = await Promise.all([create(), create()]);
    await belfry.restart();
    expect(first).toMatchObject({ ok: true, receipt: 'committed' });
    expect([second, await create()]).toEqual([first, first]);
    expect(names()).toEqual(['Tea']);
    expect(
      await belfry.engine.execute('tasks.create', { ...draft, name: 'Other', requestId: 'r1' }),
    ).toMatchObject({
      receipt: 'rejected',
      problem: { field: 'requestId' },
    });
  });

  test('a stale edit overwrites nothing', async () => {
    const { id, revision } = await belfry.add('Tea.');
    await belfry.call('tasks.update', { id, name: 'First', expectedRevision: revision });
    expect(
      await belfry.engine.execute('tasks.update', {
        id,
        name: 'Second',
        expectedRevision: revision,
      }),
    ).toMatchObject({
      receipt: 'rejected',
      problem: { code: 'conflict' },
    });
    expect(names()).toEqual(['First']);
  });

  test('edits of different fields at once both hold', async () => {
    const { id } = await belfry.add('Tea.');
    await Promise.all([
      belfry.call('tasks.update', { id, name: 'Named' }),
      belfry.call('tasks.update', { id, prompt: 'Coffee.' }),
    ]);
    expect(belfry.engine.tasks.get(id)).toMatchObject({
      name: 'Named',
      prompt: 'Coffee.',
      revision: 3,
    });
  });

  test('tasks that would start one another in a circle are refused', async () => {
    const first = await belfry.add('One.');
    const second = await belfry.add('Two.', { rule: { kind: 'after-task', taskId: first.id } });
    await expect(
      belfry.call('tasks.update', {
        id: first.id,
        rule: { kind: 'after-task', taskId: second.id },
      }),
    ).rejects.toThrow('circle');
  });
});

describe('a command of several steps', () => {
  const failing = (code: string) => () => {
    throw Object.assign(new Error(code), { code });
  };
  async function acceptPause() {
    const task = belfry.engine.tasks.all()[0]!;
    const { id } = belfry.engine.proposals.values()[0]!;
    const accept = () => belfry.engine.execute('proposals.accept', { id, requestId: 'click' });
    const [{ receipt }, repeat] = await Promise.all([accept(), accept()]);
    expect(repeat.receipt).toBe(receipt);
    return [receipt, belfry.engine.tasks.get(task.id)?.pausedUntil];
  }
  beforeEach(async () => {
    const task = belfry.engine.tasks.get((await belfry.add('Tea.')).id)!;
    belfry.engine.consent.propose({ action: 'pause', task, content: null, conversationId: null });
  });

  test.each([
    ['ENOSPC', 'rejected'],
    ['EIO', 'unknown'],
  ])('that meets %s in the first is %s', async (code, receipt) => {
    vi.spyOn(belfry.engine.tasks, 'put').mockImplementationOnce(failing(code));
    expect(await acceptPause()).toEqual([receipt, null]);
    expect(await acceptPause()).toEqual(['committed', 'resumed-by-hand']);
  });

  test('that fails after it has started a run is not rejected, and starts no second', async () => {
    const task = belfry.engine.tasks.all()[0]!;
    const { id } = belfry.engine.consent.propose({
      action: 'run',
      task,
      content: null,
      conversationId: null,
    });
    vi.spyOn(belfry.engine.proposals, 'delete').mockImplementationOnce(failing('ENOSPC'));
    for (const receipt of ['unknown', 'committed'])
      expect(await belfry.engine.execute('proposals.accept', { id })).toMatchObject({ receipt });
    expect((await belfry.call('runs.list', {})).items).toHaveLength(1);
  });

  test('that fails after the first has committed is not rejected', async () => {
    vi.spyOn(belfry.engine.proposals, 'delete').mockImplementationOnce(failing('ENOSPC'));
    expect(await acceptPause()).toEqual(['unknown', 'resumed-by-hand']);
  });
});

test('a deleted task leaves no word of its instruction, and a repeat does not bring it back', async () => {
  const create = (requestId: string, prompt: string) =>
    belfry.call('tasks.create', { ...draft, name: requestId, prompt, requestId });
  const [{ id }] = [
    await create('gone', 'zq-private-words'),
    await create('kept', 'zq-kept-words'),
  ];
  await belfry.ended(await belfry.call('tasks.run', { id, requestId: 'run' }));
  await belfry.call('tasks.pause', { id, requestId: 'pause' });
  const remove = () => belfry.engine.execute('tasks.remove', { id, requestId: 'remove' });
  expect(await remove()).toMatchObject({ value: { prompt: 'zq-private-words' } });

  const holding = (words: string) =>
    readdirSync(belfry.home).filter((name) =>
      readFileSync(join(belfry.home, name)).includes(words),
    );
  await belfry.restart(() => {
    expect(holding('zq-private-words')).toEqual([]);
    expect(holding('zq-kept-words')).toContain('ledger.sqlite');
  });
  expect(await remove()).toMatchObject({ receipt: 'committed', value: { id } });
  expect(await create('gone', 'zq-private-words')).toMatchObject({ id });
  expect(await create('kept', 'zq-kept-words')).toMatchObject({ prompt: 'zq-kept-words' });
  expect(names()).toEqual(['kept']);
});
