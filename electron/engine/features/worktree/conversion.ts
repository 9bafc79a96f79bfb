// Between the form of a file in a checkout and its form in a commit.
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { removeFolder } from './files';
import { askIn, fromLine, fromList, OFFLINE, toList, type Git } from './git';
import { unpackBlob } from './merge';
import { Snapshots, type TreeChange, type TreeEntry } from './snapshots';
import type { Worktree } from './worktree';

const CONVERTING = ['filter', 'text', 'eol', 'ident', 'working-tree-encoding'];

/** The paths for which the source sets one of these attributes. */
export async function withAttributes(
  git: Git,
  source: string,
  paths: string[],
  names: string[],
): Promise<string[]> {
  if (paths.length === 0) return [];
  const call = { cwd: source, input: toList(paths), env: OFFLINE };
  const fields = fromList(await git(['check-attr', '-z', '--stdin', '--all'], call));
  return fields.filter(
    (_, at) => at % 3 === 0 && names.includes(fields[at + 1] ?? '') && fields[at + 2] !== 'unset',
  );
}

/** The paths whose two forms may differ. */
export async function ruledAmong(git: Git, source: string, paths: string[]): Promise<Set<string>> {
  if (paths.length === 0) return new Set();
  const autocrlf = await askIn(git, source)('config', '--default=false', 'core.autocrlf');
  return new Set(
    autocrlf === 'false' ? await withAttributes(git, source, paths, CONVERTING) : paths,
  );
}

/** The tree with `paths` as the source would check them out from the copy's first commit. */
export async function checkedOut(
  git: Git,
  { path, source, head }: Pick<Worktree, 'path' | 'source' | 'head'>,
  tree: string,
  paths: string[],
): Promise<string> {
  const snapshots = new Snapshots(git, path);
  const scratch = join(snapshots.folder, 'checking-out');
  const files = join(scratch, 'files');
  const call = { cwd: source, env: { ...OFFLINE, GIT_INDEX_FILE: join(scratch, 'index') } };
  await removeFolder(scratch);
  try {
    await mkdir(files, { recursive: true });
    await git(['-c', 'core.splitIndex=false', 'read-tree', head], call);
    const input = toList(paths);
    await git(['checkout-index', `--prefix=${files}/`, '-z', '--stdin'], { ...call, input });
    return await snapshots.takeOnly(files, tree, paths);
  } finally {
    await removeFolder(scratch);
  }
}

/**
 * The copy holds files as a checkout does. A commit must hold them as the user's `git add` would,
 * or a file that a filter encrypts would be pushed in the clear. Attributes and filters are taken
 * from the source, never from the copy. The function converts changes that start at the tree `from`.
 */
export function asCommitted(
  git: Git,
  snapshots: Snapshots,
  { source, head }: Worktree,
): (changes: TreeChange[], from: string) => Promise<TreeChange[]> {
  const known = new Map<string, string>();

  async function convert(path: string, entry: TreeEntry | null): Promise<TreeEntry | null> {
    if (!entry?.mode.startsWith('100')) return entry;
    const key = `${entry.id} ${path}`;
    const id = known.get(key) ?? (await store(path, entry.id));
    known.set(key, id);
    return { ...entry, id };
  }

  async function store(path: string, blob: string): Promise<string> {
    const scratch = join(snapshots.folder, 'converting');
    try {
      const file = await unpackBlob(snapshots, scratch, blob);
      const env = { ...OFFLINE, GIT_OBJECT_DIRECTORY: join(snapshots.folder, 'objects') };
      const args = ['-c', 'core.safecrlf=false', 'hash-object', '-w', `--path=${path}`, file];
      return fromLine(await git(args, { cwd: source, env }));
    } finally {
      await removeFolder(scratch);
    }
  }

  return async (changes, from) => {
    const ruled = await ruledAmong(
      git,
      source,
      changes.map(({ path }) => path),
    );
    if (ruled.size === 0) return changes;
    const uncommitted = new Set(await snapshots.differences(head, from));
    const converted: TreeChange[] = [];
    for (const change of changes) {
      const { path } = change;
      const isRuled = ruled.has(path);
      converted.push({
        ...change,
        before:
          isRuled && uncommitted.has(path) ? await convert(path, change.before) : change.before,
        after: isRuled ? await convert(path, change.after) : change.after,
      });
    }
    return converted;
  };
}
