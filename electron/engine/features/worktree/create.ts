import { existsSync } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { byProductPatterns } from './by-products';
import { removeFolder } from './files';
import { fromLines, fromList, GitFailure, type Git } from './git';
import { plantRepository, writeSeed } from './seed';
import { Snapshots } from './snapshots';
import { askIn, pointOf, sourceOf } from './source';
import { snapshotsFolder, type Worktree } from './worktree';

/**
 * Copies the repository around `workspace` into `folder`: the files of `from`, or else the checkout
 * with its uncommitted changes and untracked files. Whatever `folder` held is replaced.
 */
export async function createWorktree(
  git: Git,
  workspace: string,
  folder: string,
  from: string | null = null,
): Promise<Worktree> {
  const source = await sourceOf(git, workspace);
  const { top, prefix, gitFolder, objectFormat } = source;
  const { head, ref } = await pointOf(git, top, from ?? 'HEAD');
  await removeFolder(folder);
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const path = join(folder, `${basename(top)}-belfry`);
  const snapshots = new Snapshots(git, snapshotsFolder(path));
  const objectFolders = [join(gitFolder, 'objects'), ...(await submoduleObjects(git, top))];
  await snapshots.create({ objectFolders, objectFormat });

  async function prepare(): Promise<string> {
    const files = from === null ? await filesOfCheckout(git, top) : await filesOf(snapshots, head);
    if (prefix !== '' && !files.some((file) => file.startsWith(prefix)))
      throw new GitFailure(`git: ${prefix}: no tracked files`);
    await writeSeed(git, source, { path, head, ref }, byProductPatterns(files));
    await plantRepository(git, { path, prefix });
    return from === null
      ? snapshots.takeOnly(top, null, files)
      : snapshots.ask(['rev-parse', `${head}^{tree}`]);
  }
  // Most files are as they were committed, so those are written while the checkout is read.
  const writer = snapshots.withIndex('index-for-writing');
  const steps = [prepare(), writer.write(head, path)] as const;
  await Promise.allSettled(steps);
  const [start] = await Promise.all(steps);
  await rm(writer.indexFile);
  await snapshots.advance(path, head, start);
  return { path, source: top, prefix, head, ref, start, base: start, provided: [] };
}

async function filesOfCheckout(git: Git, top: string): Promise<string[]> {
  const list = async (...options: string[]): Promise<string[]> =>
    fromList(await askIn(git, top)('ls-files', '-z', ...options));
  const tracked = await list('--cached', '--recurse-submodules');
  const excluded = byProductPatterns(tracked).map((pattern) => `--exclude=${pattern}`);
  return [...tracked, ...(await list('--others', '--exclude-standard', ...excluded))];
}

const filesOf = async (snapshots: Snapshots, commit: string): Promise<string[]> =>
  fromList(await snapshots.ask(['ls-tree', '-r', '-z', '--name-only', commit]));

async function submoduleObjects(git: Git, top: string): Promise<string[]> {
  if (!existsSync(join(top, '.gitmodules'))) return [];
  const each = 'git rev-parse --path-format=absolute --git-path objects';
  return askIn(git, top)('submodule', 'foreach', '--quiet', '--recursive', each).then(
    fromLines,
    // Then their files are stored instead of borrowed.
    () => [],
  );
}
