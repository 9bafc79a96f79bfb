// From a run's end to a pull request, on a real DSH and a real Gitea.
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { startGateway } from '../../electron/http/gateway';
import type { InputOf } from '../../shared/commands';
import { createCli } from '../rig/cli';
import { startGitea } from '../rig/gitea';
import { gitIn, makeRepository } from '../rig/repository';
import { startWebhook } from '../rig/webhook';
import { bash } from './host-kit';
import { eventually, startOptionsKit } from './options-kit';

const [kit, gitea, chat] = await Promise.all([startOptionsKit(), startGitea(), startWebhook()]);
await kit.useBridge();
afterAll(() => Promise.all([gitea.stop(), chat.close()]));

const write = (words: string) => `${bash(`echo ${words} > a.txt`)} [[say:Now ${words}.]]`;

async function project(draft: Partial<InputOf<'tasks.create'>>) {
  const source = makeRepository(kit.folder(), { 'a.txt': 'old\n' });
  const server = await gitea.publish(source);
  const id = await kit.add({
    prompt: write('good'),
    target: { kind: 'new', workspace: source },
    permission: 'workspace-write',
    worktree: true,
    verify: { command: 'grep good a.txt', fixes: 0 },
    ...draft,
  });
  const heads = () => gitIn(source, 'ls-remote', '--heads', server.url).trim().split('\n');
  return { id, source, server, heads };
}

async function landed({ id }: { id: string }, state = 'done') {
  await kit.ended(id);
  await eventually(async () => (await kit.get(id)).landing).toMatchObject({ state });
  return (await kit.get(id)).landing!;
}

test('verified work is pushed, a channel gets the link, and a good reply joins the request', async () => {
  const channel = await kit.engine.call('channels.save', {
    name: 'Chat',
    kind: 'json',
    url: chat.origin,
  });
  const { id, source, server, heads } = await project({
    land: 'pull-request',
    channels: [channel.id],
  });
  const [main] = heads();
  const run = await kit.run(id);
  const first = await landed(run);
  await eventually(() => chat.received.at(-1)?.body).toContain(`${server.path}/compare/main...`);
  expect(JSON.stringify(await kit.get(run.id))).not.toContain('a-test-password');
  await gitea.submitForm(first.url!);
  const [request] = await server.pulls();
  expect(request).toMatchObject({ body: 'Now good.', head: { sha: first.pushed!.commit } });

  const reply = (words: string) =>
    kit.engine.call('runs.reply', { id: run.id, text: write(words) });
  expect(await kit.ended((await reply('bad')).id)).toMatchObject({ reason: 'verify-failed' });
  expect(heads()).toEqual([`${first.pushed!.commit}\trefs/heads/${first.branch}`, main]);

  const second = await landed(await reply('very good'));
  expect(second).toMatchObject({ branch: first.branch, opened: true, url: request.html_url });
  expect(heads()).toEqual([`${second.pushed!.commit}\trefs/heads/${first.branch}`, main]);
  expect(gitIn(source, 'show', `${first.branch}:a.txt`)).toBe('very good\n');
  expect(gitIn(source, 'status', '--short')).toBe('');
});

test('work that fails its verification waits, until the user sends it, with a double click', async () => {
  const { id, heads } = await project({ land: 'pull-request' });
  const run = await kit.run(id, write('bad'));
  expect(run).toMatchObject({ state: 'failed', review: { state: 'pending' }, landing: null });
  const send = (name: string) => kit.engine.call('review.pr', { id: run.id, name });
  await expect(send('main')).rejects.toMatchObject({ problem: { field: 'name' } });
  expect(heads()).toHaveLength(1);

  for (const sent of await Promise.all([send('修复/a'), send('修复/a')]))
    expect(sent.landing).toMatchObject({ state: 'done', branch: '修复/a', opened: false });
  expect(heads()).toHaveLength(2);
});

test('belfry review pr pushes the branch and prints the link', async () => {
  const [gateway, cli] = [await startGateway(kit.engine), createCli({ home: kit.home })];
  onTestFinished(async () => void (await Promise.all([gateway.close(), cli.close()])));
  const { id, server, heads } = await project({});
  const run = await kit.run(id);
  const typed = await cli.run(['review', 'pr', run.id, '--name', 'mended']);
  expect(typed).toMatchObject({ code: 0, stderr: '' });
  expect(typed.stdout).toContain(`${server.path}/compare/main...mended`);
  expect(heads()).toContainEqual(expect.stringContaining('refs/heads/mended'));
});

test('a task that makes a branch pushes nothing', async () => {
  const { id, source, heads } = await project({ land: 'branch' });
  const { branch, pushed } = await landed(await kit.run(id));
  expect(gitIn(source, 'show', `${branch}:a.txt`)).toBe('good\n');
  expect([pushed, heads().length]).toEqual([null, 1]);
});

test('a push that fails is told, outlasts a restart, and can be sent at once', async () => {
  const { id, source, server, heads } = await project({ land: 'pull-request' });
  gitIn(source, 'remote', 'set-url', 'origin', server.url.replace('a-test-password', 'an-old-one'));
  const run = await kit.run(id);
  const { problem } = await landed(run, 'retrying');
  expect(problem?.en).toContain('Authentication failed');
  expect(problem?.en).not.toContain('an-old-one');
  const told = async () =>
    (await kit.engine.call('overview', {})).notices.filter(({ runId }) => runId === run.id);
  await kit.restart();
  expect(await told()).toMatchObject([{ kind: 'not-landed' }]);

  gitIn(source, 'remote', 'set-url', 'origin', server.url);
  expect((await kit.engine.call('review.pr', { id: run.id })).landing?.state).toBe('done');
  expect([await told(), heads().length]).toEqual([[], 2]);
});
