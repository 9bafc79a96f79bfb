// Putting commits on a branch of the user's repository. The checkout is never touched.
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { invalid, Refusal } from '../../../../shared/refusal';
import type { RunSummary } from '../../../../shared/run';
import { onlyNew } from './commits';
import { removeFolder } from './files';
import { askIn, fromLines, OFFLINE, otherwise, toLines, type Git } from './git';
import { History } from './history';
import { branchMessages } from './messages';
import { Snapshots } from './snapshots';
import type { Entry } from './register';
import { digestOf, type Work } from './work';
import type { Worktree } from './worktree';

const NAME_CHARACTERS = 40;

export function defaultBranchName(taskName: string, key: string): string {
  const words = taskName.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const slug = [...words.join('-')].slice(0, NAME_CHARACTERS).join('').replace(/-$/, '');
  return `belfry/${[slug, key.replace(/\W/g, '').slice(0, 8)].filter(Boolean).join('-')}`;
}

export interface BranchWish {
  name?: string;
  withUncommitted?: boolean;
}

/** Puts the work on a branch, and gives what the entry must remember of that. */
export async function makeBranch(
  git: Git,
  { key, worktree, branched: before }: Entry,
  work: Work,
  { taskName, finishedAt, dueAt }: RunSummary,
  wish: BranchWish,
): Promise<{ branched: NonNullable<Entry['branched']>; otherBranches: string[] }> {
  const name = wish.name ?? before?.name ?? defaultBranchName(taskName, key);
  const withUncommitted = wish.withUncommitted ?? before?.withUncommitted ?? false;
  // What the user has taken back must not stay in the history of a branch by another name.
  const isFresh = before?.name !== name && before?.withUncommitted === true && !withUncommitted;
  const earlier = isFresh ? null : before;
  const isSame = earlier?.work === digestOf(work) && earlier.withUncommitted === withUncommitted;
  const last = { message: taskName, at: finishedAt ?? dueAt };
  const { commit, holds } = isSame
    ? earlier
    : await new History(git, worktree, withUncommitted).tipFor(work, last, earlier);
  const ours = before?.name === name ? before.commit : null;
  // The user may have gone on from a branch that needs nothing more.
  const stands = commit === ours && (await branchTip(git, worktree, name)) !== null;
  if (!stands) await putBranch(git, worktree, { name, commit, ours });
  return {
    branched: { name, commit, holds, withUncommitted, work: digestOf(work) },
    otherBranches: await putSidesApart(git, worktree, work, name, withUncommitted),
  };
}

const branchTip = (git: Git, { source }: Worktree, name: string): Promise<string | null> =>
  askIn(git, source)('show-ref', '--verify', '--hash', `refs/heads/${name}`).catch(otherwise(null));

/** Makes the branch, or moves it on from `ours`, where Belfry put it before. Safe to repeat. */
async function putBranch(
  git: Git,
  worktree: Worktree,
  { name, commit, ours }: { name: string; commit: string; ours: string | null },
): Promise<void> {
  const ask = askIn(git, worktree.source);
  const ref = `refs/heads/${name}`;
  if ((await ask('check-ref-format', '--branch', name).catch(otherwise(null))) !== name)
    throw invalid('name', branchMessages.badName(name));
  const now = await branchTip(git, worktree, name);
  if (now === commit) return;
  if (now !== null && now !== ours)
    throw new Refusal('conflict', branchMessages[ours ? 'moved' : 'taken'](name), 'name');
  if (fromLines(await ask('worktree', 'list', '--porcelain')).includes(`branch ${ref}`))
    throw new Refusal('conflict', branchMessages.checkedOut(name), 'name');
  await sendObjects(git, worktree, commit);
  await ask('update-ref', '-m', 'made by Belfry', ref, commit, now ?? '');
}

/** Git checks each object on the way in, as it would those of a stranger's server. */
async function sendObjects(git: Git, worktree: Worktree, commit: string): Promise<void> {
  const snapshots = new Snapshots(git, worktree.path);
  const scratch = join(snapshots.folder, 'sending');
  await mkdir(scratch, { recursive: true });
  try {
    const objects = await snapshots.objects(await onlyNew(worktree, [commit]));
    const name = await snapshots.ask(['pack-objects', '--quiet', join(scratch, 'pack')], {
      input: toLines(objects),
    });
    const inputFile = join(scratch, `pack-${name}.pack`);
    await git(['unpack-objects', '-q', '--strict'], {
      cwd: worktree.source,
      inputFile,
      env: OFFLINE,
    });
  } finally {
    await removeFolder(scratch);
  }
}

/** Gives each branch of the copy that conflicts with the rest a branch of its own, beside `main`. */
export async function putSidesApart(
  git: Git,
  worktree: Worktree,
  { sides }: Work,
  main: string,
  withUncommitted = false,
): Promise<string[]> {
  const names: string[] = [];
  const history = new History(git, worktree, withUncommitted);
  for (const side of sides.filter(({ apart }) => apart)) {
    const commit = (await history.remake([side.tip])).get(side.tip) ?? side.tip;
    const wanted = `${main}-${side.name.replaceAll('/', '-')}`;
    const isFree = [null, commit].includes(await branchTip(git, worktree, wanted));
    const name = isFree ? wanted : `${wanted}-${commit.slice(0, 7)}`;
    await putBranch(git, worktree, { name, commit, ours: null });
    names.push(name);
  }
  return names;
}
