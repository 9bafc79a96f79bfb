// A three-way merge of trees. Git's own needs a checkout before 2.38, and would start merge drivers.
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { removeFolder } from './files';
import { otherwise } from './git';
import type { Snapshots, TreeChange, TreeEntry } from './snapshots';

type Side = TreeEntry | null;
const CONFLICT = Symbol('conflict');

export interface Merge {
  base: string;
  ours: string;
  theirs: string;
  /** Drops or rewrites their changes, before they are merged. */
  adapt?: (changes: TreeChange[]) => Promise<TreeChange[]>;
}

export interface Merged {
  /** Of no use if there are conflicts. */
  tree: string;
  conflicts: string[];
}

const same = (a: Side, b: Side): boolean => a?.id === b?.id && a?.mode === b?.mode;
const isPlainFile = (side: Side): side is TreeEntry => side?.mode.startsWith('100') ?? false;

/** Brings the change from `base` to `theirs` into `ours`. */
export async function mergeTrees(snapshots: Snapshots, merge: Merge): Promise<Merged> {
  const { base, ours, theirs, adapt } = merge;
  if (base === ours && !adapt) return { tree: theirs, conflicts: [] };
  const byPath = (changes: TreeChange[]) => new Map(changes.map((it) => [it.path, it]));
  const ourChanges = byPath(await snapshots.changes(base, ours));
  const asTheyAre = await snapshots.changes(base, theirs);
  const theirChanges = byPath(adapt ? await adapt(asTheyAre) : asTheyAre);
  const untouched = byPath(asTheyAre);
  const ourSide = (path: string): Side =>
    ourChanges.has(path)
      ? (ourChanges.get(path)?.after ?? null)
      : (untouched.get(path)?.before ?? null);

  const sides = new Map(
    [...theirChanges].map(([path, it]): [string, Sides] => [
      path,
      { base: it.before, ours: ourSide(path), theirs: it.after },
    ]),
  );
  const edits = new Map<string, Side>();
  const isEditAndDeletion = ({ base, ours, theirs }: Sides): boolean =>
    !ours !== !theirs && base !== null && !same(base, ours ?? theirs);
  if ([...sides.values()].some(isEditAndDeletion)) {
    // An edit on one side follows a file that the other has moved.
    for (const { path, oldPath, after } of await renames(snapshots, base, theirs)) {
      const old = sides.get(oldPath);
      if (!old?.ours || ourChanges.has(path) || !isEditAndDeletion(old)) continue;
      sides.set(path, { ...old, theirs: sides.get(path)?.theirs ?? after }).delete(oldPath);
      edits.set(oldPath, null);
    }
    for (const { path, oldPath, after } of await renames(snapshots, base, ours)) {
      const old = sides.get(oldPath);
      if (old?.theirs && !sides.has(path)) sides.set(path, { ...old, ours: after }).delete(oldPath);
    }
  }

  const conflicts: string[] = [];
  for (const [path, each] of sides) {
    const merged = await mergeEntry(snapshots, each);
    if (merged === CONFLICT) conflicts.push(path);
    else if (!same(merged, ourSide(path)) || !theirChanges.has(path)) edits.set(path, merged);
  }
  const tree = await snapshots.edit(ours, edits);
  // Where a file meets a folder of its name, git's index silently drops one of them.
  const made = byPath(await snapshots.changes(ours, tree));
  const dropped = [...made.keys()].filter((path) => !edits.has(path));
  const refused = [...edits].flatMap(([path, entry]) =>
    entry && !made.has(path) && !same(entry, ourSide(path)) ? path : [],
  );
  return { tree, conflicts: [...conflicts, ...dropped, ...refused].sort() };
}

const renames = (snapshots: Snapshots, from: string, to: string): Promise<TreeChange[]> =>
  snapshots.changes(from, to, '--find-renames', '--diff-filter=R');

interface Sides {
  base: Side;
  ours: Side;
  theirs: Side;
}

async function mergeEntry(
  snapshots: Snapshots,
  { base, ours, theirs }: Sides,
): Promise<Side | typeof CONFLICT> {
  if (same(ours, theirs) || same(base, theirs)) return ours;
  if (same(base, ours)) return theirs;
  if (!isPlainFile(base) || !isPlainFile(ours) || !isPlainFile(theirs)) return CONFLICT;
  const mode = theirs.mode === base.mode ? ours.mode : theirs.mode;
  if (theirs.id === base.id || theirs.id === ours.id) return { mode, id: ours.id };
  if (ours.id === base.id) return { mode, id: theirs.id };
  const id = await mergeText(snapshots, [ours.id, base.id, theirs.id]);
  return id ? { mode, id } : CONFLICT;
}

/** Puts a blob's bytes in a file under `scratch`. */
export async function unpackBlob(
  snapshots: Snapshots,
  scratch: string,
  id: string,
): Promise<string> {
  await mkdir(scratch, { recursive: true });
  return resolve(scratch, (await snapshots.run(scratch, ['unpack-file', id])).trim());
}

/** Null if lines conflict, or a file is binary. */
async function mergeText(snapshots: Snapshots, ids: string[]): Promise<string | null> {
  const scratch = join(snapshots.folder, 'merging');
  try {
    const files = await Promise.all(ids.map((id) => unpackBlob(snapshots, scratch, id)));
    await alignLineEndings(files);
    const isClean = await snapshots
      .ask(['merge-file', '--quiet', ...files])
      .then(() => true, otherwise(false));
    return isClean
      ? await snapshots.ask(['hash-object', '-w', '--no-filters', `${files[0]}`])
      : null;
  } finally {
    await removeFolder(scratch);
  }
}

/** A checkout may have CRLF where its commits have LF. The other two then take the first's ending. */
async function alignLineEndings(files: string[]): Promise<void> {
  const texts = await Promise.all(files.map((file) => readFile(file, 'latin1')));
  const [ours, base] = texts.map((text) => /\r?\n/.exec(text)?.[0]);
  if (!ours || !base || ours === base) return;
  for (const [index, file] of files.entries())
    if (index > 0) await writeFile(file, (texts[index] ?? '').replace(/\r?\n/g, ours), 'latin1');
}
