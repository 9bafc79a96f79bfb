// The agent's commits: saving them from its repository, and gathering its branches into one result.
import { join } from 'node:path';
import * as z from 'zod';
import type { Commit } from '../../../../shared/review';
import { fromLines, fromList, otherwise, toLines } from './git';
import { mergeTrees } from './merge';
import { seedRefs } from './seed';
import type { Snapshots } from './snapshots';
import { agentsRepository, type Worktree } from './worktree';

const COMMITS_SHOWN = 100;
const MESSAGE_CHARACTERS = 2000;
const HEADS = 'refs/heads/';

/** A branch of the copy with commits that the agent's last one lacks. */
export const sideSchema = z.object({ name: z.string(), tip: z.string(), apart: z.boolean() });
export type Side = z.output<typeof sideSchema>;

/** For git's `--stdin`: what `tips` reach, and the copy did not begin with. */
export async function onlyNew({ path, head }: Worktree, tips: string[]): Promise<string> {
  const known = new Set([head, ...(await seedRefs(path)).values()]);
  return toLines([...tips, ...[...known].map((id) => `^${id}`)]);
}

/** Oldest first, each followed by its parents. */
export async function newCommits(
  snapshots: Snapshots,
  worktree: Worktree,
  tips: string[],
): Promise<string[][]> {
  const options = ['--ignore-missing', '--reverse', '--topo-order', '--parents', '--stdin'];
  const input = await onlyNew(worktree, tips);
  const listing = await snapshots.ask(['rev-list', ...options], { input });
  return fromLines(listing).map((line) => line.split(' '));
}

/** Copies the objects behind the refs that the agent has moved, and gives those refs. */
export async function saveRefs(
  snapshots: Snapshots,
  worktree: Worktree,
  refs: Map<string, string>,
): Promise<Record<string, string>> {
  const before = (await seedRefs(worktree.path)).set('HEAD', worktree.head);
  // What it fetched can be fetched again.
  const moved = [...refs].filter(
    ([name, id]) => before.get(name) !== id && !name.startsWith('refs/remotes/'),
  );
  if (moved.length === 0) return {};
  const agentsObjects = join(agentsRepository(worktree), 'objects');
  const env = { GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(agentsObjects) };
  const tips = moved.map(([, id]) => id);
  const objects = await snapshots.objects(await onlyNew(worktree, tips), env);
  const found = await snapshots.ask(['cat-file', '--batch-check'], { input: toLines(objects) });
  const missing = found.match(/^\w+(?= missing$)/gm);
  if (missing) {
    const into = join(snapshots.folder, 'objects/pack/pack');
    await snapshots.ask(['pack-objects', '--quiet', into], {
      input: toLines(missing),
      env,
    });
  }
  return Object.fromEntries(moved);
}

/** Merges the agent's other branches into the tree of its files, as far as they agree with it. */
export async function gather(
  snapshots: Snapshots,
  worktree: Worktree,
  { refs, tip, files }: { refs: Record<string, string>; tip: string; files: string },
): Promise<{ result: string; sides: Side[]; commits: Commit[] }> {
  const seen = new Set<string>();
  const commits: Commit[] = [];
  async function unseen(from: string): Promise<string[]> {
    const all = await newCommits(snapshots, worktree, [from]);
    return all.map(([id = '']) => id).filter((id) => !seen.has(id));
  }
  async function list(ids: string[], branch: string | null, apart: boolean): Promise<void> {
    for (const id of ids) seen.add(id);
    commits.push(...(await describe(snapshots, ids)).map((it) => ({ ...it, branch, apart })));
  }
  if (tip !== worktree.head) await list(await unseen(tip), null, false);

  let result = files;
  const sides: Side[] = [];
  for (const [ref, theirs] of Object.entries(refs)) {
    const ids = ref.startsWith(HEADS) ? await unseen(theirs) : [];
    if (ids.length === 0) continue;
    const joined = [tip, ...sides.filter(({ apart }) => !apart).map((side) => side.tip)];
    const base = await snapshots.ask(['merge-base', theirs, ...joined]).catch(otherwise(null));
    const merged = base && (await mergeTrees(snapshots, { base, ours: result, theirs }));
    const apart = !merged || merged.conflicts.length > 0;
    if (!apart) result = merged.tree;
    const name = ref.slice(HEADS.length);
    sides.push({ name, tip: theirs, apart });
    await list(ids, name, apart);
  }
  return { result, sides, commits: commits.slice(-COMMITS_SHOWN) };
}

async function describe(
  snapshots: Snapshots,
  ids: string[],
): Promise<Omit<Commit, 'branch' | 'apart'>[]> {
  if (ids.length === 0) return [];
  const options = ['-z', '--no-walk=unsorted', '--format=%H%n%an%n%s%n%b'];
  const listing = await snapshots.ask(['log', ...options, ...ids.slice(-COMMITS_SHOWN)]);
  return fromList(listing).map((entry) => {
    const lines = entry.slice(0, MESSAGE_CHARACTERS).toWellFormed().split('\n');
    const [hash = '', author = '', subject = '', ...body] = lines;
    return { hash, author, subject, body: body.join('\n').trim() };
  });
}
