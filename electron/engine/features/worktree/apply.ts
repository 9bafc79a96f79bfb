// Accept: merging the change into the source's files, and writing them.
import { chmod, lstat, mkdir, readdir, rename, rmdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { filesAmong, foldersAbove, removeFile, removeFolder } from './files';
import { askIn, fromList, type Git } from './git';
import { mergeTrees } from './merge';
import { Snapshots, SUBMODULE_MODE, type TreeChange } from './snapshots';
import type { Worktree } from './worktree';

/** Inside the source, so that files move into place within one file system. */
const STAGING_FOLDER = '.belfry-accepting';

/** The source's files that matter, as they are and as they are to be. */
export interface Step {
  from: string;
  to: string;
}

/** What Accept would do to the source as it is now. It changes nothing. */
export async function planAccept(
  git: Git,
  { path, source, base }: Worktree,
  result: string,
): Promise<Step & { conflicts: string[] }> {
  const snapshots = new Snapshots(git, path);
  const changes = withoutSubmodules(await snapshots.changes(base, result));
  let paths = changes.map((change) => change.path);
  const present = new Set(await filesAmong(source, paths));
  // The user may have moved a file that the agent edited.
  if (changes.some((it) => it.before && it.after && !present.has(it.path))) {
    const options = ['-z', '--cached', '--others', '--exclude-standard'];
    paths = paths.concat(fromList(await askIn(git, source)('ls-files', ...options)));
  }
  const from = await snapshots.takeOnly(source, base, paths);
  const adapt = () => Promise.resolve(changes);
  const merged = await mergeTrees(snapshots, { base, ours: from, theirs: result, adapt });
  const blocked = await obstacles(source, await snapshots.changes(from, merged.tree));
  return { from, to: merged.tree, conflicts: [...new Set([...merged.conflicts, ...blocked])] };
}

const withoutSubmodules = (changes: TreeChange[]): TreeChange[] =>
  changes.filter(({ before, after }) => ![before?.mode, after?.mode].includes(SUBMODULE_MODE));

/** Files and links where a folder is needed, and folders with content where a file is. */
async function obstacles(source: string, changes: TreeChange[]): Promise<string[]> {
  const deleted = new Set(changes.filter(({ after }) => !after).map(({ path }) => path));
  const added = changes.filter(({ before }) => !before).map(({ path }) => path);
  const above = await filesAmong(source, [...new Set(added.flatMap(foldersAbove))]);
  const found = above.filter((file) => !deleted.has(file));
  for (const path of added) {
    if (foldersAbove(path).some((folder) => above.includes(folder))) continue;
    const there = await lstat(join(source, path)).catch(() => null);
    if (there?.isDirectory() && !(await isEmptiedBy(source, path, deleted))) found.push(path);
  }
  return found;
}

async function isEmptiedBy(source: string, folder: string, deleted: Set<string>): Promise<boolean> {
  for (const entry of await readdir(join(source, folder), { withFileTypes: true })) {
    const path = `${folder}/${entry.name}`;
    if (!(entry.isDirectory() ? await isEmptiedBy(source, path, deleted) : deleted.has(path)))
      return false;
  }
  return true;
}

/**
 * Takes the source's files through `step`. `git apply` can be killed with a file half written; here
 * each file is whole at every moment, so a second call takes up where one stopped. False, with
 * nothing more written, if someone has edited one of the files in between.
 */
export async function applyStep(git: Git, worktree: Worktree, step: Step): Promise<boolean> {
  const progress = await progressOf(git, worktree, step);
  if (progress.edited.length > 0) return false;
  await progress.move(progress.waiting, step.to);
  return true;
}

/** Undoes as much of `applyStep` as happened, and spares files that were edited since. */
export async function takeBack(git: Git, worktree: Worktree, step: Step): Promise<void> {
  const progress = await progressOf(git, worktree, step);
  await progress.move(progress.applied, step.from);
}

interface Progress {
  applied: string[];
  waiting: string[];
  edited: string[];
  move(paths: string[], tree: string): Promise<void>;
}

async function progressOf(git: Git, worktree: Worktree, { from, to }: Step): Promise<Progress> {
  const { path, source } = worktree;
  const snapshots = new Snapshots(git, path);
  const changed = await snapshots.differences(from, to);
  const current = await snapshots.takeOnly(source, from, changed);
  const notAtStart = new Set(await snapshots.differences(current, from));
  const notAtEnd = new Set(await snapshots.differences(current, to));
  return {
    applied: changed.filter((file) => !notAtEnd.has(file)),
    waiting: changed.filter((file) => !notAtStart.has(file)),
    edited: changed.filter((file) => notAtStart.has(file) && notAtEnd.has(file)),
    async move(paths, tree) {
      const absent = new Set(await snapshots.differences(current, tree, '--diff-filter=D'));
      const written = paths.filter((file) => !absent.has(file));
      const moves = await snapshots.changes(current, tree, '--find-renames');
      const formerPaths = new Map(moves.map((move) => [move.path, move.oldPath]));
      const staging = join(source, STAGING_FOLDER);
      await removeFolder(staging);
      try {
        await mkdir(staging, { mode: 0o700 });
        await snapshots.write(tree, staging, written);
        for (const file of written)
          await keepMode(join(source, formerPaths.get(file) ?? file), join(staging, file));
        for (const file of paths) if (absent.has(file)) await removeFile(source, file);
        for (const file of written) {
          await mkdir(dirname(join(source, file)), { recursive: true });
          // An empty folder gives way, as it does to git.
          await rmdir(join(source, file)).catch(() => {});
          await rename(join(staging, file), join(source, file));
        }
      } finally {
        await removeFolder(staging);
      }
    },
  };
}

/** Git knows only whether a file is executable. All else about its mode stays as the user set it. */
async function keepMode(old: string, replacement: string): Promise<void> {
  const [was, is] = await Promise.all([lstat(old).catch(() => null), lstat(replacement)]);
  if (!was?.isFile() || !is.isFile()) return;
  const mode = was.mode & 0o777;
  const flipped = is.mode & 0o100 ? mode | 0o100 | ((mode & 0o044) >> 2) : mode & ~0o111;
  await chmod(replacement, (mode ^ is.mode) & 0o100 ? flipped : mode);
}
