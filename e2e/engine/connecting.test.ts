import { getEventListeners } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { isElsewhere } from '../../electron/engine/dsh/link/elsewhere';
import { startEngine } from '../../electron/engine/engine';
import { startRealHost, type RealHost } from '../rig/real-host';
import { startRelay } from '../rig/relay';
import { startScriptedModel, type ScriptedModel } from '../rig/scripted-model';
import { makeUsersMachine } from '../rig/users-machine';
import { TEST_KEYS } from '../rig/secret-key';

let model: ScriptedModel;
let host: RealHost;
let modelStatus: number | undefined;

beforeAll(async () => {
  model = await startScriptedModel({ answer: () => ({ status: modelStatus, text: 'A secret.' }) });
  host = await startRealHost({ model });
});

afterAll(async () => {
  await host.stop();
  await model.stop();
});

async function launch(env: Record<string, string> = {}) {
  const machine = makeUsersMachine(model);
  const engine = await startEngine({
    home: machine.belfryHome,
    keys: TEST_KEYS,
    env: { ...machine.env, ...env },
  });
  onTestFinished(async () => {
    await engine.stop();
    machine.remove();
  });
  return { ...engine, machine };
}

describe('finding the host', () => {
  test('on the usual port, when BELFRY_DSH_URL is empty', async () => {
    const { link } = await launch({ BELFRY_DSH_PORT: `${host.port}`, BELFRY_DSH_URL: ' ' });
    await expect(link.require()).rejects.toThrow(`DSH at ${host.url} asks for a login`);
  });

  test('BELFRY_DSH_URL rules out every other host, and starting one', async () => {
    const { call, link } = await launch({
      BELFRY_DSH_PORT: `${host.port}`,
      BELFRY_DSH_URL: model.url,
    });
    await expect(link.require()).rejects.toThrow(`No DSH answers at ${model.url}`);
    await expect(call('host.start', {})).rejects.toThrow('BELFRY_DSH_URL');
    await expect(call('host.connect', { address: host.url })).rejects.toThrow('BELFRY_DSH_URL');
  });

  test.each(['BELFRY_DSH_URL', 'BELFRY_DSH_PORT'])('an unusable %s is named', async (name) => {
    const { link } = await launch({ [name]: 'nonsense' });
    await expect(link.require()).rejects.toThrow(`${name} cannot be used`);
  });

  test('a pasted address is kept only if a host answers there', async () => {
    const { call, settings } = await launch();
    await call('host.connect', { address: `dsh web: ${host.loginUrl}` });
    await expect(call('host.connect', { address: model.url })).rejects.toThrow('No DSH answers');
    expect(settings.current.hostUrl).toBe(host.url);

    expect(await call('host.connect', { address: null })).toMatchObject({ state: 'connected' });
    expect(settings.current.hostUrl).toBe(host.url);

    const left = await call('host.connect', { address: null, forget: true });
    expect(left).toMatchObject({ state: 'unreachable' });
    expect(settings.current.hostUrl).toBeNull();
  });

  test("while a tunnel to another computer's DSH is down, none here takes its place", async () => {
    const [first, { call, link }] = await Promise.all([
      launch({ BELFRY_DSH_URL: host.loginUrl }),
      launch(),
    ]);
    await (await first.link.require()).addWorkspace(host.workspace);
    const tunnel = await startRelay(host);
    await call('host.connect', { address: tunnel.loginUrl });
    tunnel.stop();
    await expect.poll(() => link.host).toBeNull();
    await expect(call('host.start', {})).rejects.toThrow('starts none on this computer');
  });

  test("a DSH whose folder only the login shell knows is not taken for another computer's", async () => {
    const [first, { call, link, machine }] = await Promise.all([
      launch({ BELFRY_DSH_URL: host.loginUrl }),
      launch(),
    ]);
    await (await first.link.require()).addWorkspace(host.workspace);
    writeFileSync(join(machine.env.HOME, '.profile'), `export DSH_HOME="${host.home}"\n`);
    await call('host.connect', { address: host.loginUrl });
    expect(isElsewhere(await link.require())).toBe(false);
  });

  test('many waiters share one listener, and all get the host when it is back', async () => {
    const { link, events } = await launch({ BELFRY_DSH_URL: host.loginUrl });
    const first = await link.require();
    const states: string[] = [];
    events.on('host', () => states.push(link.status.state));
    await host.kill();
    await expect.poll(() => link.host).toBeNull();

    const { signal } = new AbortController();
    const waiting = Array.from({ length: 100 }, () => link.whenConnected(signal));
    await expect(link.whenConnected(AbortSignal.timeout(1))).rejects.toThrow('aborted');

    await host.restart();
    expect(new Set(await Promise.all(waiting))).toEqual(new Set([link.host]));
    expect(link.host).not.toBe(first);
    expect(getEventListeners(signal, 'abort')).toHaveLength(0);
    expect(states).toEqual(['connecting', 'unreachable', 'connected']);
  });
});

test("lists DSH's catalog, and its conversations without the archived ones", async () => {
  const { call, link } = await launch({ BELFRY_DSH_URL: host.loginUrl });
  for (const title of ['Weekly Report', 'Old report', 'Notes']) {
    await host.rpc('session/create', { cwd: host.workspace, sessionId: title });
    await host.rpc('session/rename', { sessionId: title, title });
  }
  await (await link.require()).archive('Old report');

  expect((await call('host.catalog', {})).presets.map(({ id }) => id)).toContain('standard');
  expect(await call('host.conversations', { search: ' REPORT' })).toMatchObject([
    { title: 'Weekly Report' },
  ]);
  expect(await call('host.conversation', { id: 'Old report' })).toMatchObject({
    archived: true,
    browserUrl: null,
  });
  await expect(call('host.conversation', { id: 'none' })).rejects.toThrow('no such conversation');
});

describe('doctor', () => {
  test('without a host, says what would bring one', async () => {
    const { call } = await launch();
    const hostFinding = async () => (await call('doctor', {})).findings[0];
    expect(await hostFinding()).toMatchObject({
      level: 'error',
      advice: { en: expect.stringContaining('dsh web') },
    });
    await call('settings.update', { startHost: 'yes' });
    expect(await hostFinding()).toMatchObject({ level: 'ok' });
    await call('settings.update', { hostCommand: 'dhs' });
    expect((await hostFinding())?.advice?.en).toContain('"dhs" was not found');
  });

  test('names a blocked task and a pause', async () => {
    const { call } = await launch({ BELFRY_DSH_URL: host.loginUrl });
    expect(await call('doctor', {})).toMatchObject({ ok: true });

    const workspace = host.makeFolder();
    const task = await call('tasks.create', {
      name: 'Digest',
      prompt: 'Sum it up.',
      rule: { kind: 'delay', seconds: 3600 },
      target: { kind: 'new', workspace },
    });
    rmSync(workspace, { recursive: true });
    await call('tasks.run', { id: task.id });
    await expect.poll(async () => (await call('doctor', {})).ok, { timeout: 30_000 }).toBe(false);
    await call('schedule.pause', {});

    const troubles = (await call('doctor', {})).findings.filter(({ level }) => level !== 'ok');
    expect(troubles.map(({ id }) => id)).toEqual(['pause', `task:${task.id}`]);
    expect(troubles[1]?.message.en).toMatch(/"Digest": Blocked/);
    expect(troubles[1]?.advice).not.toBeNull();
  });

  test.each([
    [undefined, true, 'delivered and answered'],
    [401, false, 'bad-key'],
  ])(
    'the self-test (model status %s) tidies up and gives nothing away',
    async (status, ok, words) => {
      const { call } = await launch({ BELFRY_DSH_URL: host.loginUrl });
      const before = await Promise.all([call('host.catalog', {}), call('host.conversations', {})]);
      modelStatus = status;
      const report = await call('doctor.selfTest', {});

      expect(report.ok).toBe(ok);
      expect(report.findings.find(({ id }) => id === 'run')?.message.en).toContain(words);
      expect(JSON.stringify(report)).not.toMatch(/secret|belfry-|127\.0\.0\.1/);
      expect((await call('runs.list', {})).items).toEqual([]);
      expect(await Promise.all([call('host.catalog', {}), call('host.conversations', {})])).toEqual(
        before,
      );
    },
  );
});
