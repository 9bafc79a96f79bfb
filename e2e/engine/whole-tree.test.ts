// A run is all the work that it starts: on each real DSH, with the bridge and without.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { totalTokens } from '../../shared/run';
import { startLocalEngine, type LocalEngine } from '../rig/local-engine';
import { startRealHost, type RealHost } from '../rig/real-host';
import { startScriptedModel, type ScriptedModel } from '../rig/scripted-model';
import { bash, newConversation, tool } from './host-kit';

const TOKENS_PER_REQUEST = 120;
const LOOP = '[[loop]] [[delay:60]]';
const helper = (prompt: string, description = 'Helper') =>
  tool('subagent', { description, prompt });
const TICKS = bash('for i in $(seq 400); do echo >> ticks; sleep 0.1; done', {
  run_in_background: true,
});
const soon = <Value>(read: () => Value) => expect.poll(read, { timeout: 30_000, interval: 20 });

describe.each([
  { release: 'current', bridge: true },
  { release: 'current', bridge: false },
  { release: '0.1.5', bridge: true },
  { release: '0.1.0', bridge: false },
] as const)('DSH $release, bridge: $bridge', ({ release, bridge }) => {
  let model: ScriptedModel;
  let dsh: RealHost;
  let belfry: LocalEngine;
  const stopsJobs = bridge || release === 'current';

  beforeAll(async () => {
    model = await startScriptedModel({
      // An agent that is woken has more to say.
      answer: ({ prompt, step }) =>
        prompt.includes('Wait for it.') && step > 1 ? 'The real answer.' : undefined,
    });
    // By default 0.2 lets no subagent have one of its own.
    const patches =
      release === 'current' ? [{ id: 'subagent', config: { maxDepth: 3 } }] : undefined;
    dsh = await startRealHost({ model, release, patches });
    belfry = await startLocalEngine(dsh);
    if (!bridge) return;
    await belfry.call('host.setBridge', { installed: true });
    await vi.waitUntil(
      async () => (await belfry.engine.link.require()).askBridge('abilities', {}),
      30_000,
    );
  });
  afterEach(async () => {
    model.requests.length = 0;
    await belfry.call('settings.update', { jobGraceSeconds: 120 });
  });
  afterAll(async () => {
    await belfry.stop();
    await Promise.all([dsh.stop(), model.stop()]);
  });

  const spent = () => model.requests.length * TOKENS_PER_REQUEST;
  const askedBy = (words: string) => model.waitForRequest(({ prompt }) => prompt.startsWith(words));
  async function expectSilence() {
    const before = model.requests.length;
    await sleep(1500);
    expect(model.requests.slice(before).map(({ prompt }) => prompt)).toEqual([]);
  }
  const writing = () => {
    const workspace = dsh.makeFolder();
    return {
      workspace,
      task: { permission: 'workspace-write', target: { kind: 'new', workspace } } as const,
    };
  };

  test('it ends with the answer that follows its subagents, at any depth, and a restart finds them', async () => {
    const deepest = model.hold(({ prompt }) => prompt.startsWith('Deep.'));
    const inner = helper(`Deep. ${tool('write', { file_path: 'no.txt', content: 'x' })}`, 'Inner');
    const started = await belfry.start(
      `Wait for it. ${helper(inner, 'Outer')} [[say:A helper is on it.]]`,
    );
    await askedBy('Deep.');
    await soon(() => belfry.call('runs.get', { id: started.id })).toMatchObject({
      state: 'running',
      waitingFor: 'subagent',
    });
    await belfry.restart();
    await belfry.engine.link.require();
    deepest.release();

    const run = await belfry.ended(started);
    await expectSilence();
    expect(run).toMatchObject({
      state: 'done',
      answer: 'The real answer.',
      attention: 'tools-denied',
      permission: 'read-only',
      work: [
        { kind: 'subagent', label: 'Outer', depth: 1, state: 'done' },
        { kind: 'subagent', label: 'Inner', depth: 2, state: 'done' },
      ],
    });
    expect(totalTokens(run.tokens)).toBe(spent());
  });

  test('it lasts for the rounds of its goal', async () => {
    const run = await belfry.run(tool('create_goal', { objective: 'Count', max_goal_rounds: 2 }), {
      allowTools: ['goals'],
    });
    await expectSilence();
    expect(model.requests.length).toBeGreaterThan(3);
    expect(totalTokens(run.tokens)).toBe(spent());
    expect(run.work).toMatchObject([{ kind: 'goal', label: 'Count' }]);
  });

  test.each([
    ['subagent_fork', { description: 'Fork', prompt: '[[delay:400]]' }],
    [
      'workflow',
      { meta: { name: 'w', description: 'd' }, script: 'return await agent("[[delay:400]]")' },
    ],
  ])('it counts the agents of a %s, and nothing that they inherit', async (name, args) => {
    const run = await belfry.run(tool(name, args), { allowTools: [name] });
    await expectSilence();
    expect(run).toMatchObject({ state: 'done', attention: null });
    expect(run.work).toContainEqual(expect.objectContaining({ kind: 'subagent', state: 'done' }));
    expect(totalTokens(run.tokens)).toBe(spent());
  });

  test('an answer that rests on a failed subagent is flagged', async () => {
    expect(await belfry.run(helper('[[status:400]]'))).toMatchObject({
      attention: 'tools-failed',
      work: [{ state: 'failed' }],
    });
  });

  test('a limit stops a looping subagent', async () => {
    const run = await belfry.run(helper(LOOP), { tokensPerRun: 1000 });
    await expectSilence();
    expect(run).toMatchObject({
      state: 'failed',
      reason: 'run-token-limit',
      work: [{ state: 'stopped' }],
    });
    expect(totalTokens(run.tokens)).toBeGreaterThanOrEqual(1000);
    // Each of the two agents may have a request under way.
    if (bridge) expect(spent()).toBeLessThan(1000 + 2 * TOKENS_PER_REQUEST);
  });

  test('a timeout stops a goal', async () => {
    const goal = tool('create_goal', { objective: 'Go on [[delay:100]]' });
    expect(await belfry.run(goal, { timeoutSeconds: 2, allowTools: ['goals'] })).toMatchObject({
      state: 'timed-out',
      work: [{ kind: 'goal', state: 'stopped' }],
    });
    await expectSilence();
  });

  test('deleting the task stops its subagents', async () => {
    const { taskId } = await belfry.start(helper(helper(`Loop. ${LOOP}`)));
    await askedBy('Loop.');
    await belfry.call('tasks.remove', { id: taskId });
    await expectSilence();
  });

  test('a job that ends wakes the agent, whose answer is then the last', async () => {
    const job = bash('sleep 1', { run_in_background: true });
    expect(await belfry.run(`Wait for it. ${job} [[say:Started.]]`)).toMatchObject({
      state: 'done',
      answer: 'The real answer.',
      attention: null,
      work: [{ kind: 'job', label: 'sleep 1', state: 'done' }],
    });
  });

  test('a job that never ends is stopped after the grace, or flagged, and the answer stands', async () => {
    await belfry.call('settings.update', { jobGraceSeconds: 1 });
    const run = await belfry.run(
      `Wait for it. ${bash('sleep 50', { run_in_background: true })} [[say:Serving.]]`,
    );
    await expectSilence();
    expect(run).toMatchObject({ state: 'done', answer: 'Serving.' });
    expect(run).toMatchObject(
      stopsJobs
        ? { attention: null, notes: ['jobs-stopped'], work: [{ state: 'stopped' }] }
        : { attention: 'background-job', notes: [], work: [{ state: 'running' }] },
    );
  });

  test("a subagent's job does not outlive the run", async () => {
    const { workspace, task } = writing();
    await belfry.call('settings.update', { jobGraceSeconds: 1 });
    const run = await belfry.run(helper(TICKS + bash('sleep 0.5')), task);
    const written = readFileSync(join(workspace, 'ticks')).length;
    await expectSilence();
    expect(readFileSync(join(workspace, 'ticks'))).toHaveLength(written);
    expect(run).toMatchObject({ state: 'done' });
  });

  // Before 0.2, such a command is killed.
  if (release === 'current')
    test('a slow command that DSH turns into a job is waited for, past the grace', async () => {
      await belfry.call('settings.update', { jobGraceSeconds: 1 });
      const slow = bash('sleep 4', { timeoutMs: 300 });
      const run = await belfry.run(`Wait for it. ${slow} [[say:It is still running.]]`);
      expect(run).toMatchObject({
        state: 'done',
        answer: 'The real answer.',
        attention: null,
        notes: [],
      });
    });

  test('Cancel stops a job, or flags it, and the agent is not woken', async () => {
    const { workspace, task } = writing();
    const ticks = join(workspace, 'ticks');
    const { id } = await belfry.start(TICKS, task);
    await soon(() => belfry.call('runs.get', { id })).toMatchObject({
      waitingFor: 'background-job',
    });
    await soon(() => existsSync(ticks)).toBe(true);
    const run = await belfry.call('runs.cancel', { id });
    const written = readFileSync(ticks).length;
    await expectSilence();
    expect(run).toMatchObject({
      state: 'cancelled',
      attention: stopsJobs ? null : 'background-job',
    });
    expect(readFileSync(ticks).length === written).toBe(stopsJobs);
    if (bridge) expect(model.requests).toHaveLength(2);
  });

  test("in the user's conversation, their own subagent is neither counted nor stopped", async () => {
    const conversationId = await newConversation(await belfry.engine.link.require(), dsh.workspace);
    const theirs = model.hold(({ prompt }) => prompt.startsWith('Theirs.'));
    await dsh.type(conversationId, helper('Theirs. [[tool:glob {"pattern":"*"}]]'));
    await askedBy('Theirs.');
    const { id } = await belfry.start(helper(`Ours. ${LOOP}`, 'Ours'), {
      target: { kind: 'existing', conversationId },
    });
    await askedBy('Ours.');
    expect(await belfry.call('runs.cancel', { id })).toMatchObject({
      state: 'cancelled',
      work: [{ label: 'Ours', state: 'stopped' }],
    });

    theirs.release();
    await model.waitForRequest(({ prompt, step }) => prompt.startsWith('Theirs.') && step === 1);
    await dsh.type(conversationId, 'Still there?');
    await askedBy('Still there?');
  });

  test('a subagent that dies with the host leaves a writing run interrupted', async () => {
    const started = await belfry.start(helper('Doomed. [[stall]]'), writing().task);
    await askedBy('Doomed.');
    await soon(() => belfry.call('runs.get', { id: started.id })).toMatchObject({
      waitingFor: 'subagent',
    });
    await sleep(500);
    await dsh.restart();
    expect(await belfry.ended(started)).toMatchObject({
      state: 'interrupted',
      uncertainEffects: true,
    });
  });
});
