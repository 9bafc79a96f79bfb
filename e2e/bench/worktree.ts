import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findChanges } from '../../electron/engine/features/worktree/changes';
import { createWorktree } from '../../electron/engine/features/worktree/create';
import { bytesIn } from '../../electron/engine/features/worktree/files';
import { installedGit } from '../../electron/engine/features/worktree/git';
import { pack } from '../../electron/engine/features/worktree/packing';
import { gitIn, writeFiles } from '../rig/repository';
import { elapsed, medians, type Row } from './measure';

const FILES = 20_000;

export async function benchWorktree(): Promise<Row[]> {
  const root = mkdtempSync(join(tmpdir(), 'belfry-bench-'));
  const fresh = () => mkdtempSync(join(root, 'copy-'));
  const git = installedGit(process.env);
  try {
    const files = Array.from({ length: FILES }, (_, index): [string, string] => [
      `part-${index % 200}/file-${index}.txt`,
      `${randomBytes(30).toString('hex')}\n`.repeat(30),
    ]);
    const source = join(root, 'source');
    writeFiles(source, Object.fromEntries(files));
    gitIn(source, 'init');
    gitIn(source, 'add', '--all');
    gitIn(source, '-c', 'gc.auto=0', 'commit', '--quiet', '--message=First');
    gitIn(source, 'gc', '--quiet');
    const [value = NaN, baseline] = await medians(
      3,
      () => elapsed(() => createWorktree(git, source, fresh())),
      () => elapsed(() => gitIn(source, 'worktree', 'add', '--quiet', '--detach', fresh())),
    );

    const folder = fresh();
    const worktree = await createWorktree(git, source, folder);
    writeFiles(worktree.path, { 'part-0/file-0.txt': `${files[0]![1]}one line\n` });
    await pack(git, worktree, (await findChanges(git, worktree)).work);
    const kept = (await bytesIn(folder)) / 1e6;
    return [
      {
        what: 'A copy of 20,000 files, against git worktree add',
        value,
        baseline,
        unit: 'ms',
        target: '≤ 1.2×',
      },
      { what: 'A one-line review that waits', value: kept, unit: 'MB', target: '< 1' },
    ];
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}
