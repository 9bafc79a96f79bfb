// Who hears of what: requests, pauses, limits and reviews, by level and by task.
import { afterAll, beforeEach, expect, it } from 'vitest';
import { makeRepository } from '../rig/repository';
import { startWebhook } from '../rig/webhook';
import { bash, ESCALATE, tool } from './host-kit';
import { eventually, startOptionsKit } from './options-kit';

const kit = await startOptionsKit();
const webhook = await startWebhook();
afterAll(() => webhook.close());

const WEB = 'https://belfry.example.test';
await kit.engine.call('settings.update', { webUrl: WEB, failuresBeforePause: 1 });
const add = (name: string, more = {}) =>
  kit.engine.call('channels.save', {
    name,
    kind: 'json',
    url: `${webhook.origin}/${name}`,
    ...more,
  });
await add('phone', { level: 'problems', allTasks: true });
await add('log', { allTasks: true });
const team = await add('team');

const heard = (name: string) =>
  webhook.received
    .filter(({ url }) => url.pathname === `/${name}`)
    .map(({ body }) => JSON.parse(body));
const titles = (name: string) => heard(name).map(({ title }) => title);
const allSent = () =>
  eventually(async () =>
    (await kit.engine.call('channels.list', {})).map((it) => it.pending),
  ).toEqual([0, 0, 0]);
beforeEach(async () => {
  await allSent();
  webhook.received.length = 0;
});

it('tells of each request once, through a restart too, with a link to it', async () => {
  const question = { id: 'q', question: 'Which colour?', options: [{ label: 'Red' }] };
  const prompt = `${bash('touch note', ESCALATE)} ${tool('ask_user_question', { questions: [question] })}`;
  const id = await kit.start(await kit.add({ name: 'Painter', prompt }));
  await eventually(() => heard('phone')).toMatchObject([
    {
      event: 'run.needs-you',
      title: 'Painter · Needs you',
      text: expect.stringMatching(/bash[^]*touch note[^]*denied in about 30 minutes/),
      link: `${WEB}/#/inbox/${id}`,
    },
  ]);
  await allSent();
  await kit.restart();

  for (const answer of [{ kind: 'approve' }, { kind: 'deny' }] as const) {
    await eventually(async () => {
      const [request] = (await kit.get(id)).requests;
      return kit.engine.call('runs.answer', { id, request: request?.id ?? 'none', answer });
    }).toBeDefined();
    await eventually(() => heard('phone')[1]?.text).toMatch(/Which colour\?\n• Red/);
    await allSent();
  }
  await kit.ended(id);
  await allSent();
  expect(heard('log').map(({ event }) => event)).toEqual([
    'run.needs-you',
    'run.needs-you',
    'run.ended',
  ]);
  expect(heard('team')).toEqual([]);
});

it('keeps a plain result from a channel for problems, and a quiet task to those it names', async () => {
  await kit.run(await kit.add({ name: 'Digest' }));
  await kit.run(await kit.add({ name: 'Quiet', notify: 'never', channels: [team.id] }));
  await allSent();
  expect(['phone', 'log', 'team'].map(titles)).toEqual([[], ['Digest · Done'], ['Quiet · Done']]);
});

it('tells of a failure and of the pause that follows', async () => {
  await kit.run(await kit.add({ name: 'Flaky', channels: [team.id] }), '[[status:400]]');
  for (const name of ['phone', 'team']) {
    await eventually(() => heard(name)).toMatchObject([
      { title: 'Flaky · Failed' },
      {
        event: 'notice',
        title: expect.stringContaining('paused'),
        link: expect.stringContaining('task-paused'),
      },
    ]);
  }
});

it("tells of a day's limit", async () => {
  const task = await kit.add({ name: 'Greedy', tokensPerDay: 50 });
  await kit.run(task);
  await kit.run(task);
  await eventually(() => titles('phone')).toContainEqual(expect.stringMatching(/Greedy.*token/));
});

it('counts a waiting review as a request', async () => {
  const target = { kind: 'new', workspace: makeRepository(kit.folder(), { a: 'a' }) } as const;
  const task = await kit.add({ target, worktree: true, permission: 'workspace-write' });
  const run = await kit.run(task, bash('echo b > a'));
  await eventually(() => heard('phone')).toMatchObject([
    { text: expect.stringContaining('awaits your review'), link: `${WEB}/#/reviews/${run.id}` },
  ]);
});

it('tells the channels for all tasks that another one is failing', async () => {
  webhook.reply = ({ url }) => ({ status: url.pathname === '/team' ? 404 : 200 });
  await kit.run(await kit.add({ target: { kind: 'notification' }, channels: [team.id] }));
  await eventually(() => titles('phone')).toEqual(['Messages are not reaching “team”']);
  expect(heard('team')).toHaveLength(1);
});
