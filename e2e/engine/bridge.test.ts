import { existsSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { startEngine, type Engine } from '../../electron/engine';
import { startGateway } from '../../electron/gateway/gateway';
import { startRealHost, type RealHost } from '../rig/real-host';
import { startScriptedModel, type ScriptedModel } from '../rig/scripted-model';
import { makeUsersMachine, type UsersMachine } from '../rig/users-machine';

let model: ScriptedModel;
let machine: UsersMachine;
let engine: Engine;
let host: RealHost;

const launch = () => startEngine({ home: machine.belfryHome, env: machine.env });
const manifest = () => readFileSync(join(machine.dshHome, 'profiles/web/package.json'), 'utf8');

beforeAll(async () => {
  model = await startScriptedModel();
  machine = makeUsersMachine(model);
  engine = await launch();
});

afterAll(async () => {
  await engine.stop();
  await host?.stop();
  await model.stop();
  machine.remove();
});

test('an installation that fails says why', async () => {
  renameSync(machine.pnpm, `${machine.pnpm}.away`);
  writeFileSync(machine.pnpm, '#!/bin/sh\necho ERR_PNPM_STORE no room\nexit 1\n', { mode: 0o755 });
  await expect(engine.call('host.setBridge', { installed: true })).rejects.toThrow('no room');
  renameSync(`${machine.pnpm}.away`, machine.pnpm);
});

test('a host that the user started on another port is found through the bridge', async () => {
  expect(await engine.call('host.setBridge', { installed: true })).toMatchObject({ bridge: true });
  host = await startRealHost({ model, home: machine.dshHome });
  await engine.link.whenConnected(AbortSignal.timeout(45_000));

  expect(engine.link.status).toMatchObject({ origin: host.url, startedByBelfry: false });
  const announcement = join(machine.dshHome, 'belfry', 'hosts', String(host.pid));
  expect(statSync(announcement).mode & 0o777).toBe(0o600);
});

test("the browser link selects its conversation and goes to DSH's page", async () => {
  const id = 'a "conversation" #1';
  await host.rpc('session/create', { cwd: machine.workspace, sessionId: id });
  const { browserUrl } = await engine.call('host.conversation', { id });
  const page = await (await fetch(browserUrl!)).text();

  const seen: string[] = [];
  runInNewContext(/<script>(.*)<\/script>/s.exec(page)![1]!, {
    location: { hash: new URL(browserUrl!).hash, replace: (to: string) => seen.push(to) },
    localStorage: { setItem: (key: string, value: string) => seen.push(key, value) },
  });
  expect(seen).toEqual(['dsh.sessions.current', JSON.stringify({ sessionId: id }), '/']);
});

test("DSH boots while Belfry is away, and gets Belfry's tools when it is back", async () => {
  const earlier = await startGateway(engine);
  expect(await engine.call('host.setTools', { installed: true })).toMatchObject({ tools: true });
  await earlier.close();
  await host.restart();
  await host.rpc('session/create', { cwd: machine.workspace, sessionId: 'tools' });
  const toolsOffered = async () => {
    const prompt = `Which tools? ${model.requests.length}`;
    await host.type('tools', prompt);
    return (await model.waitForRequest(prompt)).tools;
  };
  expect(await toolsOffered()).not.toContain('mcp__belfry__automation_create');

  onTestFinished((await startGateway(engine)).close);
  await expect
    .poll(toolsOffered, { timeout: 45_000, interval: 500 })
    .toContain('mcp__belfry__automation_create');
});

test("DSH boots and works after Belfry's files are deleted", async () => {
  await engine.stop();
  await host.kill('SIGTERM');
  expect(existsSync(join(machine.dshHome, 'belfry', 'hosts', String(host.pid)))).toBe(false);
  rmSync(machine.belfryHome, { recursive: true });
  rmSync(join(machine.dshHome, 'belfry'), { recursive: true });

  await host.restart();
  await host.rpc('session/create', { cwd: machine.workspace, sessionId: 'after' });
  await host.type('after', 'Still there?');
  expect((await model.waitForRequest('Still there?')).conversationId).toBe('after');
});

test('removing both leaves nothing of Belfry in DSH', async () => {
  engine = await launch();
  await engine.call('host.setTools', { installed: false });
  expect(await engine.call('host.setBridge', { installed: false })).toEqual({
    bridge: false,
    tools: false,
  });
  expect(manifest()).not.toContain('belfry');
  expect(existsSync(join(machine.dshHome, 'belfry'))).toBe(false);
  expect(existsSync(join(machine.dshHome, 'cordis.patch.yml'))).toBe(false);
});
