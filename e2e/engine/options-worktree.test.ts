import { existsSync, readdirSync, rmSync, chmodSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import * as z from 'zod';
import { findChanges } from '../../electron/engine/features/worktree/changes';
import { installedGit } from '../../electron/engine/features/worktree/git';
import { CLOSE } from '../../electron/engine/features/worktree/register';
import { worktreeSchema } from '../../electron/engine/features/worktree/worktree';
import { canContinue, type Run } from '../../shared/run';
import { contentsOf, gitIn, makeRepository, writeFiles } from '../rig/repository';
import { bash } from './host-kit';
import { eventually, startOptionsKit } from './options-kit';

const CARRYING_ON = 'Carry on from where';
const kit = await startOptionsKit({
  answer: ({ prompt, step }) =>
    prompt.includes(CARRYING_ON) && step === 0
      ? { tool: { name: 'bash', args: { command: 'echo more > z.txt', description: 'Go on' } } }
      : undefined,
});

const FILES = { 'a.txt': 'a\n', 'app/b.txt': 'b\n' };
const EDIT = bash('echo A > a.txt; echo B > app/b.txt');
const EDITED = { 'a.txt': 'A\n', 'app/b.txt': 'B\n' };

async function runInCopy(prompt: string, subfolder = '') {
  const source = makeRepository(kit.folder(), FILES);
  const target = { kind: 'new', workspace: join(source, subfolder) } as const;
  const task = await kit.add({ prompt, target, worktree: true, permission: 'workspace-write' });
  const run = await kit.run(task);
  return { source, task, run, copy: run.review!.path };
}

const accept = ({ id, review }: Run) =>
  kit.engine.call('review.accept', { id, patchHash: review!.patchHash! });
const stateOf = async (run: Run) => (await kit.get(run.id)).review?.state;
const register = () => kit.engine.ledger.shelf('worktrees', z.object({ worktree: worktreeSchema }));
const inDsh = async () => JSON.stringify(await kit.host.workspaces());

it.each(['', 'app'])('lets a sandboxed agent commit, from the subfolder %j', async (subfolder) => {
  const work = bash(
    'echo 新 > "新 文件.txt" && git add -A && git commit -m Fixed && echo x > x.txt',
  );
  const { source, run, copy } = await runInCopy(work, subfolder);
  const review = { state: 'pending', files: 2, insertions: 2, deletions: 0 };
  expect(run).toMatchObject({ state: 'done', attention: null, review });
  await eventually(async () => (await kit.get(run.id)).review?.packed).toBe(true);
  expect(run.review!.commits).toMatchObject([{ subject: 'Fixed' }]);
  expect(contentsOf(source)).toEqual(FILES);
  const diff = await kit.engine.call('review.diff', { id: run.id });
  expect(diff.review.patchHash).toBe(run.review!.patchHash);
  expect(diff.patch).toContain('+新');
  expect(await inDsh()).toContain(copy);

  expect((await accept(run)).review).toMatchObject({ state: 'accepted', removed: true });
  const added = ['x.txt', '新 文件.txt'].map((name) => join(subfolder, name));
  expect(gitIn(source, 'status', '--porcelain', '-z')).toBe(`?? ${added[0]}\0?? ${added[1]}\0`);
  expect(existsSync(dirname(copy))).toBe(false);
  await eventually(inDsh).not.toContain(copy);
  expect(await kit.host.events(run.conversationId!)).not.toEqual([]);
  await expect(accept(run)).rejects.toThrow('already been removed');
});

it('refuses a drifted source or an unseen change, and then keeps or discards', async () => {
  const { source, run, copy } = await runInCopy(EDIT);
  writeFiles(source, { 'app/b.txt': 'mine\n' });
  await expect(accept(run)).rejects.toThrow('as they are now: app/b.txt');
  expect(contentsOf(source)).toEqual({ ...FILES, 'app/b.txt': 'mine\n' });

  writeFiles(source, FILES);
  await kit.engine.call('review.keep', { id: run.id });
  writeFiles(copy, { 'later.txt': 'not reviewed\n' });
  await expect(accept(run)).rejects.toThrow('no longer the ones that you reviewed');
  const kept = await kit.engine.call('review.keep', { id: run.id });
  expect(kept.review).toMatchObject({ state: 'kept', files: 3 });
  expect(existsSync(copy)).toBe(true);

  await kit.engine.call('review.discard', { id: run.id });
  expect([await stateOf(run), existsSync(copy)]).toEqual(['discarded', false]);
  expect(contentsOf(source)).toEqual(FILES);
});

it('changes nothing when a folder is in the way', async () => {
  const { source, run } = await runInCopy(`${EDIT} ${bash('echo z > z.txt')}`);
  writeFiles(source, { 'z.txt/mine': '' });
  await expect(accept(run)).rejects.toThrow('Nothing was applied');
  expect(contentsOf(source)).toEqual({ ...FILES, 'z.txt/mine': '' });
  rmSync(join(source, 'z.txt'), { recursive: true });
  await accept(run);
  expect(contentsOf(source)).toEqual({ ...EDITED, 'z.txt': 'z\n' });
});

it('finishes at the next start an Accept that a crash cut short', async () => {
  const { source, run, copy } = await runInCopy(EDIT);
  const worktree = { ...register().get(run.id)!.worktree, path: copy };
  await eventually(async () => (await kit.get(run.id)).review?.packed).toBe(true);
  const { result } = (await findChanges(installedGit(process.env), worktree)).work;
  writeFiles(source, { 'a.txt': 'A\n', '.belfry-accepting/app/b.txt': 'B\n' });

  // The job stays stored, as it would after a crash.
  kit.engine.jobs.close();
  kit.engine.jobs.add(CLOSE, { key: run.id, data: { kind: 'accept', result }, lane: run.id });
  await kit.restart();
  await eventually(() => stateOf(run)).toBe('accepted');
  expect(contentsOf(source)).toEqual(EDITED);
  await eventually(() => existsSync(copy)).toBe(false);
});

it('cleans up after a run that changed nothing', async () => {
  const { run, copy } = await runInCopy('Look only.');
  expect(run.review).toMatchObject({ state: 'unchanged', patchHash: null });
  await eventually(inDsh).not.toContain(copy);
  expect(existsSync(dirname(copy))).toBe(false);
});

it('continues in the same worktree, retries in a fresh one, and outlives its task', async () => {
  const { source, task, run, copy } = await runInCopy(`${EDIT} [[status:400]]`);
  expect(run).toMatchObject({ state: 'failed', review: { state: 'pending', files: 2 } });

  const gate = kit.model.hold(CARRYING_ON);
  const { id } = await kit.engine.call('runs.continue', { id: run.id });
  await expect(kit.engine.call('review.discard', { id: run.id })).rejects.toThrow('still working');
  gate.release();
  const continued = await kit.ended(id);
  expect(continued).toMatchObject({ state: 'done', review: { path: copy, files: 3 } });
  expect((await kit.get(run.id)).review?.patchHash).toBe(continued.review!.patchHash);

  const retried = await kit.ended((await kit.engine.call('runs.retry', { id: run.id })).id);
  expect(retried.review).toMatchObject({ state: 'pending', files: 2 });
  await kit.engine.call('review.discard', { id: retried.id });

  await kit.engine.call('tasks.remove', { id: task });
  await eventually(() => kit.engine.notices.all()[0]?.body.en).toContain(dirname(copy));
  expect(contentsOf(copy)).toEqual({ ...EDITED, 'z.txt': 'more\n' });
  expect(contentsOf(source)).toEqual(FILES);
  expect(register().values()).toEqual([]);
});

it("holds a failed run's unchanged worktree for a Continue, until the next run", async () => {
  const { task, run, copy } = await runInCopy('[[status:400]]');
  await kit.engine.call('review.diff', { id: run.id });
  expect([await stateOf(run), existsSync(dirname(copy))]).toEqual(['unchanged', true]);
  await kit.run(task, 'Look only.');
  await eventually(() => existsSync(dirname(copy))).toBe(false);
  await expect(kit.engine.call('runs.continue', { id: run.id })).rejects.toThrow('been removed');
  expect(canContinue(await kit.get(run.id))).toBe(false);
});

it('is refused on save, and blocked later, in a folder that is no repository', async () => {
  await expect(kit.add({ worktree: true })).rejects.toThrow('needs a git repository');
  const workspace = makeRepository(kit.folder(), FILES);
  const task = await kit.add({ worktree: true, target: { kind: 'new', workspace } });
  rmSync(join(workspace, '.git'), { recursive: true });
  const run = await kit.run(task);
  expect(run).toMatchObject({ state: 'blocked', reason: 'worktree-unavailable', review: null });
  expect(run.detail).toContain('not a git repository');
  expect(readdirSync(join(kit.home, 'worktrees'))).not.toContain(run.id);
});

it('starts from a fetched base with its set-up, and ends on a branch that a reply moves on', async () => {
  const files = { ...FILES, '.gitignore': '.env\n' };
  const upstream = makeRepository(kit.folder(), files);
  const workspace = kit.folder();
  gitIn(upstream, 'clone', '.', workspace);
  gitIn(upstream, 'commit', '--allow-empty', '--message=Newer');
  writeFiles(workspace, { '.env': 'secret\n' });
  const prompt = bash(
    '! git push origin HEAD:x && cat .env made > a.txt && git add -f . && git commit -m Fixed && echo u > u.txt',
  );
  const task = await kit.add({
    prompt,
    target: { kind: 'new', workspace },
    worktree: true,
    permission: 'workspace-write',
    base: 'origin/main',
    copy: ['./.env'],
    setup: { command: 'cat a.txt | tee made' },
  });
  const { id, review } = await kit.run(task);
  expect(review).toMatchObject({ files: 2, setup: { output: 'a' } });
  await kit.engine.call('review.branch', { id, name: 'fix' });
  expect(gitIn(workspace, 'log', '--format=%s', 'fix^')).toBe('Fixed\nNewer\nFirst\n');
  expect(gitIn(workspace, 'diff', '--name-only', 'origin/main', 'fix')).toBe('a.txt\nu.txt\n');
  const first = gitIn(workspace, 'rev-parse', 'fix');

  const text = bash('cat made u.txt > r.txt');
  const reply = await kit.ended((await kit.engine.call('runs.reply', { id, text })).id);
  await kit.engine.call('review.branch', { id: reply.id });
  expect(gitIn(workspace, 'show', 'fix:r.txt')).toBe('a\nu\n');
  expect(gitIn(workspace, 'rev-parse', 'fix^')).toBe(first);
  expect(gitIn(workspace, 'status', '--porcelain')).toBe('');
});

it('merges lines, takes in another branch, and keeps modes', async () => {
  const workspace = makeRepository(kit.folder(), { 'a.txt': '1\n2\n3\n4\n5\n' });
  const prompt = bash(
    'git checkout -b side && echo s > s.txt && git add . && git commit -m Side && git checkout main && sed -i s/1/one/ a.txt && mkdir __pycache__ && touch __pycache__/x',
  );
  const target = { kind: 'new', workspace } as const;
  const run = await kit.run(
    await kit.add({ prompt, target, worktree: true, permission: 'workspace-write' }),
  );
  writeFiles(workspace, { 'a.txt': '1\n2\n3\n4\nfive\n' });
  chmodSync(join(workspace, 'a.txt'), 0o600);
  await kit.engine.call('review.accept', { id: run.id });
  expect(contentsOf(workspace)).toEqual({ 'a.txt': 'one\n2\n3\n4\nfive\n', 's.txt': 's\n' });
  expect(statSync(join(workspace, 'a.txt')).mode & 0o777).toBe(0o600);
});
