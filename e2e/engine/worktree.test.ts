import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { contentsOf, gitIn, makeRepository, writeFiles } from '../rig/repository';
import { applyStep, planAccept, takeBack } from '../../electron/engine/features/worktree/apply';
import { findChanges, readablePatch } from '../../electron/engine/features/worktree/changes';
import { createWorktree } from '../../electron/engine/features/worktree/create';
import { GitFailure, installedGit } from '../../electron/engine/features/worktree/git';
import { patchFile, workspaceIn } from '../../electron/engine/features/worktree/worktree';

const root = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'belfry git 测试 ')));
afterAll(() => fs.rmSync(root, { recursive: true }));
const fresh = () => fs.mkdtempSync(join(root, 'case-'));
const git = installedGit({ ...process.env, GIT_CONFIG_GLOBAL: '/dev/null' });

const whole = ({ base }: { base: string }, to: string) => ({ from: base, to });

const FILES = {
  '.gitignore': 'out/\n',
  'a.txt': 'one\ntwo\n',
  'b.txt': 'bee\n',
  'old name.txt': 'a line long enough\nto be recognised\nafter a move\n',
  'lib/only.txt': 'only\n',
};

async function begin(source = makeRepository(fresh(), FILES), using = git) {
  return { source, worktree: await createWorktree(using, source, fresh()) };
}

describe('a worktree', () => {
  it('carries every kind of change to the source, committed or not', async () => {
    const { source, worktree } = await begin();
    const { path } = worktree;
    fs.renameSync(join(path, 'old name.txt'), join(path, '新 名字.txt'));
    writeFiles(path, { 'a.txt': 'one\n2\nthree', 'image.bin': Buffer.from([0, 255, 1]) });
    gitIn(path, 'add', '--all');
    gitIn(path, 'commit', '--message=By the agent');
    fs.rmSync(join(path, 'lib'), { recursive: true });
    fs.rmSync(join(path, 'b.txt'));
    writeFiles(path, { lib: 'now a file\n', 'b.txt/:in "side"\t*': 'now a folder\n', empty: '' });
    fs.chmodSync(join(path, 'a.txt'), 0o755);
    fs.symlinkSync('a.txt', join(path, 'link'));

    const changes = await findChanges(git, worktree);
    expect(
      changes.files.map(({ patch, truncated, ...file }) => Object.values(file).join('|')),
    ).toEqual([
      'a.txt||modified|false|2|1',
      'b.txt||deleted|false|0|1',
      'b.txt/:in "side"\t*||added|false|1|0',
      'empty||added|false|0|0',
      'image.bin||added|true|0|0',
      'lib||added|false|1|0',
      'lib/only.txt||deleted|false|0|1',
      'link||added|false|1|0',
      '新 名字.txt|old name.txt|renamed|false|0|0',
    ]);
    const patch = fs.readFileSync(patchFile(path));
    expect(changes.patchHash).toBe(createHash('sha256').update(patch).digest('hex'));
    expect((await readablePatch(git, worktree, changes)).patch).toContain('to 新 名字.txt');

    const before = contentsOf(source);
    expect((await planAccept(git, worktree, changes.work.result)).conflicts).toEqual([]);
    expect(await applyStep(git, worktree, whole(worktree, changes.work.result))).toBe(true);
    expect(contentsOf(source)).toEqual(contentsOf(path));
    await takeBack(git, worktree, whole(worktree, changes.work.result));
    expect(contentsOf(source)).toEqual(before);
    gitIn(source, 'apply', patchFile(path));
    expect(contentsOf(source)).toEqual(contentsOf(path));
  });

  it('starts from a dirty source as it is, and keeps that out of the patch', async () => {
    const source = makeRepository(fresh(), FILES);
    writeFiles(source, { 'a.txt': 'mine\n', 'draft.txt': 'draft\n', 'out/big': 'ignored' });
    gitIn(source, 'add', 'a.txt');
    fs.rmSync(join(source, 'b.txt'));
    const { worktree } = await begin(source);
    const { 'out/big': ignored, ...visible } = contentsOf(source);
    expect(contentsOf(worktree.path)).toEqual(visible);
    expect((await findChanges(git, worktree)).untouched).toBe(true);

    writeFiles(worktree.path, { 'a.txt': 'mine\nand yours\n' });
    const changes = await findChanges(git, worktree);
    expect(changes.files).toMatchObject([{ path: 'a.txt', insertions: 1, deletions: 0 }]);
    expect((await planAccept(git, worktree, changes.work.result)).conflicts).toEqual([]);
    await applyStep(git, worktree, whole(worktree, changes.work.result));
    expect(contentsOf(source)['a.txt']).toBe('mine\nand yours\n');
    expect(gitIn(source, 'show', ':a.txt')).toBe('mine\n');
  });

  it("gives the same patch whatever git's settings say, and runs none of their programs", async () => {
    const home = fresh();
    const program = join(home, 'program');
    fs.writeFileSync(program, `#!/bin/sh\ntouch '${home}/ran'\n`, { mode: 0o755 });
    for (const hook of ['post-checkout', 'reference-transaction', 'post-index-change']) {
      fs.symlinkSync(program, join(home, hook));
    }
    const settings = `[core]\nautocrlf=true\nhooksPath=${home}\nfsmonitor='${program}'
      [diff]\nnoprefix=true\ncontext=0\nrenames=false\nexternal='${program}'\n[color]\nui=always
      [diff "odd"]\ntextconv='${program}'\n[filter "odd"]\nclean='${program}'\nsmudge='${program}'
      [apply]\nwhitespace=fix\n`;
    writeFiles(home, { settings });
    const configured = installedGit({
      ...process.env,
      GIT_CONFIG_GLOBAL: join(home, 'settings'),
      GIT_DIFF_OPTS: '-u0',
      GIT_DIR: home,
    });

    const hashes = [];
    for (const using of [git, configured]) {
      const files = { ...FILES, '.gitattributes': '* text diff=odd filter=odd\n' };
      const { source, worktree } = await begin(makeRepository(fresh(), files), using);
      writeFiles(worktree.path, { 'a.txt': 'one\ntwo\nspace \r\n', '.git/config': settings });
      const changes = await findChanges(using, worktree);
      expect((await planAccept(using, worktree, changes.work.result)).conflicts).toEqual([]);
      await applyStep(using, worktree, whole(worktree, changes.work.result));
      expect(contentsOf(source)['a.txt']).toBe('one\ntwo\nspace \r\n');
      hashes.push(changes.patchHash);
    }
    expect(hashes[1]).toBe(hashes[0]);
    expect(fs.existsSync(join(home, 'ran'))).toBe(false);
  });

  it('keeps its repository inside a workspace that is a subfolder', async () => {
    const source = makeRepository(fresh(), FILES);
    const worktree = await createWorktree(git, join(source, 'lib'), fresh());
    const workspace = workspaceIn(worktree);
    expect((await findChanges(git, worktree)).untouched).toBe(true);
    writeFiles(workspace, { 'new.txt': 'new\n' });
    expect(gitIn(workspace, 'status', '--porcelain')).toBe('?? lib/new.txt\n');
    expect(gitIn(worktree.path, 'rev-parse', '--absolute-git-dir')).toBe(`${workspace}/.git\n`);
    expect((await findChanges(git, worktree)).files).toMatchObject([{ path: 'lib/new.txt' }]);
  });

  it('covers the files of submodules, and a source that is a linked worktree', async () => {
    const main = makeRepository(fresh(), FILES);
    const source = join(fresh(), 'linked');
    gitIn(main, 'worktree', 'add', source);
    gitIn(source, 'submodule', 'add', makeRepository(fresh(), { 'v.txt': '1\n' }), 'vendor');
    gitIn(source, 'commit', '--message=Vendor');
    const { worktree } = await begin(source);
    writeFiles(worktree.path, { 'vendor/v.txt': '2\n' });
    const changes = await findChanges(git, worktree);
    expect(changes.files).toMatchObject([{ path: 'vendor/v.txt', change: 'modified' }]);
    expect((await planAccept(git, worktree, changes.work.result)).conflicts).toEqual([]);
    await applyStep(git, worktree, whole(worktree, changes.work.result));
    expect(contentsOf(source)['vendor/v.txt']).toBe('2\n');
  });

  it('counts as touched when its only work is outside the patch', async () => {
    const { worktree } = await begin();
    const { path } = worktree;
    writeFiles(path, { 'out/report.md': 'report' });
    makeRepository(join(path, 'nested'), { n: 'n' });
    const leftOut = ['nested/', 'out/'];
    expect(await findChanges(git, worktree)).toMatchObject({
      files: [],
      work: { leftOut },
      untouched: false,
    });

    for (const folder of leftOut) fs.rmSync(join(path, folder), { recursive: true });
    writeFiles(path, { 'a.txt': 'stashed\n' });
    gitIn(path, 'stash');
    expect(await findChanges(git, worktree)).toMatchObject({ files: [], untouched: false });
  });

  it('works after a move, and is missing rather than unchanged in its old place', async () => {
    const source = makeRepository(fresh(), FILES);
    const [before, after] = [fresh(), join(fresh(), 'moved')];
    const worktree = await createWorktree(git, join(source, 'lib'), before);
    writeFiles(worktree.path, { 'lib/only.txt': 'changed\n' });
    fs.renameSync(before, after);
    await expect(findChanges(git, worktree)).rejects.toThrow(`not at ${worktree.path}`);

    const moved = { ...worktree, path: worktree.path.replace(before, after) };
    expect((await findChanges(git, moved)).files).toMatchObject([{ path: 'lib/only.txt' }]);
    expect(gitIn(workspaceIn(moved), 'status', '--porcelain')).toBe(' M lib/only.txt\n');
  });

  it('is made in a folder that is reached through a link', async () => {
    const link = join(fresh(), 'link');
    fs.symlinkSync(fresh(), link);
    const worktree = await createWorktree(git, makeRepository(fresh(), FILES), join(link, 'run'));
    writeFiles(worktree.path, { 'a.txt': 'changed\n' });
    expect((await findChanges(git, worktree)).files).toMatchObject([{ path: 'a.txt' }]);
  });

  it('cuts a long patch at the end of a line', async () => {
    const { worktree } = await begin();
    writeFiles(worktree.path, { long: '很长的一行\n'.repeat(100_000) });
    const changes = await findChanges(git, worktree);
    const { patch, truncated } = await readablePatch(git, worktree, changes);
    expect([truncated, patch.slice(-7)]).toEqual([true, '+很长的一行\n']);
  });

  it('cannot be made of a plain folder, an empty repository or an ignored folder', async () => {
    const empty = fresh();
    gitIn(empty, 'init');
    const source = makeRepository(fresh(), { ...FILES, 'out/file': '' });
    for (const workspace of [fresh(), empty, join(source, 'out')]) {
      await expect(createWorktree(git, workspace, fresh())).rejects.toThrow(GitFailure);
    }
  });
});

it('stops a hung git, and what that started', async () => {
  const impatient = installedGit(process.env, undefined, 500);
  const hung = impatient(['-c', 'alias.hang=!sleep 600', 'hang'], { cwd: root });
  await expect(hung).rejects.toThrow('timed out after 0.5 s');
  expect(await git(['--version'], { cwd: root })).toContain('git version');
});

it('names the cause when git is not installed', async () => {
  await expect(installedGit({ PATH: fresh() })(['--version'], { cwd: root })).rejects.toThrow(
    'ENOENT',
  );
});

describe('applying', () => {
  async function changed() {
    const { source, worktree } = await begin();
    writeFiles(worktree.path, { 'a.txt': 'A\n', 'b.txt': 'B\n', 'z.txt': 'Z\n' });
    return { source, worktree, result: (await findChanges(git, worktree)).work.result };
  }

  it('names only true conflicts', async () => {
    const { source, worktree, result } = await changed();
    const conflicts = async () => (await planAccept(git, worktree, result)).conflicts;
    writeFiles(source, { 'unrelated.txt': 'new', 'lib/only.txt': 'edited' });
    gitIn(source, 'commit', '--all', '--message=Moved on');
    expect(await conflicts()).toEqual([]);
    writeFiles(source, { 'z.txt': 'mine', 'b.txt': 'mine' });
    expect(await conflicts()).toEqual(['b.txt', 'z.txt']);
  });

  it('takes up where it was stopped', async () => {
    const { source, worktree, result } = await changed();
    writeFiles(source, { 'a.txt': 'A\n', '.belfry-accepting/b.txt': 'B' });
    expect(await applyStep(git, worktree, whole(worktree, result))).toBe(true);
    expect(contentsOf(source)).toEqual(contentsOf(worktree.path));
  });

  it('spares an edit made after it was stopped, and takes back the rest', async () => {
    const { source, worktree, result } = await changed();
    writeFiles(source, { 'a.txt': 'A\n', 'b.txt': 'mine\n', 'z.txt': 'Z\n' });
    expect(await applyStep(git, worktree, whole(worktree, result))).toBe(false);
    await takeBack(git, worktree, whole(worktree, result));
    expect(contentsOf(source)).toEqual({ ...FILES, 'b.txt': 'mine\n' });
  });
});
