// Order, pace, and what becomes of messages when a channel fails and is changed.
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, it } from 'vitest';
import type { ChannelKind } from '../../shared/channel';
import { startLocalEngine, type LocalEngine } from '../rig/local-engine';
import { startWebhook } from '../rig/webhook';
import { eventually } from './options-kit';

const OK = { body: { errcode: 0 } };
let local: LocalEngine;
let webhook: Awaited<ReturnType<typeof startWebhook>>;
beforeEach(async () => {
  [local, webhook] = await Promise.all([startLocalEngine(), startWebhook()]);
  webhook.reply = () => OK;
  await local.call('settings.update', { language: 'en' });
});
afterEach(() => Promise.all([local.stop(), webhook.close()]));

const add = (kind: ChannelKind) =>
  local.call('channels.save', { name: 'Team', kind, url: `${webhook.origin}/old`, allTasks: true });
const sendsOf = async ({ id }: { id: string }) => (await local.call('runs.get', { id })).sends;
const status = async () => (await local.call('channels.list', {}))[0];
const notices = () => local.engine.notices.all().filter(({ kind }) => kind === 'send-failed');

it('goes on after a restart with the part that failed', async () => {
  await add('wecom');
  const taken: string[] = [];
  let room = 1;
  webhook.reply = ({ body }) =>
    taken.length < room ? (taken.push(/\d\/\d/.exec(body)![0]), OK) : { status: 503 };
  const run = await local.run('字字字字。'.repeat(700));
  await eventually(() => sendsOf(run)).toMatchObject([{ state: 'pending', attempts: 1 }]);
  await local.restart(() => (room = 9));
  await eventually(() => sendsOf(run)).toMatchObject([{ state: 'sent' }]);
  expect(taken).toEqual(['1/3', '2/3', '3/3']);
});

it("holds back what would pass DingTalk's limit, through a restart too", async () => {
  const { id } = await add('dingtalk');
  await local.call('channels.test', { id });
  await Promise.all(Array.from({ length: 22 }, () => local.start('Tea.')));
  await eventually(status).toMatchObject({ pending: 5, failure: null });
  await local.restart();
  await expect(local.call('channels.test', { id })).rejects.toThrow('Try again in');
  expect(webhook.received).toHaveLength(18);
});

it('paces two channels on one bot together, and another bot apart', async () => {
  for (const [name, path] of Object.entries({ One: '/bot', Two: '/bot', Three: '/other' })) {
    const url = webhook.origin + path;
    await local.call('channels.save', { name, kind: 'dingtalk', url, allTasks: true });
  }
  await Promise.all(Array.from({ length: 12 }, () => local.run('Tea.')));
  const pending = async () =>
    (await local.call('channels.list', {})).reduce((sum, each) => sum + each.pending, 0);
  await eventually(pending).toBe(6);
  const sentTo = (path: string) => webhook.received.filter(({ url }) => url.pathname === path);
  expect([sentTo('/bot').length, sentTo('/other').length]).toEqual([18, 12]);
});

it('keeps a failure through a new name, and sends at once to a new address', async () => {
  const channel = await add('json');
  webhook.reply = ({ url }) => (url.pathname === '/old' ? { status: 404 } : {});
  const run = await local.run('Tea.');
  await eventually(() => sendsOf(run)).toMatchObject([{ state: 'failed' }]);

  await local.call('channels.save', { ...channel, name: 'Crew' });
  await local.call('channels.save', { ...channel, name: 'Band', url: `${webhook.origin}/old` });
  expect(await status()).toMatchObject({
    failure: { problem: { en: expect.stringContaining('404') } },
  });
  expect([notices().length, webhook.received.length]).toEqual([1, 1]);

  await local.call('channels.save', { ...channel, url: `${webhook.origin}/new` });
  await eventually(() => sendsOf(run)).toMatchObject([{ state: 'sent', error: null }]);
  expect([(await status())?.failure, notices()]).toEqual([null, []]);
});

it('does not wait for an old address that hangs, or that has asked for a rest', async () => {
  const channel = await add('json');
  const rest = { status: 429, headers: { 'retry-after': '3000' } };
  webhook.reply = ({ url }) =>
    ({ '/old': new Promise<never>(() => {}), '/busy': rest })[url.pathname] ?? {};
  const runs = [await local.run('One.'), await local.run('Two.')];
  await eventually(() => webhook.received).toHaveLength(1);
  await local.call('channels.save', { ...channel, url: `${webhook.origin}/busy` });
  await eventually(notices).toMatchObject([{ body: { en: expect.stringContaining('429') } }]);
  await local.call('channels.save', { ...channel, url: `${webhook.origin}/new` });
  for (const run of runs) await eventually(() => sendsOf(run)).toMatchObject([{ state: 'sent' }]);
  expect(webhook.received.map(({ url }) => url.pathname)).toEqual([
    '/old',
    '/busy',
    '/new',
    '/new',
  ]);
});

it('sends what was given up after a test that works', async () => {
  const { id } = await add('json');
  webhook.reply = () => ({ status: 403 });
  const run = await local.run('Tea.');
  await eventually(() => sendsOf(run)).toMatchObject([{ state: 'failed' }]);
  webhook.reply = () => ({});
  await local.call('channels.test', { id });
  await eventually(() => sendsOf(run)).toMatchObject([{ state: 'sent' }]);
});

it('settles what was pending when the channel is removed', async () => {
  const { id } = await add('json');
  webhook.reply = () => new Promise(() => {});
  const runs = [await local.run('One.'), await local.run('Two.')];
  await eventually(() => webhook.received).toHaveLength(1);
  await local.call('channels.remove', { id });
  const settled = [{ state: 'failed', error: 'The channel was removed.' }];
  expect(await Promise.all(runs.map(sendsOf))).toMatchObject([settled, settled]);
  await eventually(() => local.engine.jobs.lanes.isBusy(id)).toBe(false);
  expect([webhook.received.length, notices()]).toEqual([1, []]);
});

it('sends to a channel as version 0.1.0 stored it', async () => {
  const channel = { id: 'c1', name: 'Team', kind: 'dingtalk' };
  const endpoint = JSON.stringify({ url: `${webhook.origin}/robot`, secret: 'the-key' });
  const files = {
    settings: { channels: [channel] },
    secrets: { secrets: { 'channel:c1': endpoint } },
  };
  await local.restart(() => {
    for (const [name, fields] of Object.entries(files)) {
      rmSync(join(local.home, `${name}.copy.json`), { force: true });
      writeFileSync(join(local.home, `${name}.json`), JSON.stringify({ version: 1, ...fields }));
    }
  });
  expect(await status()).toMatchObject({ ...channel, level: 'all', allTasks: false });
  const run = await local.run('Tea.', { channels: ['c1'] });
  await eventually(() => sendsOf(run)).toMatchObject([{ state: 'sent' }]);
  expect(webhook.received[0]?.url.searchParams.has('sign')).toBe(true);
});
