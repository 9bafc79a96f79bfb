import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { startLocalEngine, type LocalEngine } from '../../../../e2e/rig/local-engine';
import { filesShowing, SECRET_KEY, TEST_KEYS } from '../../../../e2e/rig/secret-key';
import { startWebhook } from '../../../../e2e/rig/webhook';
import { backUp } from '../backup/backup';
import { restore } from '../backup/restore';
import { openStores } from '../stores';
import { takeGivenKeys } from './given-keys';

const FIXTURE = join(import.meta.dirname, '../fixtures/0.1.0');
const OLD_CHANNEL = 'channel:5c30f947-fdfc-41cc-a8d7-acbbe45fc212';
const OTHER_KEY = 'a passphrase';
const NO_KEYS = {};
const keysOf = (key: string, old?: string) =>
  takeGivenKeys({ BELFRY_SECRET_KEY: key, BELFRY_OLD_SECRET_KEY: old });

let belfry: LocalEngine;
let webhook: Awaited<ReturnType<typeof startWebhook>>;
beforeEach(async () => {
  [belfry, webhook] = await Promise.all([startLocalEngine(), startWebhook()]);
});
afterEach(() => Promise.all([belfry.stop(), webhook.close()]));

const at = (name: string) => join(belfry.home, name);
const stored = () => readFileSync(at('secrets.json'), 'utf8');
const channel = (name = 'Team') =>
  ({ name, kind: 'json', url: `${webhook.origin}/hook-path`, secret: 'signing-key' }) as const;
const addChannel = (name?: string) => belfry.call('channels.save', channel(name));
const finding = async () =>
  (await belfry.call('doctor', {})).findings.find(({ id }) => id === 'secrets');
const told = () =>
  belfry.engine.notices.all().flatMap(({ id }) => (id.startsWith('secrets') ? [id] : []));
const saying = (words: string) => ({ en: expect.stringContaining(words) });
const layOutFixture = () => {
  rmSync(belfry.home, { recursive: true });
  cpSync(FIXTURE, belfry.home, { recursive: true });
};

test('a channel works after a restart, and no file shows its address or its key', async () => {
  const { id } = await belfry.call('channels.save', { ...channel(), requestId: 'r1' });
  await belfry.run('Tea.', { channels: [id] });
  await expect.poll(() => webhook.received).toHaveLength(1);
  expect(filesShowing(belfry.home, 'hook-path', 'signing-key', SECRET_KEY)).toEqual([]);

  const before = stored();
  await belfry.restart();
  await belfry.call('channels.test', { id });
  expect([webhook.received.length, stored()]).toEqual([2, before]);
  expect(await finding()).toMatchObject({ level: 'ok', message: saying('BELFRY_SECRET_KEY') });
});

test('a receipt answers a repeat, and what is stored of it confirms no guess', async () => {
  const request = { ...channel(), requestId: 'r1' };
  const first = await belfry.call('channels.save', request);
  const other = { ...request, secret: 'another' };
  await expect(belfry.call('channels.save', other)).rejects.toMatchObject({
    problem: { code: 'conflict' },
  });
  await belfry.restart();
  expect(await belfry.call('channels.save', other)).toEqual(first);
});

test('with no key, old secrets serve and new ones are refused; a key then seals every copy', async () => {
  const clear = readFileSync(join(FIXTURE, 'secrets.json'), 'utf8');
  await belfry.restart(() => {
    layOutFixture();
    cpSync(FIXTURE, at('before-restore-1'), { recursive: true });
    writeFileSync(at('secrets.json'), clear.replace('{"channel', '{"mcp-token":"dead","channel'));
    writeFileSync(at('secrets.json.damaged-1'), clear.slice(0, -9) + 'fixture-key');
    for (const name of ['secrets.json.edited-1', 'secrets.copy.json.writing'])
      writeFileSync(at(name), clear);
  }, NO_KEYS);
  await expect.poll(told).toEqual(['secrets:clear']);
  expect(belfry.engine.secrets.get(OLD_CHANNEL)).toContain('fixture-key');
  expect(stored()).not.toContain('mcp-token');
  await expect(addChannel('New')).rejects.toThrow('BELFRY_SECRET_KEY');
  expect(belfry.engine.settings.current.channels).toHaveLength(1);
  expect(await finding()).toMatchObject({ level: 'warning', advice: saying('No system keychain') });

  await belfry.restart(undefined, TEST_KEYS);
  expect(filesShowing(belfry.home, 'fixture-key', '127.0.0.1:0/team')).toEqual([]);
  expect(belfry.engine.secrets.get(OLD_CHANNEL)).toContain('fixture-key');
  await expect.poll(told).toEqual([]);
  const kept = openStores(at('before-restore-1'), TEST_KEYS);
  expect(kept.secrets.get(OLD_CHANNEL)).toContain('fixture-key');
  kept.close();
});

test.each([
  ['no key', NO_KEYS, 'sealed with a key of yours'],
  ['a wrong key', keysOf(OTHER_KEY), 'another key'],
])('with %s nothing is lost, and a send waits for the right one', async (_, keys, why) => {
  const { id } = await addChannel();
  const before = stored();
  await belfry.restart(undefined, keys);
  const run = await belfry.run('Tea.', { channels: [id] });
  await expect(belfry.call('channels.test', { id })).rejects.toThrow(why);
  const { secret, ...newAddress } = channel();
  await expect(belfry.call('channels.save', { id, ...newAddress })).rejects.toThrow(why);
  await belfry.call('channels.save', { id, name: 'Renamed', kind: 'json' });
  await belfry.engine.secrets.revise('login', () => 'held');
  expect(belfry.engine.secrets.get('login')).toBe('held');
  expect([told(), stored()]).toEqual([['secrets:locked'], before]);
  expect(await finding()).toMatchObject({ level: 'error', advice: saying(why) });
  const sends = async () => (await belfry.call('runs.get', { id: run.id })).sends;
  expect(await sends()).toMatchObject([{ state: 'pending', attempts: 0 }]);

  await belfry.restart(undefined, TEST_KEYS);
  await expect.poll(sends).toMatchObject([{ state: 'sent' }]);
  expect(told()).toEqual([]);
});

test('what was sealed under two keys ends up under the new one alone', async () => {
  const first = await addChannel();
  await belfry.restart(undefined, keysOf(OTHER_KEY));
  const second = await addChannel('Second');
  await belfry.restart(undefined, keysOf(OTHER_KEY, SECRET_KEY));
  await belfry.restart(undefined, keysOf(OTHER_KEY));
  for (const { id } of [first, second]) await belfry.call('channels.test', { id });
  await belfry.restart(undefined, TEST_KEYS);
  await expect(belfry.call('channels.test', { id: first.id })).rejects.toThrow('another key');
});

test('once the key is lost, a channel can be given its address again', async () => {
  const { id } = await addChannel();
  await belfry.restart(undefined, keysOf(OTHER_KEY));
  await belfry.call('channels.save', { id, ...channel() });
  await belfry.call('channels.test', { id });
  expect([told(), webhook.received.length]).toEqual([[], 1]);
});

test('a key that could be guessed seals nothing', async () => {
  await belfry.restart(undefined, keysOf('hunter2'));
  await expect(addChannel()).rejects.toThrow('at least 12 characters');
  expect(await finding()).toMatchObject({ level: 'warning' });
  expect(readdirSync(belfry.home)).not.toContain('secrets.json');
});

test('a changed character in the file is damage, which its copy mends', async () => {
  const { id } = await addChannel();
  await belfry.restart(() =>
    writeFileSync(at('secrets.json'), stored().replace('"data":"', '"data":"A')),
  );
  await belfry.call('channels.test', { id });
  expect(webhook.received).toHaveLength(1);
});

test('a backup of an old folder is sealed, and a restore says when it cannot open that', async () => {
  await belfry.engine.stop();
  layOutFixture();
  const [file, elsewhere] = [at('backup.tar.gz'), at('elsewhere')];
  expect(await backUp(belfry.home, file, NO_KEYS)).toMatchObject({ secrets: 'clear' });
  expect(await restore(elsewhere, file, TEST_KEYS)).toMatchObject({ warning: null });
  expect(await backUp(belfry.home, file, TEST_KEYS)).toMatchObject({ secrets: 'key' });
  expect(await restore(elsewhere, file, NO_KEYS)).toMatchObject({
    warning: saying('BELFRY_SECRET_KEY'),
  });
  expect(filesShowing(elsewhere, 'fixture-key')).toEqual([]);
  const restored = openStores(elsewhere, TEST_KEYS);
  expect(restored.secrets.get(OLD_CHANNEL)).toContain('fixture-key');
  restored.close();
});

test.each([
  ['belfry-secret-key', Buffer.from(`${SECRET_KEY}\n`)],
  ['BELFRY_SECRET_KEY', Buffer.from(`\uFEFF${SECRET_KEY}\r\n`)],
])('the credential %s opens what the variable sealed', async (name, content) => {
  const { id } = await addChannel();
  mkdirSync(at('credentials'));
  writeFileSync(at(`credentials/${name}`), content);
  const env = { CREDENTIALS_DIRECTORY: at('credentials'), BELFRY_SECRET_KEY: ' ', PATH: '/bin' };
  await belfry.restart(undefined, takeGivenKeys(env));
  await belfry.call('channels.test', { id });
  expect(await finding()).toMatchObject({ level: 'ok', message: saying('systemd credential') });
  expect(env).toEqual({ PATH: '/bin' });
});
