// The built command on the folder that 0.1.0 wrote, with its pending review and real git.
import { cpSync, mkdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { extract } from 'tar';
import { afterAll, expect, test } from 'vitest';
import { createCli } from '../rig/cli';
import { contentsOf, gitIn } from '../rig/repository';

const FIXTURE = join(import.meta.dirname, '../../electron/engine/store/fixtures/0.1.0');
const WORKTREE = 'worktrees/3b9e54e354561d69';
const [first, second] = [createCli(), createCli()];
afterAll(() => Promise.all([first.close(), second.close()]));

const source = join(first.folder, 'notes');

/** Lays the fixture out, and points it at the user's repository where that now is. */
async function layOutFixture() {
  await extract({
    file: `${FIXTURE}-repositories.tar.gz`,
    cwd: first.folder,
    preserveOwner: false,
  });
  cpSync(FIXTURE, first.home, { recursive: true });
  cpSync(join(first.folder, 'belfry'), first.home, { recursive: true });
  for (const repository of ['snapshots', 'notes-belfry/.git']) {
    const alternates = join(first.home, WORKTREE, repository, 'objects/info/alternates');
    writeFileSync(alternates, `${source}/.git/objects\n`);
  }
  const ledger = new DatabaseSync(join(first.home, 'ledger.sqlite'));
  const sql = "UPDATE shelves SET value = json_set(value, '$.worktree.source', ?) WHERE shelf = ?";
  ledger.prepare(sql).run(source, 'worktrees');
  ledger.close();
}

test('a review that 0.1.0 left pending is backed up, restored elsewhere and accepted', async () => {
  await layOutFixture();
  const copy = join(first.home, WORKTREE, 'notes-belfry');
  mkdirSync(join(copy, '工具'));
  writeFileSync(join(copy, '工具/run.sh'), 'true\n', { mode: 0o755 });
  symlinkSync('/usr/bin/env', join(copy, '工具/env'));
  const file = join(first.folder, 'belfry.tar.gz');

  await first.serve();
  expect(await first.json('backup', file)).toMatchObject({ file });
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect(await first.run(['restore', file])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('already running'),
  });
  expect(await second.run(['restore', join(source, 'todo.txt')])).toMatchObject({ code: 2 });

  expect(await second.run(['restore', file])).toEqual({
    code: 0,
    stdout: expect.stringContaining('Tasks: 5'),
    stderr: '',
  });
  expect(contentsOf(join(second.home, WORKTREE, 'notes-belfry'))).toEqual(contentsOf(copy));
  for (const name of ['.', 'secrets.json', 'ledger.sqlite', 'worktrees'])
    expect(statSync(join(second.home, name)).mode & 0o077).toBe(0);

  await second.serve();
  expect(await second.json('channels')).toMatchObject([{ name: 'Team' }]);
  const [{ id }] = await second.json('runs', '--to-review');
  const { review, patch } = await second.json('review', 'diff', id);
  expect(patch).toContain('+tea');
  await second.json('review', 'branch', id, '--name', 'tidy');
  expect(gitIn(source, 'show', 'tidy:todo.txt')).toBe('milk\ntea\n');
  await second.json('review', 'accept', id, review.patchHash);
  expect(readFileSync(join(source, 'todo.txt'), 'utf8')).toBe('milk\ntea\n');
});
