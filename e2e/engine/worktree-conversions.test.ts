// Copies of checkouts whose files are not, byte for byte, those of their commit.
import { randomBytes } from 'node:crypto';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { applyStep, planAccept } from '../../electron/engine/features/worktree/apply';
import { findChanges } from '../../electron/engine/features/worktree/changes';
import { createWorktree } from '../../electron/engine/features/worktree/create';
import { bytesIn } from '../../electron/engine/features/worktree/files';
import { installedGit } from '../../electron/engine/features/worktree/git';
import { History } from '../../electron/engine/features/worktree/history';
import { pack, unpack } from '../../electron/engine/features/worktree/packing';
import { snapshotsFolder, type Worktree } from '../../electron/engine/features/worktree/worktree';
import { contentsOf, gitIn, makeRepository, writeFiles } from '../rig/repository';

const root = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'belfry git 测试 ')));
afterAll(() => fs.rmSync(root, { recursive: true }));
const fresh = () => fs.mkdtempSync(join(root, 'case-'));
const git = installedGit({ ...process.env, GIT_CONFIG_GLOBAL: '/dev/null' });

const BIG = `${randomBytes(300_000).toString('hex')}\n`;
const FILES = { 'a.txt': 'one\n', 'draft.txt': 'draft\n', 'data/big.txt': BIG };
const ROT13 = 'tr a-z n-za-m';
const CONVERSIONS = {
  CRLF: { 'core.autocrlf': 'true' },
  'a filter': { 'filter.turn.clean': ROT13, 'filter.turn.smudge': ROT13 },
};

function checkout(settings: Record<string, string>) {
  const source = makeRepository(fresh(), { ...FILES, '.gitattributes': '*.txt filter=turn\n' });
  for (const setting of Object.entries(settings)) gitIn(source, 'config', ...setting);
  for (const file of Object.keys(FILES)) fs.rmSync(join(source, file));
  gitIn(source, 'checkout', '.');
  return source;
}

async function stow(worktree: Worktree) {
  const changes = await findChanges(git, worktree);
  await pack(git, worktree, changes.work);
  return changes;
}
const reopen = (worktree: Worktree) => unpack(git, worktree, async (bare) => bare);

describe.each(Object.entries(CONVERSIONS))('a checkout with %s', (_, settings) => {
  it('waits at the size of its change, comes back whole, and is accepted', async () => {
    const source = checkout(settings);
    expect(contentsOf(source)['data/big.txt']).not.toBe(BIG);
    fs.appendFileSync(join(source, 'draft.txt'), 'mine');
    const worktree = await createWorktree(git, source, fresh());
    const { path } = worktree;
    expect(contentsOf(path)).toEqual(contentsOf(source));

    for (const round of ['1', '2']) {
      fs.appendFileSync(join(path, 'a.txt'), round);
      gitIn(path, 'commit', '--message=Work', 'a.txt');
      const edited = contentsOf(path);
      const { patchHash, files } = await stow(worktree);
      expect(files).toMatchObject([{ path: 'a.txt', insertions: 1, deletions: 0 }]);
      expect(await bytesIn(dirname(path))).toBeLessThan(20_000);
      expect((await findChanges(git, worktree)).patchHash).toBe(patchHash);
      await reopen(worktree);
      expect(contentsOf(path)).toEqual(edited);
    }

    const edited = contentsOf(path);
    const { work } = await stow(worktree);
    const last = { message: 'Rest', at: '2027-01-01T00:00:00Z' };
    const { commit } = await new History(git, worktree).tipFor(work, last, null);
    const stored = (...args: string[]) => gitIn(snapshotsFolder(path), ...args);
    expect(stored('diff', '--name-only', worktree.head, commit)).toBe('a.txt\n');
    expect(stored('show', `${commit}:a.txt`)).toBe('one\n12');
    const step = await planAccept(git, worktree, work.result);
    expect(await applyStep(git, worktree, step)).toBe(true);
    expect(contentsOf(source)).toEqual(edited);
  });

  it('keeps its change when the source stops converting', async () => {
    const source = checkout(settings);
    const worktree = await createWorktree(git, source, fresh());
    writeFiles(worktree.path, { 'new.md': 'new\n' });
    const { patchHash } = await stow(worktree);
    for (const name of Object.keys(settings)) gitIn(source, 'config', '--unset', name);
    await reopen(worktree);
    expect(contentsOf(worktree.path)).toMatchObject({ ...FILES, 'new.md': 'new\n' });
    expect((await stow(worktree)).patchHash).toBe(patchHash);
    await reopen(worktree);
    expect((await findChanges(git, worktree)).patchHash).toBe(patchHash);
  });
});

it('passes the files of a base through the filters of the source', async () => {
  const source = checkout(CONVERSIONS['a filter']);
  const worktree = await createWorktree(git, source, fresh(), 'main');
  expect(contentsOf(worktree.path)).toEqual(contentsOf(source));
  expect((await findChanges(git, worktree)).untouched).toBe(true);
});

it('copies edits that git was told not to watch, and a file that was taken out of git', async () => {
  const source = checkout({ 'core.autocrlf': 'false' });
  fs.rmSync(join(source, '.gitattributes'));
  gitIn(source, 'commit', '--all', '--message=No attributes');
  gitIn(source, 'update-index', '--assume-unchanged', 'a.txt');
  gitIn(source, 'update-index', '--skip-worktree', 'draft.txt');
  gitIn(source, 'rm', '--cached', 'data/big.txt');
  writeFiles(source, { 'a.txt': 'two\n', 'draft.txt': 'mine\n', 'data/big.txt': 'small\n' });
  const { path } = await createWorktree(git, source, fresh());
  expect(contentsOf(path)).toEqual(contentsOf(source));
});

it('starts no filter of a repository that the agent made where a submodule belongs', async () => {
  const library = makeRepository(fresh(), { 'v.txt': '1\n' });
  const source = makeRepository(fresh(), FILES);
  gitIn(source, 'submodule', 'add', library, 'vendor');
  gitIn(source, 'commit', '--message=Vendor');
  const worktree = await createWorktree(git, source, fresh(), 'main');
  const [vendor, ran] = [join(worktree.path, 'vendor'), join(fresh(), 'ran')];
  gitIn(worktree.path, 'clone', library, 'vendor');
  gitIn(vendor, 'config', 'filter.mark.clean', `touch '${ran}'; cat`);
  writeFiles(vendor, { '.git/info/attributes': '* filter=mark\n', 'v.txt': '2\n' });

  await findChanges(git, worktree);
  expect(fs.existsSync(ran)).toBe(false);
  gitIn(vendor, 'commit', '--all', '--message=Newer');
  expect(fs.existsSync(ran)).toBe(true);
  expect((await findChanges(git, worktree)).files).toMatchObject([{ path: 'vendor' }]);
});
