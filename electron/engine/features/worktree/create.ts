import { existsSync } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { COPY_ENDING } from '../../dsh/bridge/contract';
import { byProductPatterns } from './by-products';
import { checkedOut, ruledAmong, withAttributes } from './conversion';
import { removeFolder } from './files';
import { askIn, fromLines, fromList, GitFailure, type Git } from './git';
import { plantRepository, writeSeed } from './seed';
import { Snapshots } from './snapshots';
import { pointOf, sourceOf } from './source';
import { workspaceIn, type Worktree } from './worktree';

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
  const [source, { head, ref }] = await Promise.all([
    sourceOf(git, workspace),
    pointOf(git, workspace, from ?? 'HEAD'),
  ]);
  const { top, prefix, gitFolder, objectFormat } = source;
  await removeFolder(folder);
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const path = join(folder, basename(top) + COPY_ENDING);
  const snapshots = new Snapshots(git, path);
  const objectFolders = [join(gitFolder, 'objects'), ...(await submoduleObjects(git, top))];
  await snapshots.create({ objectFolders, objectFormat });

  async function prepare(): Promise<string> {
    const [tree, committed] = await Promise.all([
      snapshots.ask(['rev-parse', `${head}^{tree}`]),
      filesOf(snapshots, head),
    ]);
    const { files, unsure } =
      from === null
        ? await readCheckout(git, top, head, committed)
        : { files: committed, unsure: await withAttributes(git, top, committed, ['filter']) };
    if (prefix !== '' && !files.some((file) => file.startsWith(prefix)))
      throw new GitFailure(`git: ${prefix}: no tracked files`);
    await writeSeed(git, source, { path, head, ref }, byProductPatterns(files));
    await plantRepository(git, { path, prefix });
    if (unsure.length === 0) return tree;
    return from === null
      ? snapshots.takeOnly(top, tree, unsure)
      : checkedOut(git, { path, source: top, head }, tree, unsure);
  }
  // Most files are as they were committed, so those are written while the checkout is read.
  const writer = snapshots.withIndex('index-for-writing');
  // Both need this folder, and git gives up if one appears while it makes it.
  await mkdir(workspaceIn({ path, prefix }), { recursive: true });
  const steps = [writer.write(head, path), prepare()] as const;
  await Promise.allSettled(steps);
  const [, start] = await Promise.all(steps);
  await rm(writer.indexFile);
  await snapshots.advance(path, head, start);
  return { path, source: top, prefix, head, ref, start, base: start, provided: [] };
}

/** Only the `unsure` paths need reading. Git's index vouches that the rest are as committed. */
async function readCheckout(
  git: Git,
  top: string,
  head: string,
  committed: string[],
): Promise<{ files: string[]; unsure: string[] }> {
  const list = async (command: string, ...options: string[]): Promise<string[]> =>
    fromList(await askIn(git, top)(command, '-z', ...options));
  const rows = await list('ls-files', '-v', '--cached', '--recurse-submodules');
  const tracked = rows.map((row) => row.slice(2));
  const excluded = byProductPatterns(tracked).map((pattern) => `--exclude=${pattern}`);
  const [untracked, converted] = await Promise.all([
    list('ls-files', '--others', '--exclude-standard', ...excluded),
    ruledAmong(git, top, tracked),
  ]);
  // To compare a file, git may start its filter.
  const hasFilters = (await withAttributes(git, top, [...converted], ['filter'])).length > 0;
  const edited = hasFilters
    ? tracked
    : await list('diff-index', '--name-only', '--ignore-submodules=all', head, '--');
  const [inCommit, changed] = [new Set(committed), new Set(edited)];
  // Any other letter marks a file that git was told not to watch.
  const watched = rows.filter((row) => row.startsWith('H')).map((row) => row.slice(2));
  const sure = new Set(
    watched.filter((file) => inCommit.has(file) && !changed.has(file) && !converted.has(file)),
  );
  const files = [...tracked, ...untracked];
  return { files, unsure: [...committed, ...files].filter((file) => !sure.has(file)) };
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
