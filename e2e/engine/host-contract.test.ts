// One contract for the adapter, on each real release of DSH.
import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { connectHost } from '../../electron/engine/dsh/connect';
import { HostGone, type Host } from '../../electron/engine/dsh/host';
import { RELEASES } from '../rig/dsh-releases';
import { startRealHost, type RealHost } from '../rig/real-host';
import { startScriptedModel, type ScriptedModel } from '../rig/scripted-model';
import { bash, ESCALATE, newConversation, PRO, runPrompt, tool, track } from './host-kit';

const REMINDS = tool('schedule_create', { title: 'Report', prompt: 'Check.', every_seconds: 3600 });

describe.each(RELEASES)('DSH %s', (release) => {
  const isCurrent = release === 'current';
  const flash = release === '0.1.0' ? 'deepseek-v4-flash' : 'deepseek-flash';
  const FLASH = { provider: PRO.provider, model: flash, effort: 'high' };
  let model: ScriptedModel;
  let dsh: RealHost;
  let host: Host;
  const connect = () => connectHost(dsh.address);
  const conversation = () => newConversation(host, dsh.workspace);

  /** A shell command that runs until `finish` is called. */
  function longCommand() {
    const flag = randomUUID();
    return {
      command: `timeout 60 sh -c 'until [ -d ${flag} ]; do sleep 0.2; done'`,
      finish: () => dsh.makeFolder(join('workspace', flag)),
    };
  }

  beforeAll(async () => {
    model = await startScriptedModel();
    dsh = await startRealHost({ model, release });
    host = await connect();
  });
  afterAll(async () => {
    host.close();
    await Promise.all([dsh.stop(), model.stop()]);
  });

  describe.concurrent('a host', () => {
    test('lists what a task can choose from', async () => {
      expect(host.dialect).toBe(release === '0.1.0' ? '0.1' : '0.2');
      const presets = await host.presets();
      expect(presets.length).toBeGreaterThan(1);
      expect(presets.filter((each) => each.enforcesReadOnly)).toMatchObject([{ id: 'standard' }]);
      expect(await host.models()).toContainEqual({
        provider: PRO.provider,
        model: PRO.model,
        name: 'DeepSeek-V4-Pro',
        efforts: ['off', 'low', 'high', 'max'],
      });
    });

    test('adds and removes a workspace, any number of times', async () => {
      const path = dsh.makeFolder(`报告`);
      const workspace = await host.addWorkspace(path);
      expect(await host.addWorkspace(path)).toEqual(workspace);
      expect((await host.workspaces()).workspaces).toContainEqual(workspace);
      await host.removeWorkspace(workspace.id);
      await host.removeWorkspace(workspace.id);
      expect((await host.workspaces()).workspaces).not.toContainEqual(workspace);
      expect(existsSync(path)).toBe(true);
      await expect(host.addWorkspace(join(path, 'missing'))).rejects.toMatchObject({
        code: 'workspace-invalid-path',
      });
    });

    test('runs a prompt, and tells all about it and its conversation', async () => {
      const id = await conversation();
      const run = await track(host, id);
      expect(run.follower).toMatchObject({ busy: false, trace: { stage: 'absent' } });
      await run.send(`${tool('job_list', {})} [[say:好的。]] [[tokens:700]]`, 'UTC+8');
      await host.save(id);
      expect(await run.ended()).toMatchObject({
        stage: 'seen',
        end: { kind: 'completed' },
        answer: '好的。',
        model: FLASH,
        modelRequested: true,
        shared: false,
        usage: { input: 1400, output: 40, cached: 0 },
        tools: { calls: 1, failed: 0, denied: 0 },
      });
      expect(await host.conversation(id)).toEqual({
        title: 'A test',
        permission: 'read-only',
        preset: 'standard',
        model: FLASH,
        folder: isCurrent ? dsh.workspace : null,
        lastRequestId: run.requestId,
        contextTokens: 700,
      });

      const workspaceId = (await host.addWorkspace(dsh.workspace)).id;
      expect(await host.createConversation({ id, workspaceId, preset: 'standard' })).toBe(id);
      await host.archive(id);
      expect((await host.workspaces()).archivedConversationIds).toContain(id);
      expect((await host.conversations()).find((each) => each.id === id)).toMatchObject({
        title: 'A test',
        workspacePath: dsh.workspace,
        running: false,
        archived: true,
      });
    });

    test('knows a missing conversation, and refuses a permission that is not confirmed', async () => {
      expect(await host.conversation('missing')).toBeNull();
      await expect(track(host, 'missing')).rejects.toMatchObject({ code: 'session-not-found' });
      await expect(host.setPermission(await conversation(), 'odd' as never)).rejects.toMatchObject({
        code: 'permission-unconfirmed',
      });
    });

    test('tells each way in which a turn ends', async () => {
      const id = await conversation();
      const end = async (text: string) => (await runPrompt(host, id, text)).trace.end;
      expect(await end('[[status:401]]')).toMatchObject({ kind: 'error', cause: 'bad-key' });
      expect(await end('[[status:402]]')).toMatchObject({ kind: 'error', cause: 'no-balance' });
      expect(await end('[[length]]')).toEqual({ kind: 'output-limit' });
      const run = await track(host, id);
      await run.send('[[stall]]');
      await run.until(({ trace, busy }) => trace.modelRequested && busy);
      await host.cancelTurn(id);
      expect(await run.ended()).toMatchObject({ end: { kind: 'cancelled' }, answer: '' });
    });

    test('ends a turn that was cancelled before the model responded, which DSH does not log', async () => {
      const id = await conversation();
      const run = await track(host, id);
      await run.send('[[delay:60000]]');
      await model.waitForRequest((request) => request.conversationId === id);
      await host.cancelTurn(id);
      const trace = await run.ended();
      expect(trace.end).toEqual({ kind: 'cancelled' });
      const again = async () =>
        (await track(host, id, run.requestId, run.follower.position)).follower;
      expect(await again()).toMatchObject({ busy: false, trace });
      await runPrompt(host, id, '[[say:next]]');
      expect(await again()).toMatchObject({ busy: false, trace });
    });

    test('counts denied and failed tools, and read-only holds', async () => {
      const calls = [
        tool('write', { file_path: 'denied.txt', content: 'x' }),
        bash('echo x > denied.txt'),
        bash('exit 3'),
        tool('read', { file_path: 'missing.txt' }),
        bash('true'),
      ];
      const { trace } = await runPrompt(host, await conversation(), calls.join(''));
      expect(trace.tools).toEqual({ calls: 5, failed: 4, denied: 2 });
      expect(existsSync(join(dsh.workspace, 'denied.txt'))).toBe(false);
    });

    test('shows an approval to a new connection, which can answer it', async () => {
      const id = await conversation();
      const command = `echo x > approved.txt`;
      const run = await track(host, id);
      await run.send(bash(command) + bash(command, ESCALATE) + bash('echo y > no.txt', ESCALATE));
      const request = await run.asked();
      expect(request).toMatchObject({ tool: 'bash', detail: expect.stringContaining(command) });

      const second = await connect();
      const again = await track(second, id, run.requestId, run.follower.position);
      expect(again.follower).toMatchObject({ busy: true, requests: [request] });
      const bystander = await track(second, id);
      expect(bystander.follower).toMatchObject({ busy: true, requests: [] });
      again.follower.close();
      bystander.follower.close();
      expect(await second.answer(id, request.id, { kind: 'approve' })).toBe(true);
      second.close();

      await run.until(({ requests }) => requests[0] && requests[0].id !== request.id);
      expect(await host.answer(id, request.id, { kind: 'deny' })).toBe(false);
      expect(await host.answer(id, (await run.asked()).id, { kind: 'deny' })).toBe(true);
      expect(run.follower.requests).toEqual([]);
      expect((await run.ended()).tools).toEqual({ calls: 3, failed: 1, denied: 0 });
      expect(existsSync(join(dsh.workspace, `approved.txt`))).toBe(true);
      expect(existsSync(join(dsh.workspace, 'no.txt'))).toBe(false);
    });

    test('answers one question and dismisses another, and finds who is asking', async () => {
      const id = await conversation();
      const options = [{ label: 'Red' }, { label: 'Blue' }];
      const args = { questions: [{ id: 'q', question: `Which?`, options }] };
      const run = await track(host, id);
      await run.send(tool('ask_user_question', args).repeat(2));
      const request = await run.asked();
      expect(request).toMatchObject({ questions: [{ options: ['Red', 'Blue'], multiple: false }] });
      expect(await host.findToolCaller('ask_user_question', args)).toEqual({
        conversationId: id,
        workspacePath: dsh.workspace,
        isSubagent: false,
        requestIds: [run.requestId],
        calls: [expect.any(Number)],
      });
      expect(await host.findToolCaller('ask_user_question', {})).toBeNull();

      const twin = await track(host, await conversation());
      await twin.send(tool('ask_user_question', args));
      await twin.asked();
      expect(await host.findToolCaller('ask_user_question', args)).toBeNull();

      await expect(host.answer(id, request.id, { kind: 'approve' })).rejects.toThrow(/reply/);
      const answers = [{ id: 'q', selected: ['Blue'], custom: ' ' }];
      expect(await host.answer(id, request.id, { kind: 'reply', answers })).toBe(true);
      expect(await host.answer(id, (await run.asked()).id, { kind: 'deny' })).toBe(true);
      expect((await run.ended()).tools).toEqual({ calls: 2, failed: 0, denied: 0 });
      const heard = await model.waitForRequest(
        (each) => each.conversationId === id && each.step > 0,
      );
      expect(heard.messages.at(-1)?.content).toContain('Blue');
    });

    test("keeps our turn apart from the user's, before and after", async () => {
      const id = await conversation();
      const gate = model.hold((request) => request.conversationId === id);
      await dsh.type(id, '[[say:first]]');
      await dsh.type(id, '[[say:second]]');
      await model.waitForRequest((request) => request.conversationId === id);
      const run = await track(host, id);
      expect(run.follower.busy).toBe(true);
      const unwanted = await track(host, id);
      await unwanted.send('[[say:withdrawn]]');
      const { itemId } = (await unwanted.until(({ trace }) => trace.stage === 'queued')).trace;
      await run.send('[[say:ours]]');
      expect(await host.withdraw(id, itemId!)).toBe(true);
      expect(await host.withdraw(id, itemId!)).toBe(false);
      await unwanted.until(({ trace }) => trace.stage === 'withdrawn');
      await dsh.type(id, '[[say:last]]');
      gate.release();
      await run.ended();
      await model.waitForRequest((each) => each.conversationId === id && /last/.test(each.prompt));
      await run.until(({ busy }) => !busy);
      expect(run.follower.trace).toMatchObject({ answer: 'ours', shared: false });
      const later = await track(host, id, run.requestId, run.follower.position);
      expect(later.follower.trace).toEqual(run.follower.trace);
    });

    test('keeps our answer when the user steers into our turn', async () => {
      const id = await conversation();
      const gate = model.hold((request) => request.conversationId === id);
      const run = await track(host, id);
      await run.send('[[say:ours]]');
      await model.waitForRequest((request) => request.conversationId === id);
      await dsh.type(id, '[[say:theirs]]', 'steer');
      gate.release();
      expect(await run.ended()).toMatchObject({ answer: 'ours', shared: true });
    });

    test('does not tell each chunk of a streamed answer', async () => {
      const id = await conversation();
      const run = await track(host, id);
      await run.send('[[stream:30000]] [[big:5000]]');
      await run.until(({ trace }) => trace.modelRequested);
      const { at } = await model.waitForRequest((request) => request.conversationId === id);
      await vi.waitUntil(() => run.follower.trace.lastEventAt! > at + 500, 30_000);
      expect(run.changes()).toBeLessThan(6);
      await host.cancelTurn(id);
    });

    test.each([
      ['is stopped', '[[stream:30000]] [[big:600000]]'],
      ['loses its connection', '[[drop]] [[big:4000]]'],
    ])('estimates the tokens of a request that %s in mid-stream', async (how, directives) => {
      const id = await conversation();
      const run = await track(host, id);
      await run.send(`${tool('glob', { pattern: 'x' })} [[tokens:5000]] ${directives}`);
      const { at } = await model.waitForRequest((it) => it.conversationId === id && it.step === 1);
      if (how === 'is stopped')
        await vi.waitUntil(() => run.follower.trace.lastEventAt! > at + 500, 30_000);
      else await run.until(({ trace }) => trace.estimatedTokens > 0);
      await host.cancelTurn(id);
      const { modelCalls, usage, estimatedTokens } = await run.ended();
      const [answered, cutOff] = modelCalls;
      expect(cutOff).toMatchObject({ model: answered!.model, tokens: { cached: 5020 } });
      if (how === 'is stopped') expect(cutOff!.tokens.output).toBeGreaterThan(50);
      else expect(cutOff!.tokens.output).toBe(1000);
      expect(usage.input + usage.cached + usage.output - estimatedTokens).toBe(5020);
      const later = await track(host, id, run.requestId, run.follower.position);
      expect(later.follower.trace.usage).toEqual(usage);
    });

    test("counts our turn's background job, and not the user's", async () => {
      const id = await conversation();
      const { command, finish } = longCommand();
      const job = bash(command, { run_in_background: true });
      await runPrompt(host, id, job);
      const run = await track(host, id);
      await run.send(`${job} [[say:started]]`);
      await run.ended();
      expect(run.follower.trace).toMatchObject({
        waitingFor: 'background-job',
        answer: 'started',
        work: [{ kind: 'job' }],
      });
      finish();
      await run.until(({ trace }) => trace.waitingFor === null);
      expect(run.follower.trace.work).toMatchObject([{ state: 'done' }]);
    });

    test('does not take a command in the foreground for a job', async () => {
      const run = await track(host, await conversation());
      await run.send(bash('sleep 2; echo hi'));
      await run.ended();
      expect(run.follower.trace).toMatchObject({ waitingFor: null, work: [] });
    });

    test('counts a subagent that works on, and knows it as a caller', async () => {
      const { command, finish } = longCommand();
      const run = await track(host, await conversation());
      await run.send(tool('subagent', { description: 'Wait', prompt: bash(command) }));
      await run.ended();
      expect(run.follower.trace.waitingFor).toBe('subagent');
      const findCaller = () => host.findToolCaller('bash', { description: 'Run it', command });
      const caller = await vi.waitUntil(findCaller, { timeout: 30_000, interval: 300 });
      expect(caller).toMatchObject({ isSubagent: true, requestIds: [] });
      finish();
      await run.until(({ trace }) => trace.waitingFor === null);
    });

    test('pages back to a prompt that lies far up a long conversation', async () => {
      const id = await conversation();
      const first = await runPrompt(host, id, '[[say:long ago]]');
      await runPrompt(host, id, tool('job_list', {}).repeat(22));
      const again = await track(host, id, first.requestId, first.after);
      expect(again.follower.trace).toEqual(first.trace);
    });
  });

  test("lists DSH's own reminders where it has them, and deletes one", async () => {
    const conversationId = await conversation();
    await runPrompt(host, conversationId, REMINDS);
    const reminders = await host.reminders();
    expect(reminders).toMatchObject(isCurrent ? [{ title: 'Report', conversationId }] : []);
    for (const each of [...reminders, ...reminders]) await host.deleteReminder(each);
    expect(await host.reminders()).toEqual([]);
  });

  test("pins a model, and leaves the user's default as it was or as they have since chosen", async () => {
    const saved = await host.readDefaultModel();
    const id = await conversation();
    await host.selectModel(id, PRO);
    await host.restoreDefaultModel(saved, PRO);
    expect((await runPrompt(host, id, 'Pinned')).trace.model).toEqual(PRO);
    expect((await runPrompt(host, await conversation(), 'Default')).trace.model).toEqual(FLASH);
    expect(await host.readDefaultModel()).toBe(saved);

    await host.selectModel(id, { ...PRO, effort: null });
    const theirs = { provider: FLASH.provider, model: FLASH.model, reasoningEffort: 'max' };
    await dsh.call('settings/replace', { ns: 'agent-default-model', section: theirs });
    await host.restoreDefaultModel(saved, { ...PRO, effort: null });
    expect(JSON.parse(await host.readDefaultModel())).toEqual(theirs);
    await dsh.call('settings/replace', { ns: 'agent-default-model', section: {} });
  });

  test('notices a crash, and then reads what the crash left', async () => {
    const id = await conversation();
    const cut = await track(host, id);
    await cut.send('[[stall]]');
    await model.waitForRequest((request) => request.conversationId === id);
    const queued = await track(host, id);
    await queued.send('[[say:stranded]]');
    await host.save(id);
    await dsh.restart();

    expect(host.gone.aborted).toBe(true);
    await expect(host.presets()).rejects.toBeInstanceOf(HostGone);
    host = await connect();
    await host.cancelTurn(id);
    expect((await track(host, id, cut.requestId, cut.follower.position)).follower).toMatchObject({
      busy: false,
      trace: { stage: 'seen', end: { kind: 'interrupted' } },
    });
    const stranded = await track(host, id, queued.requestId, queued.follower.position);
    expect(stranded.follower).toMatchObject({ busy: false, trace: { stage: 'queued' } });
    expect(await host.withdraw(id, stranded.follower.trace.itemId!)).toBe(true);
    expect((await runPrompt(host, id, '[[say:sent again]]')).trace.answer).toBe('sent again');
  });
});
