import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { startEngine } from '../../electron/engine/engine';
import type { KeySources } from '../../electron/engine/store/sealing/data-keys';
import { DAY } from '../../shared/time';
import { agentTask } from '../rig/drafts';
import { startRealHost, type RealHost } from '../rig/real-host';
import { startScriptedModel, type ScriptedModel } from '../rig/scripted-model';
import { makeUsersMachine } from '../rig/users-machine';
import { filesShowing, TEST_KEYS } from '../rig/secret-key';

let model: ScriptedModel;
let host: RealHost;

const token = () => new URL(host.loginUrl).searchParams.get('token')!;
const soon = <Value>(read: () => Value) => expect.poll(read, { timeout: 45_000 });

beforeAll(async () => {
  model = await startScriptedModel();
  host = await startRealHost({ model });
});

afterAll(async () => {
  await host.stop();
  await model.stop();
});

/** A DSH that wants a login, and a Belfry that can be started on the same data again and again. */
async function setUp() {
  const machine = makeUsersMachine(model);
  const launch = async (env: Record<string, string> = {}, keys: KeySources = TEST_KEYS) => {
    const engine = await startEngine({
      home: machine.belfryHome,
      keys,
      env: { ...machine.env, DSH_HOME: machine.dshHome, ...env },
    });
    onTestFinished(engine.stop);
    return { ...engine, noticeIds: () => engine.notices.all().map(({ id }) => id) };
  };
  onTestFinished(async () => {
    vi.useRealTimers();
    machine.remove();
  });
  return { machine, launch };
}

/** The token dies with DSH's process, and the cookie lives on. */
function spoilStoredToken(secrets: {
  get(key: string): string | undefined;
  set(key: string, value: string): void;
}) {
  secrets.set('host-logins', secrets.get('host-logins')!.replace(token(), 'dead'));
}

const daysLater = (days: number) =>
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + days * DAY, shouldAdvanceTime: true });

test('a pasted line logs in for good, and no file shows its secrets', async () => {
  const { machine, launch } = await setUp();
  const first = await launch();
  const connect = (address: string) =>
    first.call('host.connect', { address, requestId: address.slice(-9) });
  await expect(connect(host.url)).rejects.toThrow('asks for a login');
  await expect(connect(`${host.url}/?token=stale`)).rejects.toThrow('did not accept that token');
  const status = await connect(`dsh web: ${host.loginUrl}`);
  expect(status).toMatchObject({ state: 'connected', dialect: '0.2' });
  expect(Date.parse(status.loginExpiresAt!)).toBeGreaterThan(Date.now() + 29 * DAY);
  const cookie = first.link.cookie()!;
  await first.stop();

  expect(filesShowing(machine.belfryHome, token(), cookie.value)).toEqual([]);
  const { link } = await launch();
  await link.require();
  expect(link.cookie()).toEqual(cookie);
});

test('with no key a login serves from memory, and a stored one waits for its keychain', async () => {
  const { machine, launch } = await setUp();
  const keyless = await launch({}, {});
  await keyless.call('host.connect', { address: host.loginUrl });
  expect([keyless.link.status.state, keyless.noticeIds()]).toEqual(['connected', ['secrets:held']]);
  await keyless.stop();
  expect(filesShowing(machine.belfryHome, token())).toEqual([]);

  const keys = new Map<string, string>();
  let unlocked = Promise.resolve();
  const keychain: KeySources['keychain'] = async ({ id, key }) => {
    await unlocked;
    if (key) keys.set(id, key);
    return { state: 'open', key: keys.get(id) ?? null };
  };
  const first = await launch({}, { keychain });
  await first.call('host.connect', { address: host.loginUrl });
  await first.stop();

  let unlock!: () => void;
  unlocked = new Promise((resolve) => (unlock = resolve));
  const { link, noticeIds } = await launch({}, { keychain });
  await soon(() => link.status.state).toBe('login-needed');
  unlock();
  await soon(() => link.status.state).toBe('connected');
  expect(noticeIds()).toEqual([]);
});

test('near its end a login is renewed if the token still works, and otherwise the user is warned', async () => {
  const { launch } = await setUp();
  const first = await launch();
  await first.call('host.connect', { address: host.loginUrl });
  await first.stop();

  daysLater(27);
  const second = await launch();
  await soon(() => Date.parse(second.link.status.loginExpiresAt ?? '')).toBeGreaterThan(
    Date.now() + 29 * DAY,
  );
  expect(second.noticeIds()).toEqual([]);
  spoilStoredToken(second.secrets);
  await second.stop();

  daysLater(27);
  const third = await launch();
  await soon(third.noticeIds).toEqual(['login-ending']);
  await third.call('host.connect', { address: host.loginUrl });
  await soon(third.noticeIds).toEqual([]);
});

test('when the login has run out, runs wait, the user is told once, and no host is started', async () => {
  const { machine, launch } = await setUp();
  const { call, link, events, ledger, noticeIds } = await launch();
  await call('settings.update', { startHost: 'yes' });
  await call('host.connect', { address: host.loginUrl });
  const told: string[] = [];
  events.on('notice', ({ kind }) => told.push(kind));
  await host.forgetLogins();

  const { id } = await call('tasks.test', agentTask('Report', 'Hello', machine.workspace));
  await soon(() => link.status.state).toBe('login-needed');
  await expect(link.require()).rejects.toThrow('asks for a login');
  await expect(call('host.start', {})).rejects.toThrow('asks for a login');
  expect(ledger.runs.get(id)?.state).toBe('waiting');
  expect(told).toEqual(['login']);

  await call('host.connect', { address: host.loginUrl });
  await soon(() => ledger.runs.get(id)?.state).toBe('done');
  expect(noticeIds()).toEqual([]);
});

test('BELFRY_DSH_URL may hold the token', async () => {
  const { launch } = await setUp();
  const { link } = await launch({ BELFRY_DSH_URL: host.loginUrl });
  expect((await link.require()).origin).toBe(host.url);
});
