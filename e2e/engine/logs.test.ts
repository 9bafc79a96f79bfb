// Whose steps a record holds, and `belfry logs` through kills of the engine.
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { promisify } from 'node:util';
import { afterAll, expect, test } from 'vitest';
import type { Step } from '../../shared/step';
import { BELFRY_BIN, createCli } from '../rig/cli';
import { agentTask } from '../rig/drafts';
import { startRealHost } from '../rig/real-host';
import { startScriptedModel } from '../rig/scripted-model';
import { tool } from './host-kit';
import { eventually } from './options-kit';

const ROUNDS = 40;
const model = await startScriptedModel({
  answer: ({ prompt, step }) => (prompt.includes('Count.') && step === ROUNDS ? 'All.' : undefined),
});
const dsh = await startRealHost({ model });
const cli = createCli({ host: dsh });
let engine = await cli.serve();
afterAll(async () => {
  await cli.close();
  await Promise.all([dsh.stop(), model.stop()]);
});

async function start(prompt: string): Promise<string> {
  const task = await engine.call('tasks.create', agentTask('Watched', prompt, dsh.workspace));
  return (await engine.call('tasks.run', { id: task.id })).id;
}
const record = (id: string) => engine.call('runs.get', { id });
const texts = async (id: string): Promise<string[]> =>
  (await engine.call('runs.steps', { id })).items.map(({ text }: Step) => text);

test('each step is followed once, in order, though the engine is killed twice', async () => {
  const last = model.hold(({ step }) => step === ROUNDS);
  const id = await start('Count. [[loop]] [[delay:80]]');
  const env = { ...process.env, BELFRY_HOME: cli.home };
  const followed = promisify(execFile)('node', [BELFRY_BIN, 'logs', id, '-f', '--json'], { env });
  await once(followed.child.stdout!, 'data');
  for (const round of [12, 30]) {
    await model.waitForRequest(({ step }) => step === round);
    await engine.kill('SIGKILL');
    engine = await cli.serve();
  }
  last.release();

  const { stdout } = await followed;
  const steps: Step[] = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(steps.filter(({ kind }) => kind === 'call').map(({ text }) => text)).toEqual(
    Array.from({ length: ROUNDS }, (_, round) => `pattern: step-${round}`),
  );
  expect(steps.map(({ number }) => number)).toEqual(
    Array.from({ length: 2 * ROUNDS + 1 }, (_, index) => index + 1),
  );
});

test("what the user says in DSH, and is told there, is no step of the run's", async () => {
  const held = model.hold('Public.');
  const id = await start('Public. [[say:For the record.]]');
  const { conversationId: sessionId } = await model.waitForRequest('Public.');
  const content = [{ type: 'text', text: 'Private. [[say:Between us.]]' }];
  await dsh.rpc('session/prompt', { requestId: 'typed', sessionId, mode: 'steer', content });
  held.release();
  await eventually(async () => (await record(id)).state).toBe('done');
  await model.waitForRequest('Private.');
  expect(await texts(id)).toEqual(['For the record.']);
});

test('a fork does not repeat the history that it inherits', async () => {
  const first = await start('[[say:Before.]]');
  await eventually(async () => (await record(first)).state).toBe('done');
  const fork = tool('subagent_fork', { description: 'Twin', prompt: '[[say:Forked.]]' });
  const { id } = await cli.json('reply', first, `${fork} [[say:After.]]`, '--wait');
  expect(await texts(id)).not.toContain('Before.');
  expect((await cli.run(['logs', id])).stdout).toMatch(/\[Twin\] Said.*\n +Forked\./);
});

test('steer takes its words from standard input, and a step cannot command the terminal', async () => {
  const held = model.hold('Slow.');
  const id = await start('Slow.');
  await eventually(async () => (await record(id)).state).toBe('running');
  const steered = await cli.run(['steer', id, '-'], { input: '[[say:\u001b[2JClean.]]\r\n' });
  expect(steered.stdout).toContain('before its next step');
  held.release();
  expect((await cli.run(['logs', id, '-f'])).stdout).toMatch(/ \ufffd\[2JClean\.\n$/);
  expect(await cli.run(['steer', id, 'More.'])).toMatchObject({ code: 1 });
});
