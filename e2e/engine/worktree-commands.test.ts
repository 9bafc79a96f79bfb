// Worktree tasks and their reviews as a user has them: the built command, real DSH, real git.
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, expect, test, vi } from 'vitest';
import { createCli } from '../rig/cli';
import { startGitea } from '../rig/gitea';
import { makeScratch, startRealHost } from '../rig/real-host';
import { contentsOf, gitIn, makeRepository, writeFiles } from '../rig/repository';
import { startScriptedModel } from '../rig/scripted-model';
import { bash } from './host-kit';
import { eventually } from './options-kit';

vi.setConfig({ testTimeout: 120_000 });

const root = makeScratch('belfry-copies-');
const model = await startScriptedModel();
const [host, gitea] = await Promise.all([startRealHost({ model }), startGitea()]);
const cli = createCli({ home: join(root, 'data'), host, env: { HOME: root, SHELL: '/bin/sh' } });
const served = await cli.serve();
afterAll(async () => {
  await cli.close();
  await Promise.all([host.stop(), model.stop(), gitea.stop()]);
  rmSync(root, { recursive: true });
});

const FILES = { 'a.txt': 'a\n', '.gitignore': '.env\n*.local\nout/\n' };
const IN_COPY = ['--worktree', '--permission', 'workspace-write'];
const repository = (more = {}) => makeRepository(host.makeFolder(), { ...FILES, ...more });
const printed = () => (model.requests.at(-1)!.messages.at(-1) as { content: string }).content;
const review = (...args: string[]) => cli.run(['review', ...args]);

let tasks = 0;
async function run(workspace: string, command: string, flags = IN_COPY) {
  const task = ['--name', `Task ${++tasks}`, '--when', 'every 1000h', '--workspace', workspace];
  const { id } = await cli.json('add', ...task, '--prompt', bash(command), ...flags);
  return JSON.parse((await cli.run(['run', id, '--wait', '--json'])).stdout);
}

test('accepts by the start of the hash, and by no other', async () => {
  const source = repository();
  const {
    id,
    review: { patchHash },
  } = await run(source, 'echo A > a.txt && git commit -am Shout');
  const { stdout } = await review('diff', id);
  for (const part of ['+A', ' Shout', `review accept ${id} ${patchHash}`])
    expect(stdout).toContain(part);

  const other = `${patchHash[0] === '0' ? '1' : '0'}${patchHash.slice(1, 7)}`;
  expect((await review('accept', id, other)).stderr).toContain('the ones that you reviewed');
  expect(contentsOf(source)).toEqual(FILES);
  expect((await review('accept', id, patchHash.slice(0, 7).toUpperCase())).code).toBe(0);
  expect(contentsOf(source)).toEqual({ ...FILES, 'a.txt': 'A\n' });
});

test('outlasts a git gc after its start has left every branch, and leaves no ref behind', async () => {
  const source = repository();
  for (const branch of ['spare', 'draft']) {
    gitIn(source, 'checkout', '-b', branch, 'main');
    writeFiles(source, { 'b.txt': `${branch}\n` });
    gitIn(source, 'add', 'b.txt');
    gitIn(source, 'commit', `--message=${branch}`);
  }
  writeFiles(source, { 'c.txt': 'staged\n' });
  gitIn(source, 'add', 'c.txt');
  const { id } = await run(source, 'echo A > a.txt && git commit -m Shout a.txt');
  await eventually(async () => (await cli.json('record', id)).review.packed).toBe(true);
  gitIn(source, 'checkout', '--force', 'main');
  gitIn(source, 'branch', '-D', 'draft', 'spare');
  gitIn(source, 'reflog', 'expire', '--expire=now', '--all');
  gitIn(source, 'gc', '--prune=now');

  const { review: kept } = await cli.json('review', 'keep', id);
  const files = { ...FILES, 'a.txt': 'A\n', 'b.txt': 'draft\n', 'c.txt': 'staged\n' };
  expect(contentsOf(kept.path)).toEqual(files);
  expect(gitIn(kept.path, 'log', '--all', '--topo-order', '-2', '--format=%s')).toBe(
    'Shout\ndraft\n',
  );
  expect((await review('diff', id)).stdout).toContain('Shout');
  await cli.json('review', 'accept', id);
  expect(contentsOf(source)).toEqual({ ...FILES, 'a.txt': 'A\n' });
  await eventually(() => gitIn(source, 'for-each-ref', '--format=%(refname)')).toBe(
    'refs/heads/main\n',
  );
});

test('brings in what .worktreeinclude and --copy name, and keeps it off the branch', async () => {
  const source = repository({ '.worktreeinclude': '\uFEFF# Secrets\r\n.env\r\nout/key\r\n' });
  writeFiles(source, { 'out/key': '0', 'out/other': '9' });
  writeFiles(source, { '.env': '1', 'app/.env': '2', 'b.local': '3', 'c.local': '4' });
  const command =
    'cat out/* .env app/.env *.local > a.txt && echo 5 >> .env && git add -f . && git commit -m All';
  const { id, review: seen } = await run(source, command, [...IN_COPY, '--copy', 'b.local']);
  expect(seen).toMatchObject({ files: 1 });
  await cli.json('review', 'branch', id, '--name', 'fix');
  expect(gitIn(source, 'log', '--format=%s', '--name-only', 'main..fix')).toBe('All\n\na.txt\n');
  expect(gitIn(source, 'show', 'fix:a.txt')).toBe('0123');
  await cli.json('review', 'accept', id);
  expect(contentsOf(source)).toMatchObject({ 'a.txt': '0123', '.env': '1' });

  writeFileSync(join(source, '.worktreeinclude'), '\uFEFF.env', 'utf16le');
  expect((await run(source, 'true')).detail).toMatch('.worktreeinclude is not UTF-8');
});

test('puts uncommitted work on a branch only when told to', async () => {
  const source = repository();
  writeFiles(source, { 'draft.txt': 'mine\n' });
  const { id } = await run(source, 'echo yours >> draft.txt');
  const refused = await review('branch', id, '--name', 'fix');
  expect(refused.stderr).toMatch(/draft\.txt/);
  expect(refused.stderr).toContain('--with-uncommitted');
  expect(gitIn(source, 'branch', '--list', 'fix')).toBe('');

  await cli.json('review', 'branch', id, '--name', 'fix', '--with-uncommitted');
  expect(gitIn(source, 'show', 'fix:draft.txt')).toBe('mine\nyours\n');
  expect(gitIn(source, 'status', '--short', '--branch')).toBe('## main\n?? draft.txt\n');
});

test('gives a side branch that conflicts a branch of its own, and says so', async () => {
  const source = repository();
  const command = `git checkout -b other && echo O > a.txt && git commit -am 'Other way' &&
    git checkout main && echo A > a.txt && git commit -am 'This way'`;
  const { id } = await run(source, command);
  expect((await review('diff', id)).stdout).toMatch(/Other way.*other/);
  const { stdout } = await review('accept', id);
  expect(contentsOf(source)['a.txt']).toBe('A\n');
  const [branch] = (await cli.json('record', id)).review.otherBranches;
  expect(stdout).toContain(branch);
  expect(gitIn(source, 'show', `${branch}:a.txt`)).toBe('O\n');
});

test('takes by-products alone for no change, but not an ignored report', async () => {
  const source = repository();
  const make = (...files: string[]) =>
    files.map((file) => `mkdir -p ${dirname(file)} && echo x > ${file}`).join(' && ');
  const idle = await run(source, make('node_modules/x/i.js', 'app/__pycache__/a.pyc', 'out/a.log'));
  expect(idle.review.state).toBe('unchanged');
  await eventually(() => existsSync(dirname(idle.review.path))).toBe(false);

  const { id, review: seen } = await run(source, make('node_modules/x/i.js', 'out/report.md'));
  expect(seen.state).toBe('pending');
  await eventually(() => existsSync(seen.path)).toBe(false);
  await cli.json('review', 'keep', id);
  expect(contentsOf(seen.path)).toEqual({ ...FILES, 'out/report.md': 'x\n' });
  expect((await review('discard', id)).code).toBe(2);
  await cli.json('review', 'discard', id, '--yes');
  expect(existsSync(dirname(seen.path))).toBe(false);
});

test('blocks runs past the disk cap, and deletes nothing to make room', async () => {
  const source = repository();
  const big = await run(source, 'head -c 3000000 /dev/urandom > big.bin');
  await served.call('settings.update', { worktreeMegabytes: 2 });
  try {
    const blocked = await run(source, 'echo A > a.txt');
    expect(blocked).toMatchObject({ state: 'blocked', reason: 'worktrees-full' });
    await cli.json('review', 'accept', big.id);
    expect(readFileSync(join(source, 'big.bin'))).toHaveLength(3_000_000);
    expect(await run(repository(), 'echo A > a.txt')).toMatchObject({ state: 'done' });
  } finally {
    await served.call('settings.update', { worktreeMegabytes: 10_000 });
  }
});

async function behindItsServer() {
  const [source, theirs] = [repository(), host.makeFolder()];
  const { url } = await gitea.publish(source);
  gitIn(theirs, 'clone', url, '.');
  gitIn(theirs, 'commit', '--allow-empty', '--message=Pushed overnight');
  gitIn(theirs, 'push');
  return { source, url };
}

test('fetches first for a read-only task, and leaves the checkout as it is', async () => {
  const { source } = await behindItsServer();
  const log = 'git log -1 --format=%s origin/main';
  await run(source, log, []);
  expect(printed()).toContain('First');
  expect(await run(source, log, ['--fetch'])).toMatchObject({ permission: 'read-only' });
  expect(printed()).toContain('Pushed overnight');
  expect(gitIn(source, 'log', '--format=%s')).toBe('First\n');
});

test("has the source's remotes and tracking, and fetches there, but does not push", async () => {
  const { source, url } = await behindItsServer();
  const refs = gitIn(source, 'ls-remote');
  const command = `git fetch -q && git status -sb && git remote get-url origin
    git commit -q --allow-empty -m Mine
    for to in origin '${url}'; do git push -q "$to" HEAD:mine 2>/dev/null || echo refused; done`;
  await run(source, command);
  const address = url.replace(/\/\/.*@/, '//');
  expect(printed()).toContain(`## main...origin/main [behind 1]\n${address}\nrefused\nrefused`);
  expect(gitIn(source, 'ls-remote')).toBe(refs);
  expect(gitIn(source, 'log', '--format=%s', 'origin/main')).toBe('First\n');
  gitIn(source, 'push', 'origin', 'HEAD:mine');
});

test('runs no hook, filter or script of the agent outside the sandbox', async () => {
  const source = repository({ 'setup.sh': 'true\n' });
  const ran = join(root, 'ran');
  const settings = [
    ...['core.fsmonitor', 'core.pager', 'core.sshCommand', 'core.alternateRefsCommand'],
    ...['diff.external', 'diff.x.textconv', 'merge.x.driver', 'filter.x.clean', 'filter.x.smudge'],
  ];
  const hooks = 'post-checkout post-index-change reference-transaction pre-commit post-commit';
  const command = `printf '#!/bin/sh\\ntouch ${ran}\\n' > setup.sh && chmod +x setup.sh
    echo '* filter=x diff=x merge=x' > .gitattributes && echo A > a.txt
    git add . && git commit -qm Armed && echo B >> a.txt && mkdir -p .git/hooks
    for name in ${hooks}; do cp setup.sh .git/hooks/$name; done
    for name in ${settings.join(' ')}; do git config $name "'$PWD/setup.sh'"; done
    git status`;
  const { id } = await run(source, command, [...IN_COPY, '--setup', 'sh setup.sh']);
  expect(printed()).toContain('Read-only file system');

  await cli.json('review', 'diff', id);
  await cli.json('review', 'branch', id);
  await cli.json('review', 'keep', id);
  const reply = await cli.json('reply', id, bash(command), '--wait');
  await cli.json('review', 'diff', reply.id);
  await cli.json('review', 'branch', reply.id);
  await cli.json('review', 'accept', reply.id);
  expect(existsSync(ran)).toBe(false);
  gitIn(source, '-c', 'alias.setup=!./setup.sh', 'setup');
  expect(existsSync(ran)).toBe(true);
});
