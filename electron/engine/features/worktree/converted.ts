// A file can differ from its commit with no edit, through line endings or a filter such as LFS.
// A review that waits does not store such files, as the source can make them again.
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { writeDurably } from '../../store/durable-file';
import { onlyNew } from './commits';
import { checkedOut, ruledAmong } from './conversion';
import { fromList, otherwise, toLines, toList, type Git } from './git';
import { Snapshots, type TreeChange, type TreeEntry } from './snapshots';
import type { Work } from './work';
import type { Worktree } from './worktree';

/** The list of the paths that were dropped. */
const DROPPED = 'refs/dropped';

const treesOf = ({ start, base }: Worktree, { files, result }: Work): string[] => [
  ...new Set([start ?? base, base, files, result]),
];

/** Of those files that nobody has touched since the copy began, only the committed form stays. */
export async function dropConverted(git: Git, worktree: Worktree, work: Work): Promise<void> {
  const { path, source, head } = worktree;
  const snapshots = new Snapshots(git, path);
  const trees = treesOf(worktree, work);
  const [start = '', ...later] = trees;
  const touched = await Promise.all(later.map((tree) => snapshots.differences(start, tree)));
  const needed = new Set(touched.flat());
  const differing = (await snapshots.changes(start, head, '--diff-filter=M')).filter(
    (change) => !needed.has(change.path),
  );
  const ruled = await ruledAmong(git, source, pathsOf(differing));
  if (ruled.size === 0) return;

  const again = await checkedOut(git, worktree, start, [...ruled]);
  for (const edited of await snapshots.differences(start, again)) ruled.delete(edited);
  const dropped = differing.filter((change) => ruled.has(change.path));
  if (dropped.length === 0) return;
  const edits = new Map(dropped.map((change) => [change.path, change.after]));
  const slim = await editEach(snapshots, trees, edits);

  const spare = await snapshots.objects(
    toLines([...trees, again, ...slim.map((tree) => `^${tree}`)]),
  );
  const committed = await snapshots.objects(await onlyNew(worktree, Object.values(work.refs)));
  const kept = new Set([...trees, ...committed]);
  const list = await snapshots.ask(['hash-object', '-w', '--stdin'], {
    input: toList(pathsOf(dropped)),
  });
  replace(snapshots, trees, slim, list);
  for (const id of spare.filter((each) => !kept.has(each)))
    await rm(join(snapshots.folder, 'objects', id.slice(0, 2), id.slice(2)), { force: true });
}

/** Undoes `dropConverted`, with the files as the source would check them out today. */
export async function restoreConverted(git: Git, worktree: Worktree, work: Work): Promise<void> {
  const snapshots = new Snapshots(git, worktree.path);
  const paths = await snapshots.ask(['cat-file', 'blob', DROPPED]).then(fromList, otherwise([]));
  if (paths.length === 0) return;
  const trees = treesOf(worktree, work);
  const [start = ''] = trees;
  const entries = await snapshots.entries(await checkedOut(git, worktree, start, paths));
  const edits = new Map(paths.map((path) => [path, entries.get(path) ?? null]));
  replace(snapshots, trees, await editEach(snapshots, trees, edits));
}

const pathsOf = (changes: TreeChange[]): string[] => changes.map(({ path }) => path);

async function editEach(
  snapshots: Snapshots,
  trees: string[],
  edits: Map<string, TreeEntry | null>,
): Promise<string[]> {
  const edited: string[] = [];
  for (const tree of trees) edited.push(await snapshots.edit(tree, edits));
  return edited;
}

/**
 * The ledger and `packed.json` name the trees, so the names stay, and git reads others in their
 * place. The refs are written as one file, since a crash must not leave only some trees replaced.
 */
function replace({ folder }: Snapshots, trees: string[], by: string[], list?: string): void {
  const refs = trees.flatMap((tree, at) =>
    by[at] === tree ? [] : `${by[at]} refs/replace/${tree}`,
  );
  const file = join(folder, 'packed-refs');
  writeDurably([file], toLines(list ? [`${list} ${DROPPED}`, ...refs] : refs));
}
