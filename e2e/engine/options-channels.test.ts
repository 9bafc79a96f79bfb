import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeEach, expect, it } from 'vitest';
import { NOTHING_TO_DO_EXIT_CODE } from '../../shared/check';
import type { Run } from '../../shared/run';
import { startWebhook } from '../rig/webhook';
import { eventually, startOptionsKit } from './options-kit';

const kit = await startOptionsKit();
const webhook = await startWebhook();
afterAll(() => webhook.close());
beforeEach(() => {
  webhook.received.length = 0;
  webhook.reply = () => ({ body: { errcode: 0, errmsg: 'ok' } });
});

const url = `${webhook.origin}/robot/send?access_token=the-token`;
const addChannel = async (name: string, kind: 'dingtalk' | 'json' = 'dingtalk') =>
  (await kit.engine.call('channels.save', { name, kind, url: ` ${url}\n`, secret: 'the-key' })).id;
const sendsOf = async (run: Run) => (await kit.get(run.id)).sends;
const bodies = () => webhook.received.map(({ body }) => JSON.parse(body));

it('saves, tests, edits and removes a channel, and keeps its secrets apart', async () => {
  const { engine } = kit;
  const id = await addChannel('Team');
  await engine.call('channels.save', { id, name: '团队', kind: 'dingtalk' });
  await engine.call('channels.test', { id });
  const query = Object.fromEntries(webhook.received[0]!.url.searchParams);
  expect(query).toMatchObject({ access_token: 'the-token', sign: expect.any(String) });
  expect(readFileSync(join(kit.home, 'settings.json'), 'utf8')).not.toMatch(/the-token|the-key/);

  webhook.reply = () => ({ body: { errcode: 310000, errmsg: 'sign not match' } });
  await expect(engine.call('channels.test', { id })).rejects.toThrow('310000 sign not match');

  for (const [input, field] of [
    [{ name: '团队', kind: 'json', url }, 'name'],
    [{ name: 'New', kind: 'json' }, 'url'],
    [{ name: 'New', kind: 'json', url: 'hooks.example/the-token' }, 'url'],
    [{ name: 'New', kind: 'ntfy', url: webhook.origin }, 'url'],
    [{ name: 'New', kind: 'ntfy', url, secret: 'two\nlines' }, 'secret'],
    [{ id, name: '团队', kind: 'slack' }, 'url'],
  ] as const) {
    expect(await engine.execute('channels.save', input)).toMatchObject({ problem: { field } });
  }

  const task = await kit.add({ channels: [id] });
  await engine.call('channels.remove', { id });
  expect(engine.tasks.get(task)?.channels).toEqual([]);
  expect(engine.settings.current.channels).toEqual([]);
  expect(readFileSync(join(kit.home, 'secrets.json'), 'utf8')).not.toContain('the-token');
});

it('sends answers and failures, and nothing for a silent or idle run', async () => {
  const channels = [await addChannel('Hook', 'json')];
  const task = await kit.add({ name: '晨报', channels, onlyIfNews: true });
  const quiet = [await kit.run(task, '[[say:NOTHING_TO_REPORT]]')];
  const check = { command: `exit ${NOTHING_TO_DO_EXIT_CODE}` };
  quiet.push(await kit.run(await kit.add({ channels, check })));
  const done = await kit.run(task, '[[say:Three commits.]]');
  const failed = await kit.run(task, '[[status:400]]');

  await eventually(() => sendsOf(failed)).toMatchObject([{ state: 'sent', attempts: 1 }]);
  expect(await Promise.all(quiet.map(sendsOf))).toEqual([[], []]);
  expect(bodies()).toMatchObject([
    {
      title: '晨报 · Done',
      text: 'Three commits.',
      run: { id: done.id, answer: 'Three commits.' },
    },
    { text: expect.stringContaining('The model service failed'), run: { reason: 'model-error' } },
  ]);
});

it('tries again after a restart, without touching the state of the run', async () => {
  const task = await kit.add({ channels: [await addChannel('Flaky')] });
  const accept = webhook.reply;
  webhook.reply = () => ({ body: { errcode: -1, errmsg: 'busy' } });
  const run = await kit.run(task);
  const waiting = { state: 'pending', error: expect.stringContaining('busy') };
  await eventually(() => sendsOf(run)).toMatchObject([waiting]);

  await kit.restart();
  webhook.reply = accept;
  await eventually(() => sendsOf(run)).toMatchObject([{ state: 'sent', error: null }]);
  expect(new Set(bodies().map((body) => body.msgUuid))).toEqual(new Set([run.id]));
  expect((await kit.get(run.id)).state).toBe('done');
});

it('says once that it gave up, while other channels go on', async () => {
  const channels = [await addChannel('Broken'), await addChannel('Sound', 'json')];
  const task = await kit.add({ channels, target: { kind: 'notification' } });
  webhook.reply = () => ({ body: { errcode: 310000, errmsg: 'sign not match' } });
  const runs = [await kit.run(task), await kit.run(task)];
  await eventually(() => sendsOf(runs[1]!)).toMatchObject([
    { channelName: 'Broken', state: 'failed', attempts: 1 },
    { channelName: 'Sound', state: 'sent' },
  ]);
  const notices = () => kit.engine.notices.all().filter(({ kind }) => kind === 'send-failed');
  expect(notices()).toMatchObject([{ title: { en: expect.stringContaining('Broken') } }]);

  webhook.reply = () => ({ body: { errcode: 0 } });
  await kit.run(task);
  await eventually(notices).toEqual([]);
});
