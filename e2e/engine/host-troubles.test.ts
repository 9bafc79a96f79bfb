// What goes wrong in a real DSH around a run, and what the user is told.
import { globSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { HostRefusal } from '../../electron/engine/dsh/host';
import type { Run } from '../../shared/run';
import { startLocalEngine } from '../rig/local-engine';
import { startRealHost } from '../rig/real-host';
import { startScriptedModel, type ScriptedModel } from '../rig/scripted-model';
import { bash, newConversation, tool } from './host-kit';

let model: ScriptedModel;
beforeAll(async () => void (model = await startScriptedModel()));
afterAll(() => model.stop());

async function setUp() {
  const dsh = await startRealHost({ model });
  const belfry = await startLocalEngine(dsh);
  onTestFinished(async () => {
    await belfry.stop();
    await dsh.stop();
  });
  return {
    dsh,
    belfry,
    host: await belfry.engine.link.require(),
    rolling: { target: { kind: 'rolling', workspace: dsh.workspace, renewAfter: {} } } as const,
    /** Runs the same task again, with another instruction. */
    async again({ taskId: id }: Run, prompt: string) {
      await belfry.call('tasks.update', { id, prompt });
      return belfry.ended(await belfry.call('tasks.run', { id }));
    },
    finding: async (id: string) =>
      (await belfry.call('doctor', {})).findings.find((each) => each.id === id),
    async patch(entries: object[]) {
      writeFileSync(join(dsh.home, 'cordis.patch.yml'), JSON.stringify(entries));
      await dsh.restart();
    },
  };
}

const lastOutput = () =>
  model.requests
    .at(-1)!
    .messages.findLast(({ role }) => role === 'tool')!
    .content!.trim();

test('with no usable sandbox, the run and the doctor both say so', async () => {
  const { belfry, finding, patch } = await setUp();
  expect(await belfry.run(bash('sleep 2; echo hi'))).toMatchObject({
    state: 'done',
    attention: null,
  });
  expect(await finding('sandbox')).toMatchObject({ level: 'ok' });

  const config = { runnerCommand: ['/no/such/bwrap'], runnerFailureSignatures: ['bwrap: '] };
  await patch([{ id: 'sandbox', config }]);
  expect(await belfry.run(bash('echo hi'))).toMatchObject({ attention: 'no-sandbox' });
  const told = { level: 'error', advice: { en: expect.stringContaining('bubblewrap') } };
  expect(await finding('sandbox')).toMatchObject(told);

  // The bridge needs no failed run to know.
  await belfry.run(tool('glob', { pattern: '*' }));
  await belfry.call('host.setBridge', { installed: true });
  await expect.poll(() => finding('sandbox'), { timeout: 30_000 }).toMatchObject(told);
});

test("the doctor gives DSH's error for a refused run, and does not send the user to itself", async () => {
  const { belfry, host, finding } = await setUp();
  vi.spyOn(host, 'prompt').mockRejectedValue(new HostRefusal('internal', 'The log is read-only'));
  const { taskId, reason } = await belfry.run('Work.');
  expect(reason).toBe('host-refused');
  const { message, advice } = (await finding(`task:${taskId}`))!;
  expect(message.en).toContain('The log is read-only');
  expect(advice!.en).not.toContain('doctor');
});

test('a conversation that another host holds has a reason of its own, and runs once it is free', async () => {
  const { dsh, belfry, rolling, again } = await setUp();
  const ours = await belfry.run('First.', rolling);
  const conversationId = ours.conversationId!;
  await dsh.restart();
  const other = await startRealHost({ model, home: dsh.home });
  onTestFinished(other.stop);
  await other.call('commands/list', { agentId: conversationId });

  const held = await belfry.run('Theirs.', { target: { kind: 'existing', conversationId } });
  expect(held).toMatchObject({ state: 'blocked', reason: 'conversation-held' });
  const rolled = await again(ours, 'Second.');
  expect(rolled.state).toBe('done');
  expect(rolled.conversationId).not.toBe(conversationId);

  await other.kill();
  expect(await again(held, 'Free now.')).toMatchObject({ state: 'done', conversationId });
});

test('a rolling task whose conversation is damaged starts a new one, with the last answer', async () => {
  const { dsh, belfry, rolling, again } = await setUp();
  const first = await belfry.run('[[say:Twelve apples.]]', rolling);
  await dsh.kill();
  const logs = globSync(`${dsh.home}/sessions/**/${first.conversationId}/session*.jsonl*`);
  expect(logs).not.toEqual([]);
  for (const log of logs) writeFileSync(log, 'not a log');
  await dsh.restart();

  const second = await again(first, 'Count again.');
  expect(second).toMatchObject({
    state: 'done',
    prompt: expect.stringContaining('Twelve apples.'),
  });
  expect(second.conversationId).not.toBe(first.conversationId);
  expect(await again(first, 'Once more.')).toMatchObject({ conversationId: second.conversationId });
});

test.each([true, false])(
  'after a run has changed directory, the next starts in the workspace (bridge: %s)',
  async (installed) => {
    const { dsh, belfry, rolling, again } = await setUp();
    await belfry.call('host.setBridge', { installed });
    const cd = dsh.makeFolder('workspace/deeper');
    const first = await belfry.run(tool('working_directory', { cd }) + bash('pwd'), rolling);
    expect(lastOutput()).toBe(cd);

    const second = await again(first, bash('pwd'));
    expect(lastOutput()).toBe(dsh.workspace);
    expect(second.conversationId === first.conversationId).toBe(installed);
  },
);

test("the user's own conversation is put back in its directory", async () => {
  const { dsh, belfry, host } = await setUp();
  await belfry.call('host.setBridge', { installed: true });
  const conversationId = await newConversation(host, dsh.workspace);
  const moves = tool('working_directory', { cd: dsh.makeFolder() });
  const run = await belfry.run(moves, { target: { kind: 'existing', conversationId } });
  expect(run.tools).toMatchObject({ calls: 1, failed: 0 });
  expect(await host.conversation(conversationId)).toMatchObject({ folder: dsh.workspace });
});

test('a sign-out, or a stop by a plugin, is not taken for the stop of the user', async () => {
  const { dsh, belfry, patch } = await setUp();
  // It cancels as DSH's account plugin does, with the reason that the tool call gives.
  const plugin = join(dsh.home, 'stopper.mjs');
  writeFileSync(
    plugin,
    `export const apply = (dsh) => void dsh.on('tools/pre-execute', (call, next) => {
      call.agent.cancel({ kind: 'hook', reason: call.arguments.pattern }, { keepInbox: true });
      return next();
    });`,
  );
  await patch([{ insert: [{ id: 'stopper', name: plugin }] }]);
  const stopped = (pattern: string) => belfry.start(tool('glob', { pattern }));
  const held = await belfry.until(
    await stopped('deepseek-account/signed-out'),
    'waiting',
    'signed-out',
  );
  expect(await belfry.ended(held)).toMatchObject({ state: 'done', notes: ['outage-passed'] });
  expect(await belfry.ended(await stopped('Over budget'))).toMatchObject({
    reason: 'stopped-by-plugin',
    detail: 'Over budget',
  });
});
