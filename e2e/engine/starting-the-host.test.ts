import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { pidExists } from '../../electron/engine/dsh/pid';
import { readRecord, writeRecord } from '../../electron/engine/dsh/supervision/record';
import { startEngine, type Engine } from '../../electron/engine/engine';
import { createCli } from '../rig/cli';
import { agentTask } from '../rig/drafts';
import { startRealHost, type RealHost } from '../rig/real-host';
import { startScriptedModel, type ScriptedModel } from '../rig/scripted-model';
import { makeUsersMachine, type UsersMachine } from '../rig/users-machine';
import { TEST_KEYS } from '../rig/secret-key';

// One story on one machine: each test goes on from where the last one ended.
let model: ScriptedModel;
let machine: UsersMachine;
let engine: Engine;
let usersHost: RealHost | undefined;

const soon = <Value>(read: () => Value) => expect.poll(read, { timeout: 45_000 });
const launch = () => startEngine({ home: machine.belfryHome, env: machine.env, keys: TEST_KEYS });
const ownPid = () => readRecord(engine.ledger)?.pid;
const noticeIds = () => engine.notices.all().map(({ id }) => id);
const stateOf = (id: string) => engine.ledger.runs.get(id)?.state;
const draft = (prompt: string) => agentTask('Report', prompt, machine.workspace);
const run = (prompt: string) => engine.call('tasks.test', draft(prompt));

beforeAll(async () => {
  model = await startScriptedModel();
  machine = makeUsersMachine(model);
  engine = await launch();
});

afterAll(async () => {
  await engine.stop();
  await usersHost?.stop();
  await model.stop();
  machine.remove();
});

test('a task runs though no host was up, once the user has agreed', async () => {
  const dueSoon = { kind: 'delay', seconds: 40 } as const;
  const task = await engine.call('tasks.create', { ...draft('Hello'), rule: dueSoon });
  await soon(noticeIds).toEqual(['start-host']);
  expect(ownPid()).toBeUndefined();
  await engine.call('tasks.update', { id: task.id, rule: { kind: 'delay', seconds: 1 } });

  await engine.call('settings.update', { startHost: 'yes' });
  await soon(async () => (await engine.call('runs.list', {})).items).toMatchObject([
    { trigger: 'schedule', state: 'done' },
  ]);
  expect(engine.link.status).toMatchObject({ state: 'connected', startedByBelfry: true });
  expect(noticeIds()).toEqual([]);
  // It has the bridge, which the user's patch list does not.
  expect(await engine.link.host!.askBridge('abilities', {})).toContain('pinModel');
  expect(existsSync(join(machine.dshHome, 'cordis.patch.yml'))).toBe(false);

  const printed = readFileSync(join(machine.belfryHome, 'dsh-output.log'), 'utf8');
  expect(printed).toContain(engine.link.status.origin);
  expect(printed).not.toContain('token=');

  const given = readFileSync(machine.dshEnvFile, 'utf8');
  expect(given).toContain(`DSH_HOME=${machine.dshHome}\n`);
  expect(given).not.toMatch(/^(BELFRY_|ELECTRON_RUN_AS_NODE)/m);
});

test('the host is killed and comes back, and the run is finished', async () => {
  const held = model.hold('cut short');
  const { id } = await run('This is cut short.');
  await model.waitForRequest('cut short');
  const killed = ownPid()!;
  process.kill(killed, 'SIGKILL');
  held.release();

  await soon(() => stateOf(id)).toBe('done');
  expect(ownPid()).not.toBe(killed);
  expect(noticeIds()).toEqual([]);
});

test('a host in which the user works outlives Belfry, is adopted, and steps aside only afterwards', async () => {
  const host = await engine.link.require();
  const workspaceId = (await host.addWorkspace(machine.workspace)).id;
  await host.createConversation({ id: 'mine', workspaceId, preset: 'standard' });
  const held = model.hold('my own work');
  await host.prompt({
    conversationId: 'mine',
    requestId: 'typed',
    text: 'my own work',
    zone: 'UTC',
  });
  await model.waitForRequest('my own work');
  const pid = ownPid()!;

  await engine.stop();
  engine = await launch();
  await soon(() => engine.link.status).toMatchObject({ startedByBelfry: true });
  expect(ownPid()).toBe(pid);

  usersHost = await startRealHost({ model, home: machine.dshHome });
  await soon(noticeIds).toEqual(['two-hosts']);
  expect(pidExists(pid)).toBe(true);

  held.release();
  await soon(() => pidExists(pid)).toBe(false);
  await soon(noticeIds).toEqual([]);
});

test("the user's host on an unknown port is respected, and used once its line is pasted", async () => {
  const { id } = await run('[[say:Patience.]]');
  await soon(() => engine.link.status.problem?.en).toContain(`process ${usersHost!.pid}`);
  await expect(engine.call('host.start', {})).rejects.toThrow('a second one would damage');
  expect(ownPid()).toBeUndefined();
  expect(stateOf(id)).toBe('waiting');

  await engine.call('host.connect', { address: `$ dsh web\ndsh web: ${usersHost!.loginUrl}\n` });
  await soon(() => stateOf(id)).toBe('done');
  await engine.stop();
  expect(await usersHost!.sessions()).toBeTruthy();
  await usersHost!.kill();
});

test('a process that has taken over the pid of its host is left alone', async () => {
  const stranger = spawn('sleep', ['60'], { detached: true });
  onTestFinished(() => void stranger.kill());
  await once(stranger, 'spawn');
  engine = await launch();
  const record = { pid: stranger.pid!, birth: 'earlier', dshHome: machine.dshHome, startedAt: 0 };
  writeRecord(engine.ledger, record);

  await soon(async () => (await engine.link.require().catch(() => null), ownPid())).toBeUndefined();
  await engine.stop();
  expect(stranger.signalCode).toBeNull();
});

test('a host that will not boot shows its own error, and an idle one stops with Belfry', async () => {
  const patch = join(machine.dshHome, 'cordis.patch.yml');
  writeFileSync(patch, 'not: a list\n');
  engine = await launch();
  await expect(engine.call('host.start', {})).rejects.toThrow(patch);
  expect(engine.link.status.state).toBe('start-failed');
  expect(engine.notices.all()).toMatchObject([{ body: { en: expect.stringContaining(patch) } }]);

  rmSync(patch);
  expect(await engine.call('host.start', {})).toMatchObject({ startedByBelfry: true });
  const pid = ownPid()!;
  await engine.stop();
  expect(pidExists(pid)).toBe(false);
});

test('the built app installs the bridge, and after a crash adopts its host and in the end stops it', async () => {
  const env = { ...machine.env, BELFRY_DSH_URL: undefined, DSH_HOME: undefined };
  const cli = createCli({ home: machine.belfryHome, env, node: process.execPath });
  onTestFinished(() => cli.close());
  const crashed = await cli.serve();
  expect(crashed.output()).toContain('belfry bridge remove');
  expect(await crashed.call('host.integrations')).toMatchObject({ bridge: true });
  const { origin } = await crashed.call('host.start');
  await crashed.kill('SIGKILL');
  expect((await fetch(`${origin}/belfry/open`)).ok).toBe(true);

  const again = await cli.serve();
  await soon(async () => (await again.call('status')).host).toMatchObject({
    origin,
    startedByBelfry: true,
  });
  expect(again.output()).not.toContain('bridge');
  await again.kill('SIGTERM');
  await expect(fetch(origin)).rejects.toThrow();
});
