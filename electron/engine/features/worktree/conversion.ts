import { join } from 'node:path';
import { OFFLINE } from '../fetch-branch';
import { removeFolder } from './files';
import { fromLine, fromList, toList, type Git } from './git';
import { unpackBlob } from './merge';
import type { Snapshots, TreeChange, TreeEntry } from './snapshots';
import { askIn } from './source';
import type { Worktree } from './worktree';

const CONVERTING = ['filter', 'text', 'eol', 'ident', 'working-tree-encoding'];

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

  async function ruledAmong(paths: string[]): Promise<Set<string>> {
    const autocrlf = await askIn(git, source)('config', '--default=false', 'core.autocrlf');
    if (autocrlf !== 'false') return new Set(paths);
    const call = { cwd: source, input: toList(paths), env: OFFLINE };
    const fields = fromList(await git(['check-attr', '-z', '--stdin', ...CONVERTING], call));
    return new Set(fields.filter((_, at) => at % 3 === 0 && fields[at + 2] !== 'unspecified'));
  }

  return async (changes, from) => {
    const ruled = await ruledAmong(changes.map(({ path }) => path));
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
