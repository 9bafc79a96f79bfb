import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test, vi } from 'vitest';
import { startLocalEngine, type LocalEngine } from '../rig/local-engine';
import { startRealHost, type RealHost } from '../rig/real-host';
import { startScriptedModel, type ScriptedModel } from '../rig/scripted-model';
import { bash, ESCALATE, newConversation, PRO, tool } from './host-kit';

const ASKS = bash('touch approved', ESCALATE);

let model: ScriptedModel;
let dsh: RealHost;
let belfry: LocalEngine;

beforeAll(async () => {
  model = await startScriptedModel();
  dsh = await startRealHost({ model });
});
afterAll(() => Promise.all([dsh.stop(), model.stop()]));
beforeEach(async () => void (belfry = await startLocalEngine(dsh)));
afterEach(() => belfry.stop());

const usersConversation = async () =>
  newConversation(await belfry.engine.link.require(), dsh.workspace);
const conversationCount = async () => (await dsh.sessions()).length;
const timesSeen = (words: string) =>
  model.requests.filter(({ prompt, step }) => prompt.includes(words) && step === 0).length;

describe('delivery', () => {
  test('a due task goes once into a new, titled, read-only conversation, prepared beforehand', async () => {
    const { id, nextDueAt } = await belfry.add('Review it. [[say:All good.]] [[delay:300]]', {
      name: 'Report',
      title: '{{name}} {{scheduledAt:YYYY}}',
      rule: { kind: 'delay', seconds: 3 },
    });
    const request = await model.waitForRequest('Review it.');
    const run = await belfry.ended((await belfry.call('runs.list', { taskId: id })).items[0]!);

    expect(run).toMatchObject({
      state: 'done',
      reason: null,
      attention: null,
      dueAt: nextDueAt,
      answer: 'All good.',
      prompt: request.prompt,
      model: { model: request.model },
      tokens: { input: 100, output: 20 },
      unread: true,
    });
    expect(run.prompt).toMatch(
      /^\[Scheduled task "Report", due \S+, sent by Belfry\. Nobody may be watching\.\]\n\nReview it\./,
    );
    const stages = [run.dueAt, run.sentAt, run.deliveredAt, run.finishedAt];
    expect(stages).toEqual(stages.toSorted());
    expect(timesSeen('Review it.')).toBe(1);
    const projections = await dsh.rpc('session/projections', { sessionId: run.conversationId });
    expect(projections.values).toMatchObject({
      title: `Report ${new Date().getFullYear()}`,
      permissions: { currentValue: 'read-only' },
    });
    expect((await dsh.events(run.conversationId!))[0]!.time).toBeLessThan(Date.parse(run.dueAt));
  });

  test('a prepared conversation that goes unused is archived', async () => {
    const before = await conversationCount();
    const { id } = await belfry.add('Never.', { rule: { kind: 'delay', seconds: 2 } });
    await belfry.call('tasks.pause', { id });
    await vi.waitFor(async () => {
      expect(await conversationCount()).toBe(before + 1);
      expect((await dsh.workspaces()).archivedSessionIds).toHaveLength(1);
    }, 20_000);
  });

  test("a prompt waits out the user's turn, and a cancel leaves that turn alone", async () => {
    const conversationId = await usersConversation();
    const target = { kind: 'existing', conversationId } as const;
    const theirs = model.hold('Mine.');
    await dsh.type(conversationId, 'Mine. [[say:Theirs.]]');
    await model.waitForRequest('Mine.');

    const unwanted = await belfry.until(
      await belfry.start('Unwanted.', { target }),
      'waiting',
      'conversation-busy',
    );
    expect(await belfry.call('runs.cancel', { id: unwanted.id })).toMatchObject({
      state: 'cancelled',
      deliveredAt: null,
    });
    const wanted = await belfry.until(
      await belfry.start('Wanted. [[say:Ours.]]', { target }),
      'waiting',
      'conversation-busy',
    );
    theirs.release();

    expect(await belfry.ended(wanted)).toMatchObject({
      state: 'done',
      answer: 'Ours.',
      conversationId,
    });
    const ends = (await dsh.events(conversationId)).filter(({ type }) => type === 'turn/end');
    expect(ends.map(({ data }) => data.reason.kind)).toEqual(['completed', 'completed']);
    expect(timesSeen('Unwanted.')).toBe(0);
  });
});

describe('honest outcomes', () => {
  test.each([
    ['[[status:400]]', { state: 'failed', reason: 'model-error' }],
    [
      '[[say:TASK_FAILED: no access]]',
      { state: 'failed', reason: 'agent-gave-up', detail: 'no access' },
    ],
    [bash('date > report.md; ls'), { state: 'done', attention: 'tools-denied' }],
    [bash('touch report.md 2>&1 | tail'), { state: 'done', attention: 'tools-denied' }],
    [bash('echo Read-only file system'), { state: 'done', attention: null }],
    [
      bash('false').repeat(3) +
        tool('todo_write', { todos: [{ content: 'Look', status: 'completed' }] }),
      { state: 'done', attention: 'tools-failed' },
    ],
    ['[[length]]', { state: 'failed', reason: 'output-limit' }],
    ['[[empty]]', { state: 'done', attention: 'empty-answer' }],
    [bash('false') + bash('exit 3'), { state: 'done', attention: 'tools-failed' }],
    [
      bash('false') + bash('true'),
      { state: 'done', attention: null, tools: { calls: 2, failed: 1 } },
    ],
  ])('%s', async (prompt, expected) => {
    expect(await belfry.run(prompt)).toMatchObject(expected);
  });

  test('read-only allows a to-do list and visibly refuses a file', async () => {
    const path = join(dsh.workspace, 'forbidden.txt');
    const todo = tool('todo_write', { todos: [{ content: 'Look', status: 'in_progress' }] });
    const run = await belfry.run(todo + tool('write', { file_path: path, content: 'x' }));
    expect(run).toMatchObject({
      state: 'done',
      attention: 'tools-denied',
      tools: { calls: 2, failed: 1, denied: 1 },
    });
    expect(existsSync(path)).toBe(false);
  });

  test('a timeout stops the turn, and Continue and Retry each make a run of their own', async () => {
    const late = await belfry.run(`Slow. ${bash('touch half')} [[stall]]`, {
      timeoutSeconds: 2,
      permission: 'workspace-write',
    });
    expect(late).toMatchObject({ state: 'timed-out', reason: 'timeout', uncertainEffects: true });
    expect((await dsh.events(late.conversationId!)).at(-1)!.data.reason.kind).toBe('aborted');

    await belfry.call('tasks.update', { id: late.taskId, timeoutSeconds: 60 });
    const continued = await belfry.ended(await belfry.call('runs.continue', { id: late.id }));
    expect(continued).toMatchObject({
      state: 'done',
      conversationId: late.conversationId,
      parentRunId: late.id,
    });
    expect(timesSeen('Slow.')).toBe(1);

    const retried = await belfry.until(await belfry.call('runs.retry', { id: late.id }), 'running');
    expect(retried.conversationId).not.toBe(late.conversationId);
    expect(await belfry.call('runs.cancel', { id: retried.id })).toMatchObject({
      state: 'cancelled',
      reason: 'cancelled-by-user',
      attempt: 2,
    });
  });
});

describe('needs you', () => {
  test('an approval is answered from Belfry', async () => {
    const workspace = dsh.makeFolder();
    const asking = await belfry.until(
      await belfry.start(ASKS, { target: { kind: 'new', workspace } }),
      'needs-you',
    );
    expect(existsSync(join(workspace, 'approved'))).toBe(false);
    await belfry.call('runs.answer', {
      id: asking.id,
      request: asking.requests[0]!.id,
      answer: { kind: 'approve' },
    });
    expect(await belfry.ended(asking)).toMatchObject({
      state: 'done',
      attention: null,
      requests: [],
    });
    expect(existsSync(join(workspace, 'approved'))).toBe(true);
  });

  test('approvals in a row are each answered straight after a lost connection', async () => {
    let run = await belfry.start(ASKS + ASKS);
    for (const noticed of [false, true]) {
      const answered = run.requests[0]?.id;
      run = await vi.waitFor(async () => {
        const now = await belfry.call('runs.get', { id: run.id });
        expect(now.requests.filter(({ id }) => id !== answered)).toHaveLength(1);
        return now;
      }, 20_000);
      belfry.engine.link.host!.close();
      if (noticed) await belfry.call('runs.wait', { id: run.id, state: 'needs-you' });
      const request = run.requests[0]!.id;
      await belfry.call('runs.answer', { id: run.id, request, answer: { kind: 'approve' } });
    }
    expect(await belfry.ended(run)).toMatchObject({
      state: 'done',
      tools: { calls: 2, failed: 0 },
    });
  });

  test("unanswered it is denied at the limit, while someone else's request is left pending", async () => {
    const theirs = await usersConversation();
    await dsh.type(theirs, ASKS);
    await belfry.call('settings.update', { requestWaitSeconds: 1 });
    expect(await belfry.run(ASKS)).toMatchObject({
      state: 'done',
      attention: 'request-unanswered',
    });
    const types = (await dsh.events(theirs)).map(({ type }) => type);
    expect(types).toContain('approval/asked');
    expect(types).not.toContain('approval/decided');
  });
});

describe('what a task names', () => {
  test.each([
    [{ preset: 'minimal' }, /^preset: .*read-only/],
    [{ preset: 'nonesuch' }, /^preset: /],
    [{ model: { ...PRO, model: 'deepseek-v4-prro' } }, /^model: /],
    [{ model: { ...PRO, effort: 'heroic' } }, /^model: /],
    [{ target: { kind: 'existing', conversationId: 'nonesuch' } }, /^target.conversationId: /],
    [
      { target: { kind: 'new', workspace: '/no/such/folder' } },
      /^target.workspace: .*does not exist/,
    ],
    [{ prompt: ' \n' }, /^prompt: .*empty/],
  ] as const)('%j is refused on save', async (more, message) => {
    await expect(belfry.add('Work.', more)).rejects.toThrow(message);
    expect(belfry.engine.tasks.all()).toEqual([]);
  });

  test('what goes missing later shows as blocked ahead of time, and creates nothing', async () => {
    const workspace = dsh.makeFolder();
    const conversationId = await usersConversation();
    const tasks = [
      await belfry.add('Work.', { target: { kind: 'new', workspace } }),
      await belfry.add('Work.', { target: { kind: 'existing', conversationId } }),
      await belfry.add('Work.', { model: PRO }),
    ];
    rmSync(workspace, { recursive: true });
    await (await belfry.engine.link.require()).archive(conversationId);
    // The host's list of models is fixed, so the task is what loses its model.
    belfry.engine.tasks.put([
      { ...belfry.engine.tasks.get(tasks[2]!.id)!, model: { ...PRO, model: 'retired' } },
    ]);
    await belfry.restart();
    await vi.waitFor(
      () =>
        expect(belfry.engine.notices.all().map(({ kind }) => kind)).toEqual(
          Array(3).fill('task-blocked'),
        ),
      20_000,
    );

    const before = await conversationCount();
    for (const [index, reason] of [
      'workspace-missing',
      'conversation-archived',
      'model-missing',
    ].entries()) {
      const { id } = tasks[index]!;
      expect((await belfry.call('tasks.get', { id })).health).toEqual({ state: 'blocked', reason });
      expect(await belfry.ended(await belfry.call('tasks.run', { id }))).toMatchObject({
        state: 'blocked',
        reason,
        conversationId: null,
      });
    }
    expect([await conversationCount(), existsSync(workspace)]).toEqual([before, false]);
  });
});

test('a looping agent is stopped at its limit, later runs are skipped, and one alert is sent', async () => {
  const first = await belfry.run('[[loop]] [[tokens:1000]] [[delay:30]]', {
    tokensPerRun: 3000,
    tokensPerDay: 5000,
  });
  const again = async () => belfry.ended(await belfry.call('tasks.run', { id: first.taskId }));
  expect(first).toMatchObject({ state: 'failed', reason: 'run-token-limit' });
  await again();
  for (const run of [await again(), await again()]) {
    expect(run).toMatchObject({
      state: 'skipped',
      reason: 'task-token-limit',
      conversationId: null,
    });
  }
  expect(belfry.engine.notices.all()).toMatchObject([{ kind: 'token-limit' }]);

  await belfry.call('settings.update', { tokensPerDay: 5000 });
  expect(await belfry.run('Another task.')).toMatchObject({
    state: 'skipped',
    reason: 'daily-token-limit',
  });
});

describe('recovery', () => {
  test('a restart reattaches to a running turn, and reads the outcome of one that ended long before', async () => {
    const [short, long] = [model.hold('Short.'), model.hold('Long.')];
    const runs = [
      await belfry.start('Short. [[say:One.]]'),
      await belfry.start('Long. [[say:Two.]]'),
    ];
    const { conversationId } = await belfry.until(runs[0]!, 'running');
    await belfry.until(runs[1]!, 'running');
    await belfry.restart(async () => {
      short.release();
      for (let turn = 0; turn < 30; turn++)
        await dsh.type(conversationId!, `Chat ${turn}. [[say:Not ours.]]`);
      await model.waitForRequest('Chat 29.');
    });
    expect(await belfry.ended(runs[0]!)).toMatchObject({ state: 'done', answer: 'One.' });
    await belfry.until(runs[1]!, 'running');
    long.release();
    expect(await belfry.ended(runs[1]!)).toMatchObject({ state: 'done', answer: 'Two.' });
    expect([timesSeen('Short.'), timesSeen('Long.')]).toEqual([1, 1]);
  });

  test.each(['SIGKILL', 'SIGTERM'] as const)(
    'after %s of the host, a read-only run carries on and a writing one says that it was interrupted',
    async (signal) => {
      const reader = await belfry.start(`Reader ${signal} [[stall]]`, { model: PRO });
      const writer = await belfry.start(`Writer ${signal} [[stall]]`, {
        permission: 'workspace-write',
      });
      const dropped = await belfry.start(`Dropped ${signal} [[stall]]`);
      await Promise.all([reader, writer, dropped].map((run) => belfry.until(run, 'running')));
      await Promise.all(
        ['Reader', 'Writer'].map((name) => model.waitForRequest(`${name} ${signal}`)),
      );
      await dsh.kill(signal);
      const waiting = await belfry.until(
        await belfry.start('Meanwhile.'),
        'waiting',
        'host-unreachable',
      );
      expect(await belfry.call('runs.cancel', { id: dropped.id })).toMatchObject({
        state: 'cancelled',
      });
      await dsh.restart();

      expect(await belfry.ended(reader)).toMatchObject({
        state: 'done',
        carriedOn: true,
        model: PRO,
      });
      expect(await belfry.ended(writer)).toMatchObject({
        state: 'interrupted',
        reason: 'host-interrupted',
        uncertainEffects: true,
      });
      expect(await belfry.ended(waiting)).toMatchObject({ state: 'done' });
      expect([timesSeen(`Reader ${signal}`), timesSeen(`Writer ${signal}`)]).toEqual([1, 1]);
    },
  );

  test('deleting a task stops its run and removes its records', async () => {
    const run = await belfry.until(await belfry.start('[[stall]]'), 'running');
    await belfry.call('tasks.remove', { id: run.taskId });
    expect((await belfry.call('runs.list', {})).items).toEqual([]);
    expect(belfry.engine.openRuns.size).toBe(0);
  });
});
