import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, expect, test } from 'vitest';
import { gitIn, makeRepository } from '../../../e2e/rig/repository';
import { fetchBranch, remoteBranchOf } from './fetch-branch';
import { fetchAllIn } from './worktree/fetch';
import { installedGit, type Git } from './worktree/git';

const home = mkdtempSync(join(tmpdir(), 'belfry-fetch-'));
afterAll(() => rmSync(home, { recursive: true, force: true }));
const git = installedGit(process.env);
const MAIN = { remote: 'origin', branch: 'main' };

const fetchAll = (cwd: string) =>
  fetchAllIn({ env: process.env, home }, cwd, new AbortController().signal);

function cloned(...flags: string[]) {
  const folder = mkdtempSync(join(home, 'pair-'));
  const upstream = makeRepository(join(folder, 'upstream'), { 'docs/a.txt': 'a' });
  const commit = () => gitIn(upstream, 'commit', '--allow-empty', '--message=Next');
  commit();
  gitIn(upstream, 'config', 'uploadpack.allowFilter', 'true');
  gitIn(folder, 'clone', ...flags, pathToFileURL(upstream).href, 'clone');
  commit();
  return { upstream, cwd: join(folder, 'clone'), tip: gitIn(upstream, 'rev-parse', 'main') };
}

test.each([[[]], [['--depth=1']], [['--filter=blob:none']]])(
  'a clone made with %j gets the branch, and no more',
  async (flags) => {
    const { cwd, tip } = cloned(...flags);
    const head = gitIn(cwd, 'rev-parse', 'HEAD');
    await fetchBranch(git, { cwd, home }, MAIN);
    expect(gitIn(cwd, 'rev-parse', 'origin/main', 'HEAD')).toBe(tip + head);
    expect(() => gitIn(cwd, 'fsck')).not.toThrow();
    expect(readdirSync(join(home, 'fetching'))).toEqual([]);
  },
);

test('a relative address is found from a subfolder, and a new branch by its name', async () => {
  const { upstream, cwd, tip } = cloned();
  gitIn(cwd, 'remote', 'set-url', 'origin', '../upstream');
  gitIn(upstream, 'branch', 'release/2');
  const branch = await remoteBranchOf(git, cwd, 'origin/release/2');
  await fetchBranch(git, { cwd: join(cwd, 'docs'), home }, branch!);
  expect(gitIn(cwd, 'rev-parse', 'origin/release/2')).toBe(tip);
  expect(await remoteBranchOf(git, cwd, 'release/2')).toBeNull();
});

test("no program that the repository's settings name is started", async () => {
  const { cwd, tip } = cloned();
  gitIn(cwd, 'config', 'remote.origin.uploadpack', 'touch started; git-upload-pack');
  await fetchBranch(git, { cwd, home }, MAIN);
  expect(gitIn(cwd, 'rev-parse', 'origin/main')).toBe(tip);
  expect(await fetchAll(cwd)).toMatchObject([{ error: null }]);
  expect(existsSync(join(cwd, 'started'))).toBe(false);
  gitIn(cwd, 'fetch');
  expect(existsSync(join(cwd, 'started'))).toBe(true);
});

test('a whole remote brings its new branches and tags, and moves no branch of the user', async () => {
  const { upstream, cwd, tip } = cloned();
  const mine = gitIn(cwd, 'rev-parse', 'main');
  gitIn(upstream, 'branch', 'next');
  gitIn(upstream, 'tag', '--message=One', 'v1');
  expect(await fetchAll(cwd)).toMatchObject([{ error: null }]);
  const tips = gitIn(cwd, 'rev-parse', 'origin/main', 'origin/next', 'v1^{}', 'main');
  expect(tips).toBe(tip.repeat(3) + mine);
});

test('a fetch that another overtakes still succeeds', async () => {
  const { cwd, tip } = cloned();
  const overtaken: Git = (args, call) => {
    if (args[0] === 'update-ref' && call.cwd === cwd) gitIn(cwd, 'fetch');
    return git(args, call);
  };
  await fetchBranch(overtaken, { cwd, home }, MAIN);
  expect(gitIn(cwd, 'rev-parse', 'origin/main')).toBe(tip);
});
