// A run's steps, steering it, and what its requests show: on each real DSH, with the bridge and without.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { addTokens, NO_TOKENS } from '../../shared/run';
import { RELEASES } from '../rig/dsh-releases';
import { startLocalEngine, type LocalEngine } from '../rig/local-engine';
import { startRealHost, type RealHost } from '../rig/real-host';
import { startScriptedModel, type ScriptedModel } from '../rig/scripted-model';
import { bash, ESCALATE, tool } from './host-kit';

const soon = <Value>(read: () => Value) => expect.poll(read, { timeout: 30_000, interval: 20 });
const helper = (prompt: string) => tool('subagent', { description: 'Helper', prompt });

describe.each(RELEASES)('DSH %s', (release) => {
  let model: ScriptedModel;
  let dsh: RealHost;
  let belfry: LocalEngine;
  const steps = (id: string) => belfry.call('runs.steps', { id });
  const story = async (id: string) =>
    (await steps(id)).items.map(({ kind, text }) => `${kind} ${text}`);
  const steer = (id: string, text: string) => belfry.call('runs.steer', { id, text });
  const timesRead = (words: string) =>
    JSON.stringify(model.requests.at(-1)!.messages).split(words).length - 1;

  async function useBridge() {
    await belfry.call('host.setBridge', { installed: true });
    await vi.waitUntil(
      async () => (await belfry.engine.link.require()).askBridge('abilities', {}),
      30_000,
    );
  }

  /** Starts a run whose model is slow to answer after one command. */
  async function startHeld(more = {}, last = '[[say:First.]]') {
    const prompt = `Held. ${bash('echo one')} ${last}`;
    const isSecond = (request: { prompt: string; step: number }) =>
      request.prompt.includes('Held.') && request.step === 1;
    const held = model.hold(isSecond);
    const { id } = await belfry.start(prompt, more);
    await model.waitForRequest(isSecond);
    await soon(() => story(id)).toEqual(['call echo one', 'result one']);
    return { id, held };
  }

  beforeAll(async () => {
    model = await startScriptedModel();
    dsh = await startRealHost({ model, release });
    belfry = await startLocalEngine(dsh);
  });
  afterEach(() => void (model.requests.length = 0));
  afterAll(async () => {
    await belfry.stop();
    await Promise.all([dsh.stop(), model.stop()]);
  });

  test('the steps hold all that a run and its subagent did, and all its tokens', async () => {
    const inner = `${bash('exit 3')} [[say:It fails.]]`;
    const run = await belfry.run(`${helper(inner)} [[say:Looked.]]`);
    const { items } = await steps(run.id);
    expect(items.filter(({ depth }) => depth === 1)).toMatchObject([
      { kind: 'start', subagent: 'Helper' },
      { kind: 'call', tool: 'bash', text: 'exit 3' },
      { kind: 'result', tool: 'bash', outcome: 'failed' },
      { kind: 'text', text: 'It fails.' },
      { kind: 'end', outcome: 'ok' },
    ]);
    expect(items[0]).toMatchObject({ number: 1, kind: 'call', tool: 'subagent', subagent: null });
    expect(items.at(-1)).toMatchObject({ kind: 'text', text: run.answer });
    expect(items.map(({ tokens }) => tokens ?? NO_TOKENS).reduce(addTokens)).toEqual(run.tokens);
  });

  test('a request shows what each option means, a write as a diff, and the time left', async () => {
    writeFileSync(join(dsh.workspace, 'list.txt'), 'tea\nmilk\n');
    const options = [{ label: 'A', description: 'Deletes 14 branches' }, { label: 'B' }];
    const { id } = await belfry.start(
      tool('ask_user_question', { questions: [{ id: 'q', question: 'Which?', options }] }) +
        tool('read', { file_path: 'list.txt' }) +
        tool('write', { file_path: 'list.txt', content: 'tea\njam\n', ...ESCALATE }),
    );
    const asked = async () => (await belfry.call('runs.get', { id })).requests[0];
    await soon(asked).toMatchObject({ questions: [{ descriptions: ['Deletes 14 branches', ''] }] });
    const question = (await asked())!;
    const { requestWaitSeconds } = await belfry.call('settings.get', {});
    expect((Date.parse(question.deniedAt!) - Date.now()) / 1000).toBeCloseTo(
      requestWaitSeconds,
      -2,
    );
    await belfry.call('runs.answer', { id, request: question.id, answer: { kind: 'deny' } });

    await soon(asked).toMatchObject({ tool: 'write', diff: '+tea\n+jam' });
    const request = (await asked())!;
    expect(JSON.stringify(request)).not.toContain('milk');
    expect(await belfry.call('runs.diff', { id, request: request.id })).toBe(
      '@@ -1,2 +1,2 @@\n tea\n-milk\n+jam',
    );
    await belfry.call('runs.cancel', { id });
  });

  describe.each([false, true])('bridge: %s', (bridge) => {
    if (bridge) beforeAll(useBridge);

    test('a steer is read once, through a double click and a restart, and no step repeats', async () => {
      const { id, held } = await startHeld();
      const words = 'Be brief. [[say:Second.]]';
      await Promise.all([steer(id, words), steer(id, `${words}\n`)]);
      expect((await steps(id)).steering).toEqual([words]);
      await belfry.restart();
      await soon(() => belfry.engine.openRuns.get(id)?.progress.steers[0]?.stage).toBe('sent');
      held.release();

      expect(await belfry.ended({ id })).toMatchObject({
        state: 'done',
        attention: null,
        answer: 'Second.',
      });
      expect(timesRead('Be brief.')).toBe(1);
      expect((await story(id)).map((line) => line.replace(/^told/, 'steer'))).toEqual([
        'call echo one',
        'result one',
        'text First.',
        `steer ${words}`,
        'text Second.',
      ]);
      await expect(steer(id, 'Too late.')).rejects.toThrow('takes a reply');
    });

    test("a steer wakes an agent that waits for its subagent, within the run's tools", async () => {
      const isHelper = ({ prompt }: { prompt: string }) => prompt.startsWith('Dig.');
      const held = model.hold(isHelper);
      const { id } = await belfry.start(`${helper('Dig.')} [[say:Waiting.]]`);
      await soon(async () => (await steps(id)).run.waitingFor).toBe('subagent');
      await steer(id, 'Awake? [[say:Awake.]]');
      const { tools } = await model.waitForRequest('Awake?');
      expect(tools).toEqual(model.requests[0]!.tools);
      expect(tools.includes('create_goal')).toBe(!bridge);
      await soon(() => story(id)).toContain('text Awake.');
      held.release();
      expect(await belfry.ended({ id })).toMatchObject({ state: 'done', attention: null });
    });

    test("steered work counts towards the run's token limit", async () => {
      const { id, held } = await startHeld({ tokensPerRun: 1000 });
      await steer(id, '[[loop]] [[delay:20]]');
      held.release();
      expect((await belfry.ended({ id })).reason).toBe('run-token-limit');
      // Each takes 120 tokens.
      if (bridge) expect(model.requests).toHaveLength(9);
    });

    test('a steer that a failure strands is on record, and reaches no later prompt', async () => {
      const { id, held } = await startHeld({}, '[[status:400]]');
      await steer(id, 'Stranded.');
      await soon(() => belfry.engine.openRuns.get(id)?.watch?.follower.trace.steers).not.toEqual(
        {},
      );
      held.release();
      expect(await belfry.ended({ id })).toMatchObject({
        state: 'failed',
        notes: ['steer-unheard'],
      });
      expect((await story(id)).at(-1)).toBe('unheard Stranded.');
      const reply = await belfry.ended(
        await belfry.call('runs.reply', { id, text: '[[say:Hi.]]' }),
      );
      expect(timesRead('Stranded.')).toBe(0);
      expect(await story(reply.id)).toEqual(['text Hi.']);
    });
  });

  test('a steer that comes while the work is verified is told to the agent', async () => {
    await useBridge();
    const verify = { command: 'until [ -e go ]; do sleep 0.05; done', fixes: 0 };
    const { id } = await belfry.start('[[say:Ready.]]', { verify });
    await soon(() => story(id)).toEqual(['text Ready.']);
    await belfry.until({ id }, 'running');
    await steer(id, '[[say:Amended.]]');
    writeFileSync(join(dsh.workspace, 'go'), '');
    expect(await belfry.ended({ id })).toMatchObject({ state: 'done', answer: 'Amended.' });
    expect(timesRead('[[say:Amended.]]')).toBe(1);
  });

  test('after DSH is killed, the agent carries on with the steer, and no step repeats', async () => {
    const { id, held } = await startHeld();
    await steer(id, 'Mind the gap. [[say:Minded.]]');
    await soon(() => belfry.engine.openRuns.get(id)?.watch?.follower.trace.steers).not.toEqual({});
    await dsh.restart();
    held.release();
    expect(await belfry.ended({ id })).toMatchObject({ carriedOn: true, answer: 'Minded.' });
    expect(timesRead('Mind the gap.')).toBe(1);
    expect(await story(id)).toEqual([
      'call echo one',
      'result one',
      expect.stringMatching(/^told Your work on this task was cut short[^]*Mind the gap/),
      'text Minded.',
    ]);
  });
});
