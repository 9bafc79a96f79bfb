import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { DONE_EXIT_CODE as DONE, NOTHING_TO_DO_EXIT_CODE as NOTHING } from '../../shared/check';
import { backUp } from '../../electron/engine/store/backup/backup';
import { restore } from '../../electron/engine/store/backup/restore';
import { makeRepository } from '../rig/repository';
import { TEST_KEYS } from '../rig/secret-key';
import { startWebhook } from '../rig/webhook';
import { eventually, startOptionsKit } from './options-kit';

const kit = await startOptionsKit();
const webhook = await startWebhook();
afterAll(() => webhook.close());
const channel = await kit.engine.call('channels.save', {
  name: 'Hook',
  kind: 'json',
  url: webhook.origin,
});

const statusOf = async (id: string) => (await kit.engine.call('tasks.get', { id })).status;
const sentOf = (taskId: string) =>
  webhook.received.map(({ body }) => JSON.parse(body)).filter(({ run }) => run.taskId === taskId);

it('is silent until the agent says that it has happened, and then tells once', async () => {
  const task = await kit.add({ name: 'Release', untilDone: true, channels: [channel.id] });
  const quiet = await kit.run(task, '[[say:NOTHING_TO_REPORT]]');
  expect(quiet).toMatchObject({ silent: true, prompt: expect.stringContaining('IT_HAS_HAPPENED') });

  const last = await kit.run(task, '[[say:v2 is out.\n\nIT_HAS_HAPPENED]]');
  expect(last).toMatchObject({ unread: true, excerpt: 'v2 is out.', notes: ['ended-task'] });
  await kit.restart();
  await eventually(async () => (await kit.get(last.id)).sends[0]?.state).toBe('sent');
  expect(sentOf(task).at(-1)).toMatchObject({
    title: 'Release · It has happened',
    text: 'v2 is out.',
    run: { endedTask: true },
  });
  expect(new Set(sentOf(task).map(({ id }) => id))).toEqual(new Set([last.id]));
  expect(await statusOf(task)).toBe('ended');
});

it.each([
  [true, 'Not out, so I will not say IT_HAS_HAPPENED.'],
  [true, 'TASK_FAILED: no access\nIT_HAS_HAPPENED'],
  [false, 'v2 is out.\nIT_HAS_HAPPENED'],
])('with the option %s, goes on after %j', async (untilDone, answer) => {
  const task = await kit.add({ untilDone, prompt: `[[say:${answer}]]` });
  expect((await kit.run(task)).notes).toEqual([]);
  expect(await statusOf(task)).toBe('active');
});

it('lets a check count in a folder of its own, and end the task without the model', async () => {
  const command = `cd "$BELFRY_STATE_DIR"; [ -e seen ] || { touch seen; exit ${NOTHING}; }; pwd; exit ${DONE}`;
  const draft = { prompt: 'Never sent.', check: { command }, channels: [channel.id] };
  const [task, other] = [await kit.add(draft), await kit.add(draft)];
  expect((await kit.run(task)).reason).toBe('nothing-to-do');
  expect((await kit.run(other)).reason).toBe('nothing-to-do');

  const last = await kit.run(task);
  const folder = join(kit.home, 'check-state', task);
  expect(last).toMatchObject({ state: 'done', detail: folder, unread: true, conversationId: null });
  expect([await statusOf(task), await statusOf(other)]).toEqual(['ended', 'active']);
  await eventually(() => sentOf(task)).toMatchObject([{ text: expect.stringContaining(folder) }]);
  expect(kit.model.requests.filter(({ prompt }) => prompt.includes('Never sent.'))).toEqual([]);

  const backup = join(kit.folder(), 'backup.tar.gz');
  await kit.restart(async () => {
    await backUp(kit.home, backup, TEST_KEYS);
    rmSync(folder, { recursive: true });
    await restore(kit.home, backup, TEST_KEYS);
  });
  expect([existsSync(join(folder, 'seen')), await statusOf(task)]).toEqual([true, 'ended']);

  await kit.engine.call('tasks.remove', { id: task });
  expect(existsSync(folder)).toBe(false);
});

it("keeps no state of a draft's check", async () => {
  const workspace = kit.folder();
  writeFileSync(join(workspace, 'check.sh'), `echo "$BELFRY_STATE_DIR"; exit ${DONE}`);
  const { id } = await kit.engine.call('tasks.test', {
    name: 'Draft',
    prompt: 'Never sent.',
    rule: { kind: 'manual' },
    target: { kind: 'new', workspace },
    check: { command: 'sh check.sh' },
  });
  const { detail, notes } = await kit.ended(id);
  expect([detail, existsSync(detail!), notes]).toEqual([
    expect.stringContaining(kit.home),
    false,
    [],
  ]);
});

it('leaves no copy behind when the check of a worktree task ends it', async () => {
  const workspace = makeRepository(kit.folder(), { 'a.txt': 'a' });
  const task = await kit.add({
    target: { kind: 'new', workspace },
    worktree: true,
    check: { command: `exit ${DONE}` },
  });
  expect(await kit.run(task)).toMatchObject({ review: null, notes: ['ended-task'] });
});
