// A worktree borrows the source's objects, and `git gc` there drops what no ref leads to any more.
import { basename, dirname, join } from 'node:path';
import { askIn, OFFLINE, otherwise, toLines, type Git } from './git';
import { Snapshots } from './snapshots';
import type { Work } from './work';
import type { Worktree } from './worktree';

const refOf = ({ path }: Worktree): string => `refs/belfry/${basename(dirname(path))}`;

/** Keeps all that the work builds on, through a rebase or a deleted branch in the source. */
export async function pin(git: Git, worktree: Worktree, work: Work): Promise<void> {
  const { path, source, head, start, base } = worktree;
  await askIn(git, source)('update-ref', '--no-deref', refOf(worktree), head);

  // The rest, such as a file that was only staged, has no commit for a ref to name, and is copied.
  const snapshots = new Snapshots(git, path);
  const tips = [start ?? base, base, work.files, work.result, ...Object.values(work.refs)];
  const needed = await snapshots.objects(toLines([...tips, `^${head}`, `^${head}^{tree}`]));
  const found = await git(['cat-file', '--batch-check'], {
    cwd: source,
    input: toLines(needed),
    env: OFFLINE,
  });
  const borrowed = found.match(/^\w+(?= \w+ \d+$)/gm);
  if (!borrowed) return;
  const into = join(snapshots.folder, 'objects/pack/pack');
  await snapshots.ask(['pack-objects', '--quiet', into], { input: toLines(borrowed) });
}

/** The source may have gone. */
export async function unpin(git: Git, worktree: Worktree): Promise<void> {
  await askIn(git, worktree.source)('update-ref', '--no-deref', '-d', refOf(worktree)).catch(
    otherwise(null),
  );
}
