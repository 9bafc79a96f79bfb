// While a review waits, only its change is stored. The folder is made again when it is needed.
import { constants } from 'node:fs';
import { cp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { writeDurably } from '../../store/durable-file';
import { dropConverted, restoreConverted } from './converted';
import { removeFolder } from './files';
import { askIn, type Git } from './git';
import { dropLostRefs, plantRepository } from './seed';
import { Snapshots } from './snapshots';
import { isPacked, readWork, type Work } from './work';
import { leftOutFolder, packedFile, type Worktree } from './worktree';

async function copyLeftOut({ leftOut }: Work, from: string, to: string): Promise<void> {
  const options = { recursive: true, verbatimSymlinks: true, mode: constants.COPYFILE_FICLONE };
  for (const name of leftOut) await cp(join(from, name), join(to, name), options);
}

/** Safe to repeat: nothing is deleted until `packed.json` says that all has been stored. */
export async function pack(git: Git, worktree: Worktree, work: Work): Promise<void> {
  const { path } = worktree;
  if (!isPacked(worktree)) {
    await removeFolder(leftOutFolder(path));
    await copyLeftOut(work, path, leftOutFolder(path));
    writeDurably([packedFile(path)], JSON.stringify(work));
  }
  await removeFolder(path);
  await dropConverted(git, worktree, work).finally(() => dropIndex(git, worktree));
}

/** It lists every file of the repository, and is made anew for each use. */
export const dropIndex = (git: Git, { path }: Worktree): Promise<void> =>
  rm(new Snapshots(git, path).indexFile, { force: true });

/** `provide` gets the copy as it first was, before anything of the agent's is back in it. */
export async function unpack(
  git: Git,
  worktree: Worktree,
  provide: (bare: Worktree) => Promise<Worktree>,
): Promise<Worktree> {
  const { path, start, base } = worktree;
  const work = await readWork(git, worktree);
  const snapshots = new Snapshots(git, path);
  try {
    await removeFolder(path);
    await restoreConverted(git, worktree, work);
    await snapshots.write(start ?? base, path);
    await plantRepository(git, worktree);
    await dropLostRefs(git, worktree);
    const { base: now, provided } = await provide({ ...worktree, base: start ?? base });

    const ask = askIn(git, path);
    for (const [name, id] of Object.entries(work.refs))
      if (name !== 'HEAD') await ask('update-ref', name, id);
    await ask('update-ref', '--no-deref', 'HEAD', work.tip);
    if (work.branch) await ask('symbolic-ref', 'HEAD', work.branch);
    await ask('read-tree', work.tip);
    await snapshots.advance(path, now, work.files);
    await copyLeftOut(work, leftOutFolder(path), path);
    await rm(packedFile(path));
    await removeFolder(leftOutFolder(path));
    return { ...worktree, provided: [...new Set([...worktree.provided, ...provided])] };
  } finally {
    if (isPacked(worktree)) await removeFolder(path);
  }
}
