// The bridge in each real DSH: one story for each, in which a test goes on from the last.
import { execFile } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { runInNewContext } from 'node:vm';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { bridgeFile, bridgeKey } from '../../electron/engine/dsh/bridge/folder';
import { startGateway } from '../../electron/http/gateway';
import { HEAD_START_MS } from '../../shared/head-start';
import { toIso } from '../../shared/time';
import { createCli } from '../rig/cli';
import { dshCommand, dshEnv, RELEASES } from '../rig/dsh-releases';
import { startLocalEngine, type LocalEngine } from '../rig/local-engine';
import { startRealHost, type RealHost } from '../rig/real-host';
import { startScriptedModel, type ScriptedModel } from '../rig/scripted-model';
import { newConversation, PRO } from './host-kit';

const soon = <Value>(read: () => Value) => expect.poll(read, { timeout: 30_000, interval: 100 });
const USERS_PATCHES = '# Mine\n[]\n';

let model: ScriptedModel;
beforeAll(async () => void (model = await startScriptedModel()));
afterAll(() => model.stop());

describe.each(RELEASES)('DSH %s', (release) => {
  let dsh: RealHost;
  let belfry: LocalEngine;
  const inHome = (...path: string[]) => join(dsh.home, ...path);
  const abilities = async () => (await belfry.engine.link.require()).askBridge('abilities', {});
  const post = (body: string) => fetch(`${dsh.url}/belfry/call`, { method: 'POST', body });

  beforeAll(async () => {
    dsh = await startRealHost({ model, release });
    writeFileSync(inHome('cordis.patch.yml'), USERS_PATCHES);
    // No address is given, and neither `dsh` nor pnpm is on the path.
    belfry = await startLocalEngine({ ...dsh, loginUrl: '' }, { env: { BELFRY_DSH_PORT: '0' } });
  });
  afterAll(async () => {
    await belfry.stop();
    await dsh.stop();
  });

  test('it goes into a running host, which is then found and logged in to', async () => {
    expect(await belfry.call('host.connect', { address: null })).toMatchObject({
      state: 'unreachable',
    });
    const { pid } = dsh;
    await belfry.call('host.setBridge', { installed: true });
    await soon(() => belfry.engine.link.status).toMatchObject({
      origin: dsh.url,
      state: 'connected',
    });
    expect(dsh.pid).toBe(pid);
    const [announcement] = readdirSync(inHome('belfry', 'hosts'));
    expect(readFileSync(inHome('belfry', 'hosts', announcement!), 'utf8')).toBe(`${dsh.url}\n`);

    const { findings } = await belfry.call('doctor', {});
    expect(findings.filter(({ id }) => id === 'bridge' || id === 'sandbox')).toMatchObject([
      { level: 'ok', message: { en: 'The bridge plugin is running.' } },
      { level: 'ok', message: { en: "DSH's sandbox runs commands." } },
    ]);
  });

  test("a pinned model is that conversation's alone, and the default is never written", async () => {
    const before = await dsh.defaultModel();
    const [pinned, other] = await Promise.all([
      belfry.run('Pinned. [[tool:glob {"pattern":"*"}]]', { model: PRO }),
      belfry.run('Not pinned.'),
    ]);
    const sent = model.requests.filter((each) => each.conversationId === pinned.conversationId);
    expect(sent).toMatchObject(Array(2).fill({ model: PRO.model, effort: PRO.effort }));
    expect([pinned.model, other.model?.model]).toEqual([PRO, before.value.model]);
    expect(await dsh.defaultModel()).toEqual(before);
  });

  test('a prompt that is handed over early is queued when it is due, and once', async () => {
    const conversationId = await newConversation(await belfry.engine.link.require(), dsh.workspace);
    const dueAt = Date.now() + 1000;
    const rule = { kind: 'once', at: toIso(dueAt) } as const;
    const tasks = await Promise.all([
      belfry.add('In a new one.', { rule }),
      belfry.add('In mine.', { rule, target: { kind: 'existing', conversationId } }),
    ]);
    for (const { id: taskId } of tasks) {
      const runs = async () => (await belfry.call('runs.list', { taskId })).items;
      await soon(runs).toMatchObject([{ state: 'done' }]);
      const events = await dsh.events((await runs())[0]!.conversationId!);
      const queued = events.filter(({ data }) => data?.inserted?.[0]?.source.rpcId);
      expect(queued.map(({ time }) => time >= dueAt)).toEqual([true]);
    }
    // Recovery finds a reminder by this.
    const mine = (await dsh.sessions()).find(({ sessionId }) => sessionId === conversationId);
    expect(mine.updatedAt).toBeGreaterThanOrEqual(dueAt);
  });

  test("a change of a waiting conversation's permission is seen", async () => {
    const host = await belfry.engine.link.require();
    const conversationId = await newConversation(host, dsh.workspace);
    const follower = await host.follow({ conversationId, requestId: '-', after: null }, () => {});
    onTestFinished(() => follower.close());
    await dsh.command(conversationId, '/permission workspace-write');
    await soon(() => follower.newPermission).toBe('workspace-write');
  });

  test('a reminder that was called off is not queued', async () => {
    const host = await belfry.engine.link.require();
    const sessionId = await newConversation(host, dsh.workspace);
    const remind = (requestId: string) => {
      const notBefore = toIso(Date.now() + HEAD_START_MS);
      return host.askBridge('remind', { sessionId, requestId, text: '.', zone: 'UTC', notBefore });
    };
    await host.askBridge('revoke', { requestId: 'called-off' });
    await expect(remind('called-off')).rejects.toThrow('called off');
    expect(await remind('wanted')).toBe(true);
    await soon(() => host.conversation(sessionId)).toMatchObject({ lastRequestId: 'wanted' });
  });

  test("the browser link selects its conversation and goes to DSH's page", async () => {
    const id = 'a "conversation" #1';
    await dsh.rpc('session/create', { cwd: dsh.workspace, sessionId: id });
    const { browserUrl } = await belfry.call('host.conversation', { id });
    const page = await (await fetch(browserUrl!)).text();

    const seen: string[] = [];
    runInNewContext(/<script>(.*)<\/script>/s.exec(page)![1]!, {
      location: { hash: new URL(browserUrl!).hash, replace: (to: string) => seen.push(to) },
      localStorage: { setItem: (key: string, value: string) => seen.push(key, value) },
    });
    expect(seen).toEqual(['dsh.sessions.current', JSON.stringify({ sessionId: id }), '/']);
  });

  test("it obeys Belfry's key and nothing on disk, and bad calls leave DSH running", async () => {
    const key = bridgeKey(dsh.home)!;
    const call = (name: string, input: unknown, as = key) =>
      post(JSON.stringify({ key: as, call: name, input }));
    const onDisk = readFileSync(inHome('belfry', 'keys', `${key.pid}`), 'utf8');
    expect((await call('abilities', {}, { ...key, secret: onDisk })).status).toBe(403);
    expect((await post('{"key":')).status).toBe(403);
    for (const [name, input, bridge] of [
      ['constructor', {}, 'unable'],
      ['pinModel', null, 'failed'],
      ['pinModel', { sessionId: 'none', ...PRO }, 'failed'],
      ['pinModel', { sessionId: 'none', ...PRO, provider: 'nobody' }, 'failed'],
      ['abilities', {}, 'done'],
    ] as const) {
      expect(await (await call(name, input)).json()).toMatchObject({ bridge });
    }
  });

  test('another version is replaced while DSH runs', async () => {
    const code = readFileSync(bridgeFile(dsh.home), 'utf8');
    writeFileSync(bridgeFile(dsh.home), code.replaceAll('trySandbox', 'olderCall'));
    await soon(abilities).toContain('olderCall');
    await belfry.engine.keepBridge(false);
    await soon(abilities).toContain('trySandbox');
    expect(readdirSync(inHome('belfry', 'hosts'))).toHaveLength(1);
  });

  test.each([
    ['is gone', () => rmSync(inHome('belfry'), { recursive: true })],
    ['is cut short', () => writeFileSync(bridgeFile(dsh.home), 'export function apply( {')],
    ['throws', () => writeFileSync(bridgeFile(dsh.home), 'export function apply() { throw 1; }')],
  ])('DSH boots and works if its code %s, and Belfry mends that', async (what, harm) => {
    await dsh.kill('SIGTERM');
    harm();
    await dsh.restart();
    await dsh.rpc('session/create', { cwd: dsh.workspace, sessionId: what });
    await dsh.type(what, `${release} ${what}?`);
    await model.waitForRequest(`${release} ${what}?`);
    expect((await fetch(`${dsh.url}/belfry/call`, { method: 'POST' })).status).toBe(405);

    await belfry.engine.keepBridge(false);
    await soon(() => abilities().catch(() => null)).toContain('pinModel');
  });

  test('removing it leaves nothing of Belfry in DSH, and the next start respects that', async () => {
    await belfry.call('host.setBridge', { installed: false });
    await belfry.engine.keepBridge(false);
    await soon(async () => (await post('{}')).status).toBe(405);
    expect(await abilities()).toBeNull();
    expect(readFileSync(inHome('cordis.patch.yml'), 'utf8')).toBe(USERS_PATCHES);
    expect(existsSync(inHome('belfry'))).toBe(false);
  });
});

test.each(['current', '0.1.0'] as const)(
  'the package that Belfry 0.1.0 installed in DSH %s gives way, with no restart',
  async (release) => {
    const dsh = await startRealHost({ model, release });
    onTestFinished(dsh.stop);
    const released = join(import.meta.dirname, 'fixtures', 'released-bridge');
    cpSync(released, join(dsh.home, 'belfry', 'bridge'), { recursive: true });
    const [program, ...args] = dshCommand(release);
    const add = ['plugin', '--profile', 'web', 'add', 'belfry-bridge@file:../../belfry/bridge'];
    const PATH = `${join(import.meta.dirname, '../../node_modules/.bin')}:${process.env.PATH}`;
    const env = {
      ...process.env,
      ...dshEnv({ model, home: dsh.home }),
      PATH,
      npm_config_offline: 'true',
    };
    await promisify(execFile)(program, [...args, ...add], { env });
    await dsh.restart();
    expect((await fetch(`${dsh.url}/belfry/open`)).ok).toBe(true);

    const belfry = await startLocalEngine(dsh);
    onTestFinished(belfry.stop);
    await belfry.engine.keepBridge(true);
    expect(await (await belfry.engine.link.require()).askBridge('abilities', {})).not.toBeNull();
    const manifest = readFileSync(join(dsh.home, 'profiles/web/package.json'), 'utf8');
    expect(manifest).not.toContain('belfry');
    expect(manifest).toContain('dsh-web-app');
    await dsh.restart();
    expect(await belfry.run('After.', { model: PRO })).toMatchObject({ state: 'done', model: PRO });
  },
);

test('`serve --no-bridge` leaves DSH alone, at that start and the next', async () => {
  const cli = createCli();
  onTestFinished(cli.close);
  for (const flags of [['--no-bridge'], []]) {
    const served = await cli.serve(...flags);
    expect(await served.call('host.integrations')).toMatchObject({ bridge: false });
    await served.kill('SIGTERM');
  }
});

test("DSH boots while Belfry is away, and gets Belfry's tools when it is back", async () => {
  const dsh = await startRealHost({ model });
  onTestFinished(dsh.stop);
  const { engine, stop } = await startLocalEngine(dsh, { env: { SHELL: '/bin/sh' } });
  onTestFinished(stop);
  const earlier = await startGateway(engine);
  expect(await engine.call('host.setTools', { installed: true })).toMatchObject({ tools: true });
  await earlier.close();
  await dsh.restart();
  await dsh.rpc('session/create', { cwd: dsh.workspace, sessionId: 'tools' });
  const toolsOffered = async () => {
    const prompt = `Which tools? ${model.requests.length}`;
    await dsh.type('tools', prompt);
    return (await model.waitForRequest(prompt)).tools;
  };
  expect(await toolsOffered()).not.toContain('mcp__belfry__automation_create');

  onTestFinished((await startGateway(engine)).close);
  await expect
    .poll(toolsOffered, { timeout: 45_000, interval: 500 })
    .toContain('mcp__belfry__automation_create');
});
