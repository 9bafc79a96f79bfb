// Reading what an agent has done in its copy.
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';
import { Refusal } from '../../../../shared/refusal';
import { commitSchema } from '../../../../shared/review';
import { isByProduct } from './by-products';
import { gather, saveRefs, sideSchema } from './commits';
import type { Git } from './git';
import { reviewMessages } from './messages';
import { refsOf } from './seed';
import { Snapshots } from './snapshots';
import { agentsRepository, isAmong, packedFile, type Worktree } from './worktree';

const workSchema = z.object({
  /** The tree of the copy's files, and that with the agent's other branches merged in. */
  files: z.string(),
  result: z.string(),
  /** The commit that the agent ended on, and the branch if it was on one. */
  tip: z.string(),
  branch: z.string().nullable(),
  /** The refs that it moved or made. */
  refs: z.record(z.string(), z.string()),
  sides: z.array(sideSchema),
  commits: z.array(commitSchema),
  /** What it made that no patch holds, and that is no by-product: ignored files and repositories. */
  leftOut: z.array(z.string()),
  /** Something, such as a stash, would not come back from packing. */
  needsFolder: z.boolean(),
});
export type Work = z.output<typeof workSchema>;

/** The same for as long as a branch that was made of it holds all of it. */
export const digestOf = ({ result, tip, sides }: Work): string =>
  [result, tip, ...sides.map((side) => side.tip)].join(' ');

export const isPacked = ({ path }: Worktree): boolean => existsSync(packedFile(path));

/** Everything in it is then in Belfry's own repository, but for what is `leftOut`. */
export async function readWork(git: Git, worktree: Worktree): Promise<Work> {
  const { path, head, base, provided } = worktree;
  if (isPacked(worktree))
    return workSchema.parse(JSON.parse(await readFile(packedFile(path), 'utf8')));
  if (!existsSync(path)) throw new Refusal('not-found', reviewMessages.missing(path));

  const snapshots = new Snapshots(git, path);
  const found = await refsOf(git, worktree);
  const refs = found ? await saveRefs(snapshots, worktree, found) : {};
  const tip = refs.HEAD ?? head;
  // A file that it committed is meant, even if git would ignore it.
  const committed = await snapshots.differences(head, tip, '--diff-filter=A');
  const files = await snapshots.takeAll(path, base, provided, committed);
  const gathered = await gather(snapshots, worktree, { refs, tip, files });
  const result = await withoutProvided(snapshots, worktree, gathered.result);

  const repository = agentsRepository(worktree);
  const headFile = found ? await readFile(join(repository, 'HEAD'), 'utf8') : '';
  const isUnreadable = !found && existsSync(repository);
  return {
    ...gathered,
    files,
    result,
    tip,
    branch: /^ref: (refs\/heads\/\S+)/.exec(headFile)?.[1] ?? null,
    refs,
    leftOut: await leftOutOf(snapshots, worktree, files),
    needsFolder: isUnreadable || 'refs/stash' in refs || existsSync(join(repository, 'worktrees')),
  };
}

async function withoutProvided(
  snapshots: Snapshots,
  { base, provided }: Worktree,
  tree: string,
): Promise<string> {
  const added = await snapshots.differences(base, tree, '--diff-filter=A');
  const unwanted = added.filter((file) => isAmong(file, provided));
  return snapshots.edit(tree, new Map(unwanted.map((file) => [file, null])));
}

async function leftOutOf(
  snapshots: Snapshots,
  { path, provided }: Worktree,
  files: string,
): Promise<string[]> {
  const isWork = (name: string): boolean => !isByProduct(name) && !isAmong(name, provided);
  const names = (await snapshots.ignored(path, files)).filter(isWork);
  const folders = names.filter((name) => name.endsWith('/')).map((name) => `:(literal)${name}`);
  if (folders.length === 0) return names;
  // A folder may hold nothing but by-products.
  const inside = (await snapshots.ignored(path, files, ['--', ...folders])).filter(isWork);
  return names.filter(
    (name) => !name.endsWith('/') || inside.some((file) => isAmong(file, [name])),
  );
}
