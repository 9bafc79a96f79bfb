// Tasks of other schedulers, and reminders that a real DSH made.
import { mkdirSync, renameSync, rmdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { createCli } from '../rig/cli';
import { startLocalEngine } from '../rig/local-engine';
import { startRealHost } from '../rig/real-host';
import { startRelay } from '../rig/relay';
import { startScriptedModel } from '../rig/scripted-model';
import { newConversation, runPrompt, tool } from './host-kit';

const model = await startScriptedModel();
const dsh = await startRealHost({ model });
const belfry = await startLocalEngine(dsh);
afterAll(async () => {
  await belfry.stop();
  await Promise.all([dsh.stop(), model.stop()]);
});

const STORE = join(dsh.home, 'storages', 'schedule.json');
const HOURLY = { every_seconds: 3600 };
const soon = <Value>(read: () => Value) => expect.poll(read, { timeout: 45_000 });
const runNow = async (id: string) => belfry.ended(await belfry.call('tasks.run', { id }));
const statusOf = async (id: string) => (await belfry.call('tasks.get', { id })).status;
const noticesOf = (id: string) => belfry.engine.notices.all().filter(({ taskId }) => taskId === id);
const catalog = (): Promise<{ id: string; title: string; scheduledAt: string }[]> =>
  dsh.call('schedule/catalog');
const isInDsh = async (id: string) => (await catalog()).some((each) => each.id === id);

let made = 0;

/** Has the agent set a reminder, as a user would. */
async function remind(when: object) {
  const host = await belfry.engine.link.require();
  const conversationId = await newConversation(host, dsh.workspace);
  const [title, prompt] = [`Reminder ${++made}`, `Look at matter ${made}.`];
  await runPrompt(host, conversationId, tool('schedule_create', { title, prompt, ...when }));
  const { id, scheduledAt } = (await catalog()).find((each) => each.title === title)!;
  const firings = () =>
    model.requests.filter(
      (request) => request.prompt.includes(prompt) && !request.prompt.includes('schedule_create'),
    ).length;
  /** Waits until well after its time, when a second firing would have come too. */
  async function firesOnce() {
    await soon(firings).toBeGreaterThan(0);
    await sleep(2000);
    expect(firings()).toBe(1);
  }
  return { id, title, conversationId, dueAt: Date.parse(scheduledAt), firesOnce };
}

async function imported(when: object) {
  const reminder = await remind(when);
  await belfry.call('import.apply', { path: STORE });
  return reminder;
}

async function whileDshIsDown(act: () => Promise<void>) {
  await dsh.kill('SIGTERM');
  await soon(() => belfry.engine.link.host).toBeNull();
  await act();
  await dsh.restart();
  await belfry.engine.link.require();
}

test('a reminder moves out of DSH and runs in its conversation', async () => {
  const { id, title, conversationId, dueAt } = await remind(HOURLY);
  const nextDueAt = new Date(dueAt).toISOString();
  expect(await belfry.call('reminders.list', {})).toEqual([
    { id, title, conversationId, nextDueAt },
  ]);

  const { tasks } = await belfry.call('reminders.move', { id });
  expect(tasks).toMatchObject([{ id, status: 'active' }]);
  expect(await isInDsh(id)).toBe(false);
  expect(await belfry.call('tasks.get', { id })).toMatchObject({ status: 'active', nextDueAt });
  expect(await runNow(id)).toMatchObject({ state: 'done', conversationId });
});

describe('resuming an imported reminder', () => {
  test('makes it fire once, from Belfry', async () => {
    const { id, firesOnce } = await imported({ after_seconds: 6 });
    expect(await isInDsh(id)).toBe(true);
    expect(await belfry.call('tasks.resume', { id })).toMatchObject({ status: 'active' });
    await firesOnce();
    const { items } = await belfry.call('runs.list', { taskId: id });
    expect(items).toMatchObject([{ state: 'done' }]);
  });

  test('leaves to DSH one that is just falling due', async () => {
    const { id, dueAt, firesOnce } = await imported({ after_seconds: 3 });
    await sleep(dueAt - Date.now() - 300);
    await belfry.call('tasks.resume', { id });
    await firesOnce();
    const { items } = await belfry.call('runs.list', { taskId: id });
    expect(items).toMatchObject([{ state: 'skipped' }]);
  });

  test('takes many at once, and no other', async () => {
    const [first, gone, other] = [
      await remind(HOURLY),
      await remind(HOURLY),
      await imported(HOURLY),
    ];
    await dsh.rpc('schedule/delete', { id: gone.id, sessionId: gone.conversationId });
    const ids = [first.id, gone.id];
    expect(await belfry.call('tasks.bulk', { ids, action: 'resume' })).toEqual({ changed: 2 });
    expect([await isInDsh(first.id), await isInDsh(other.id)]).toEqual([false, true]);
  });

  test('by the end of a timed pause takes it over too', async () => {
    const { id } = await imported(HOURLY);
    await belfry.call('tasks.pause', { id, until: '2130-01-01T00:00:00Z' });
    await soon(() => isInDsh(id)).toBe(false);
    expect(await statusOf(id)).toBe('paused');
  });

  test('waits for a DSH that is down, through a restart, unless it is paused again', async () => {
    const [taken, calledOff, wanted] = [
      await remind(HOURLY),
      await remind(HOURLY),
      await imported(HOURLY),
    ];
    await belfry.call('tasks.resume', { id: taken.id });
    await belfry.call('tasks.pause', { id: taken.id });
    await whileDshIsDown(async () => {
      const ids = [taken.id, calledOff.id, wanted.id];
      expect(await belfry.call('tasks.bulk', { ids, action: 'resume' })).toEqual({ changed: 1 });
      expect(await Promise.all(ids.map(statusOf))).toEqual(['active', 'paused', 'paused']);
      expect(noticesOf(wanted.id)[0]?.body.en).toContain('not reachable');
      await belfry.call('tasks.pause', { id: calledOff.id });
      await belfry.restart();
    });
    await soon(() => statusOf(wanted.id)).toBe('active');
    expect([await isInDsh(wanted.id), noticesOf(wanted.id)]).toEqual([false, []]);
    expect([await isInDsh(calledOff.id), await statusOf(calledOff.id)]).toEqual([true, 'paused']);
  });

  test('does not repeat one that fell due while DSH was down', async () => {
    const { id, dueAt, firesOnce } = await imported({ after_seconds: 5 });
    await whileDshIsDown(async () => {
      await belfry.call('tasks.resume', { id });
      await sleep(dueAt - Date.now());
    });
    await soon(() => statusOf(id)).toBe('ended');
    await firesOnce();
  });

  test('is refused while DSH cannot delete it, and works once DSH can', async () => {
    const { id } = await imported(HOURLY);
    renameSync(STORE, `${STORE}.aside`);
    mkdirSync(STORE);
    await expect(belfry.call('tasks.resume', { id })).rejects.toThrow('did not give up');
    await expect(belfry.call('reminders.move', { id })).rejects.toThrow('did not give up');
    expect([await isInDsh(id), await statusOf(id)]).toEqual([true, 'paused']);
    expect(noticesOf(id)).toHaveLength(1);

    rmdirSync(STORE);
    renameSync(`${STORE}.aside`, STORE);
    await belfry.call('tasks.resume', { id });
    expect([await isInDsh(id), await statusOf(id), noticesOf(id)]).toEqual([false, 'active', []]);
  });

  test.each([
    ['before', false, 'skipped'],
    ['after', true, 'done'],
  ])('fires once if Belfry is killed %s the deletion', async (_, deletes, state) => {
    const relay = await startRelay(dsh);
    relay.withheld.add('/api/schedule/delete');
    const cli = createCli({ host: relay });
    onTestFinished(() => cli.close().then(relay.stop));
    const killed = await cli.serve();

    const { id, conversationId, dueAt, firesOnce } = await remind({ after_seconds: 6 });
    await killed.call('import.apply', { path: STORE });
    killed.call('tasks.resume', { id }).catch(() => {});
    await soon(() => relay.calls).toContain('/api/schedule/delete');
    process.kill((await killed.call('status')).pid, 'SIGKILL');
    await killed.kill();
    if (deletes) await dsh.rpc('schedule/delete', { id, sessionId: conversationId });
    relay.withheld.clear();
    await sleep(dueAt - Date.now() + 500);

    const next = await cli.serve();
    await soon(async () => (await next.call('runs.list', { taskId: id })).items).toMatchObject([
      { state },
    ]);
    await firesOnce();
  });
});

test('an imported task runs with its model and the title that it had', async () => {
  const definition = {
    name: '摘要',
    prompt: 'Summarise. [[say:Summary.]]',
    schedule: { kind: 'monthly', day: 1, time: '08:30', timeZone: 'Asia/Shanghai' },
    cwd: dsh.workspace,
    provider: 'deepseek-official',
    model: 'deepseek-v4-pro',
    permissionPreset: 'read-only',
  };
  const path = join(belfry.home, 'store.json');
  const tables = { definitions: { automation_1: definition } };
  writeFileSync(path, JSON.stringify({ unit: { name: 'dsh_automation', version: 1 }, tables }));
  await belfry.call('import.apply', { path });
  expect(await runNow('automation_1')).toMatchObject({
    state: 'done',
    answer: 'Summary.',
    model: { model: 'deepseek-v4-pro' },
    conversationTitle: expect.stringMatching(/^\d{4}-\d\d-\d\d \d\d:\d\d - 摘要$/),
  });
});
