// `belfry serve` on a real gnome-keyring. One story: each test goes on from the last.
import { cpSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { createCli, type Cli, type Served } from '../rig/cli';
import { startKeyringBus, type Keyring } from '../rig/keyring';
import { REMINDER } from '../rig/local-engine';
import { filesShowing, SECRET_KEY } from '../rig/secret-key';
import { startWebhook } from '../rig/webhook';

const FIXTURE = join(import.meta.dirname, '../../electron/engine/store/fixtures/0.1.0');
let keyring: Keyring;
let webhook: Awaited<ReturnType<typeof startWebhook>>;
let cli: Cli;
let served: Served;
let taskId: string;

beforeAll(async () => {
  [keyring, webhook] = await Promise.all([startKeyringBus(), startWebhook()]);
  cli = createCli({ env: keyring.env });
  served = await cli.serve();
});
afterAll(async () => {
  await cli.close();
  await Promise.all([keyring.stop(), webhook.close()]);
});

const soon = <Value>(read: () => Value) => expect.poll(read, { timeout: 45_000 });
const stored = () => readFileSync(join(cli.home, 'secrets.json'), 'utf8');
const addChannel = (name: string) =>
  cli.run(['channels', 'add', name, '--kind=json', `--url=${webhook.origin}/hook-path`]);
const diagnosis = async (of = served) => {
  const { findings } = await of.call('doctor');
  const { level, message, advice } = findings.find(({ id }: { id: string }) => id === 'secrets');
  return `${level}: ${message.en} ${advice?.en ?? ''}`;
};
/** Another Belfry, for one test. */
const another = (env: Record<string, string>, home?: string) => {
  const other = createCli({ env: { ...keyring.env, ...env }, home });
  onTestFinished(() => other.close());
  return other;
};

test('with no keychain a channel is refused, and once there is one it is sealed', async () => {
  expect(await diagnosis()).toMatch(/^ok: No secret is stored.*No system keychain/);
  expect(await addChannel('Team')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('BELFRY_SECRET_KEY'),
  });

  await keyring.start();
  expect(await diagnosis()).toMatch(/^ok: .*the system's keychain/);
  expect(await keyring.keys()).toEqual([]);
  for (const name of ['Team', 'Second']) expect(await addChannel(name)).toMatchObject({ code: 0 });
  const keys = await keyring.keys();
  expect(keys).toHaveLength(1);
  expect(filesShowing(cli.home, 'hook-path', ...keys)).toEqual([]);
  const [{ id }] = await cli.json('channels');
  taskId = (await served.call('tasks.create', { ...REMINDER, channels: [id] })).id;
});

test.each([
  ['not up yet', () => keyring.quit(), 'No system keychain'],
  ['locked', () => keyring.start('locked'), 'is locked'],
  ['silent', () => keyring.signal('SIGSTOP'), 'keychain'],
])('while it is %s runs go on, and sends wait until it opens', async (_, spoil, why) => {
  const [before, sent] = [stored(), webhook.received.length];
  await served.kill('SIGTERM');
  await spoil();
  served = await cli.serve();
  const { id } = await served.call('tasks.run', { id: taskId });
  const run = () => served.call('runs.get', { id });
  await soon(run).toMatchObject({ state: 'done', sends: [{ state: 'pending', attempts: 0 }] });
  expect(await diagnosis()).toMatch(new RegExp(`^error: Belfry cannot open.*${why}`));

  await keyring.start();
  await soon(run).toMatchObject({ sends: [{ state: 'sent', attempts: 1 }] });
  expect([stored(), webhook.received.length]).toEqual([before, sent + 1]);
  expect(await cli.json('notices')).toEqual([]);
});

test('a folder that has moved opens, and an old one is sealed beside it', async () => {
  await served.kill('SIGTERM');
  const [moved, old] = [join(cli.folder, '新 家'), another({})];
  renameSync(cli.home, moved);
  const there = another({}, moved);
  const engine = await there.serve();
  await there.json('channels', 'test', 'Team');
  await engine.kill('SIGTERM');
  renameSync(moved, cli.home);

  cpSync(FIXTURE, old.home, { recursive: true });
  expect(filesShowing(old.home, 'fixture-key')).toHaveLength(2);
  await old.serve();
  await soon(() => filesShowing(old.home, 'fixture-key')).toEqual([]);
  expect(await keyring.keys()).toHaveLength(2);
});

test('a backup that was given a key moves into the keychain of another machine', async () => {
  const theirs = await startKeyringBus();
  onTestFinished(theirs.stop);
  await theirs.start();
  const [file, there] = [join(cli.folder, 'backup.tar.gz'), another(theirs.env)];

  expect(await cli.json('backup', file)).toMatchObject({ secrets: 'keychain' });
  expect((await there.run(['restore', file])).stdout).toContain('another computer');

  const withKey = await cli.run(['backup', file], { env: { BELFRY_SECRET_KEY: SECRET_KEY } });
  expect(withKey.stdout).toContain('open with the BELFRY_SECRET_KEY');
  await there.run(['restore', file], { env: { BELFRY_OLD_SECRET_KEY: SECRET_KEY } });
  await there.serve();
  await there.json('channels', 'test', 'Team');
  expect(await theirs.keys()).toHaveLength(1);
  expect(filesShowing(there.home, 'hook-path')).toEqual([]);
});

test('after one start with both, the folder opens with either the key or the keychain', async () => {
  const withKey = another({ BELFRY_SECRET_KEY: SECRET_KEY }, cli.home);
  for (const [belfry, next, source] of [
    [withKey, () => keyring.quit(), 'BELFRY_SECRET_KEY'],
    [withKey, () => keyring.start(), 'BELFRY_SECRET_KEY'],
    [cli, () => {}, 'keychain'],
  ] as const) {
    const engine = await belfry.serve();
    await belfry.json('channels', 'test', 'Team');
    expect(await diagnosis(engine)).toMatch(new RegExp(`^ok: .*${source}`));
    await engine.kill('SIGTERM');
    await next();
  }
});
