// What happens around a run that is none of its doing: outages, other runs, the user, an old backup.
import { cpSync, rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  afterAll,
  afterEach,
  beforeAll,
  beforeEach,
  describe,
  expect,
  onTestFinished,
  test,
} from 'vitest';
import { startLocalEngine, type LocalEngine } from '../rig/local-engine';
import { startRealHost, type RealHost } from '../rig/real-host';
import {
  startScriptedModel,
  type ScriptedModel,
  type ScriptedModelOptions,
} from '../rig/scripted-model';
import { bash, ESCALATE, PRO } from './host-kit';

const ASKS = bash('touch approved', ESCALATE);
const MARKUP = '<｜DSML｜function_calls>\n<｜DSML｜invoke name="bash">';

let model: ScriptedModel;
let dsh: RealHost;
let belfry: LocalEngine;
let script: ScriptedModelOptions['answer'];

beforeAll(async () => {
  model = await startScriptedModel({ answer: (request) => script?.(request) });
  dsh = await startRealHost({ model });
});
afterAll(() => Promise.all([dsh.stop(), model.stop()]));
beforeEach(async () => {
  script = undefined;
  belfry = await startLocalEngine(dsh);
});
afterEach(() => belfry.stop());

/** How many conversations were given these words, counting each time that one was. */
async function timesSent(words: string) {
  const logs = await Promise.all(
    (await dsh.sessions()).map(({ sessionId }) => dsh.events(sessionId)),
  );
  return logs
    .flat()
    .filter(({ type, data }) => type === 'user/message' && JSON.stringify(data).includes(words))
    .length;
}
const writingIn = (workspace: string) =>
  ({ permission: 'workspace-write', target: { kind: 'new', workspace } }) as const;

describe("the model's service", () => {
  test('an outage is waited out in the same conversation, and pauses nothing', async () => {
    await belfry.call('settings.update', { failuresBeforePause: 1 });
    script = () => ({ status: 503 });
    const waiting = await belfry.until(await belfry.start('Outage.'), 'waiting', 'model-outage');
    script = () => 'Back.';
    await belfry.restart();
    expect(await belfry.ended(waiting)).toMatchObject({
      state: 'done',
      answer: 'Back.',
      notes: ['outage-passed'],
      conversationId: waiting.conversationId,
    });
    expect(await timesSent('Outage.')).toBe(1);
    expect(await belfry.call('tasks.get', { id: waiting.taskId })).toMatchObject({
      status: 'active',
    });
  }, 90_000);

  test.each([
    [401, 'bad-key'],
    [402, 'no-balance'],
  ])(
    'a %i holds the tasks under one notice, and they go on once it is mended',
    async (status, reason) => {
      script = () => ({ status });
      const runs = [await belfry.start(`Held ${status} a`), await belfry.start(`Held ${status} b`)];
      for (const run of runs) await belfry.until(run, 'waiting', reason);
      expect(belfry.engine.notices.all()).toMatchObject([{ id: `account:${reason}` }]);
      script = undefined;
      for (const run of runs) expect(await belfry.ended(run)).toMatchObject({ state: 'done' });
      expect(await timesSent(`Held ${status}`)).toBe(2);
      await expect.poll(() => belfry.engine.notices.all()).toEqual([]);
    },
  );

  test('a held run keeps no folder that it has not touched, and takes up another model', async () => {
    script = (request) => (request.model === PRO.model ? undefined : { status: 401 });
    const folder = writingIn(dsh.makeFolder());
    const held = await belfry.until(await belfry.start('Stuck.', folder), 'waiting', 'bad-key');
    expect(await belfry.run('Free.', { ...folder, model: PRO })).toMatchObject({ state: 'done' });
    await belfry.call('tasks.update', { id: held.taskId, model: PRO });
    expect(await belfry.ended(held)).toMatchObject({
      state: 'done',
      conversationId: held.conversationId,
    });
    expect(await timesSent('Stuck.')).toBe(1);
  });

  test('a tool call written as text is asked for again, once', async () => {
    script = ({ prompt }) => (prompt.includes('Garbled') ? MARKUP : 'Mended.');
    expect(await belfry.run('Garbled.')).toMatchObject({
      state: 'done',
      answer: 'Mended.',
      tokens: { output: 40 },
    });
    script = () => MARKUP;
    expect(await belfry.run('Garbled.')).toMatchObject({
      state: 'failed',
      reason: 'tool-call-as-text',
      tokens: { output: 40 },
    });
  });
});

describe('other runs', () => {
  test('one that waits for the user takes no slot, and their own Deny is no fault', async () => {
    await belfry.call('settings.update', { maxConcurrentRuns: 1 });
    const { id, requests } = await belfry.until(await belfry.start(ASKS), 'needs-you');
    expect(await belfry.run('Meanwhile.')).toMatchObject({ state: 'done' });
    await belfry.call('runs.answer', { id, request: requests[0]!.id, answer: { kind: 'deny' } });
    expect(await belfry.ended({ id })).toMatchObject({ state: 'done', attention: null });
  });

  test('two that write take turns in one folder, while a reader and a writer elsewhere go ahead', async () => {
    const folder = dsh.makeFolder();
    const gate = model.hold('First writer.');
    const first = await belfry.until(
      await belfry.start('First writer.', writingIn(folder)),
      'running',
    );
    const second = await belfry.until(
      await belfry.start('Second writer.', writingIn(folder)),
      'waiting',
      'folder-busy',
    );
    expect(
      await belfry.run('Reader.', { target: { kind: 'new', workspace: folder } }),
    ).toMatchObject({ state: 'done' });
    expect(await belfry.run('Elsewhere.', writingIn(dsh.makeFolder()))).toMatchObject({
      state: 'done',
    });
    gate.release();
    const [before, after] = [await belfry.ended(first), await belfry.ended(second)];
    expect(Date.parse(after.sentAt!)).toBeGreaterThanOrEqual(Date.parse(before.finishedAt!));
  });
});

describe('the user', () => {
  test('a write that they approved makes the effects of a read-only run uncertain', async () => {
    const { id, requests } = await belfry.until(
      await belfry.start(`${ASKS} [[status:400]]`),
      'needs-you',
    );
    await belfry.call('runs.answer', { id, request: requests[0]!.id, answer: { kind: 'approve' } });
    expect(await belfry.ended({ id })).toMatchObject({ state: 'failed', uncertainEffects: true });
    expect(await belfry.run(`${bash('ls')} [[status:400]]`)).toMatchObject({
      state: 'failed',
      uncertainEffects: false,
    });
  });

  test("the reply to a question that they put into the turn is not the run's answer", async () => {
    const gate = model.hold('Steered.');
    const { id, conversationId } = await belfry.until(
      await belfry.start(`Steered. ${bash('ls')}`),
      'running',
    );
    await model.waitForRequest('Steered.');
    await dsh.type(conversationId!, 'What is my salary? [[say:Private.]]', 'steer');
    gate.release();
    const run = await belfry.ended({ id });
    await model.waitForRequest('my salary');
    expect(run).toMatchObject({ state: 'done', attention: 'answered-the-user' });
    expect(JSON.stringify(run)).not.toContain('Private.');
  });

  test('a request of theirs that is lost with the host says so', async () => {
    const asking = await belfry.until(await belfry.start(ASKS), 'needs-you');
    await sleep(500);
    await dsh.restart();
    expect((await belfry.ended(asking)).notes).toContain('request-lost');
  });
});

test('a data folder that is put back to before a run finds that run in DSH, and does not send it again', async () => {
  const copy = `${belfry.home}-copy`;
  onTestFinished(() => rmSync(copy, { recursive: true }));
  const { id: taskId } = await belfry.add('Only once. [[say:Paid.]]', {
    ...writingIn(dsh.makeFolder()),
    rule: { kind: 'delay', seconds: 3 },
  });
  const runOfTask = async () => {
    const list = () => belfry.call('runs.list', { taskId });
    await expect.poll(async () => (await list()).items, { timeout: 30_000 }).toHaveLength(1);
    return belfry.ended((await list()).items[0]!);
  };
  await belfry.restart(() => cpSync(belfry.home, copy, { recursive: true }));
  const { conversationId } = await runOfTask();

  await belfry.restart(() => {
    rmSync(belfry.home, { recursive: true });
    cpSync(copy, belfry.home, { recursive: true });
  });
  expect(await runOfTask()).toMatchObject({ state: 'done', answer: 'Paid.', conversationId });
  expect(await timesSent('Only once.')).toBe(1);
});
