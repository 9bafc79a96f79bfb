import { mkdir, rename, rm, rmdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { fromLine, GitFailure, type Git } from './git';
import { Snapshots } from './snapshots';
import { patchFile, snapshotsFolder, type Worktree } from './worktree';

/** Inside the source, so that files move into place within one file system. */
const STAGING_FOLDER = '.belfry-accepting';

export type Drift =
  | { kind: 'commit' }
  | { kind: 'files'; paths: string[] }
  /** Something new in the source is where the patch would put a file. */
  | { kind: 'obstacle'; detail: string };

/** How the source differs from when the run began. Call it after `findChanges`. */
export async function findDrift(git: Git, worktree: Worktree): Promise<Drift | null> {
  const { path, source, base } = worktree;
  const head = fromLine(await git(['rev-parse', '--verify', 'HEAD'], { cwd: source }));
  if (head !== worktree.head) return { kind: 'commit' };

  const snapshots = new Snapshots(git, snapshotsFolder(path));
  const paths = await snapshots.differences(base, await snapshots.take(source, base));
  if (paths.length > 0) return { kind: 'files', paths };
  try {
    await snapshots.run(source, ['apply', '--check', '--whitespace=nowarn', patchFile(path)]);
    return null;
  } catch (error) {
    if (error instanceof GitFailure) return { kind: 'obstacle', detail: error.message };
    throw error;
  }
}

/**
 * Brings the source's files from `base` to `result`. `git apply` can be killed with a file half
 * written; here each file is whole at every moment, so a second call takes up where one stopped.
 * False, with nothing more written, if someone has edited one of the files in between.
 */
export async function applyResult(git: Git, worktree: Worktree, result: string): Promise<boolean> {
  const progress = await progressOf(git, worktree, result);
  if (progress.edited.length > 0) return false;
  await progress.move(progress.waiting, result);
  return true;
}

/** Undoes as much of `applyResult` as happened, and spares files that were edited since. */
export async function takeBack(git: Git, worktree: Worktree, result: string): Promise<void> {
  const progress = await progressOf(git, worktree, result);
  await progress.move(progress.applied, worktree.base);
}

interface Progress {
  applied: string[];
  waiting: string[];
  edited: string[];
  move(paths: string[], tree: string): Promise<void>;
}

async function progressOf(git: Git, worktree: Worktree, result: string): Promise<Progress> {
  const { path, source, base } = worktree;
  const snapshots = new Snapshots(git, snapshotsFolder(path));
  const changed = await snapshots.differences(base, result);
  const current = await snapshots.take(
    source,
    base,
    await snapshots.differences(base, result, 'A'),
  );
  const notAtBase = new Set(await snapshots.differences(current, base));
  const notAtResult = new Set(await snapshots.differences(current, result));
  return {
    applied: changed.filter((file) => !notAtResult.has(file)),
    waiting: changed.filter((file) => !notAtBase.has(file)),
    edited: changed.filter((file) => notAtBase.has(file) && notAtResult.has(file)),
    async move(paths, tree) {
      const absent = new Set(await snapshots.differences(current, tree, 'D'));
      const written = paths.filter((file) => !absent.has(file));
      const staging = join(source, STAGING_FOLDER);
      await rm(staging, { recursive: true, force: true });
      try {
        await snapshots.write(tree, staging, written);
        for (const file of paths) if (absent.has(file)) await removeFile(source, file);
        for (const file of written) {
          await mkdir(dirname(join(source, file)), { recursive: true });
          await rename(join(staging, file), join(source, file));
        }
      } finally {
        await rm(staging, { recursive: true, force: true });
      }
    },
  };
}

/** Like git, removes the folders that this leaves empty. */
async function removeFile(root: string, file: string): Promise<void> {
  await rm(join(root, file), { force: true });
  try {
    for (let folder = dirname(file); folder !== '.'; folder = dirname(folder)) {
      await rmdir(join(root, folder));
    }
  } catch {
    // The first folder that holds something else ends the climb.
  }
}
