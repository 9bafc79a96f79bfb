import { createHash } from 'node:crypto';
import { createReadStream, existsSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import type { Diff } from '../../../../shared/commands/reviews';
import { Refusal } from '../../../../shared/refusal';
import { reviewMessages } from './messages';
import { countObjects } from './create';
import { fromList, type Git } from './git';
import { Snapshots } from './snapshots';
import { patchFile, snapshotsFolder, type Worktree } from './worktree';

const READABLE_PATCH_BYTES = 1024 * 1024;
const LEFT_OUT_SHOWN = 100;

export interface Changes {
  /** The tree of the worktree's files. */
  result: string;
  files: Diff['files'];
  /** The SHA-256 of the patch file. Null if no file changed. */
  patchHash: string | null;
  /** What the run made that no patch can hold: ignored files and nested repositories. */
  leftOut: string[];
  /** Deleting the worktree would lose nothing, not even a commit on some other branch. */
  untouched: boolean;
}

/** Compares the worktree's files, committed or not, with how they began, and writes the patch. */
export async function findChanges(git: Git, worktree: Worktree): Promise<Changes> {
  const { path, base } = worktree;
  if (!existsSync(path)) throw new Refusal('not-found', reviewMessages.missing(path));
  const snapshots = new Snapshots(git, snapshotsFolder(path));
  const added = await snapshots.untracked(path, base, ['--exclude-standard']);
  const result = await snapshots.take(path, base, added);
  const leftOut = await snapshots.untracked(path, result, ['--directory', '--no-empty-directory']);
  const diff = (...options: string[]): Promise<string> =>
    snapshots.run(path, ['diff-tree', '-r', '--find-renames', ...options, base, result]);

  const files = parseFiles(fromList(await diff('-z', '--raw', '--numstat')));
  await diff('--patch', '--binary', '--full-index', `--output=${patchFile(path)}`);
  const wroteObjects = (await countObjects(worktree)) !== worktree.objectFiles;
  return {
    result,
    files,
    patchHash: files.length > 0 ? await hashOf(patchFile(path)) : null,
    leftOut: leftOut.slice(0, LEFT_OUT_SHOWN),
    untouched: files.length === 0 && leftOut.length === 0 && !wroteObjects,
  };
}

/** The patch without its binary data, cut to a size that a page can show. */
export async function readablePatch(
  git: Git,
  { path, base }: Worktree,
  result: string,
): Promise<Pick<Diff, 'patch' | 'truncated'>> {
  if (result === base) return { patch: '', truncated: false };
  const snapshots = new Snapshots(git, snapshotsFolder(path));
  const file = join(snapshots.folder, 'readable.patch');
  const options = ['--patch', '--find-renames', `--output=${file}`];
  await snapshots.run(path, ['diff-tree', ...options, base, result]);
  const bytes = await buffer(createReadStream(file, { end: READABLE_PATCH_BYTES }));
  const truncated = bytes.length > READABLE_PATCH_BYTES;
  const end = truncated ? bytes.lastIndexOf('\n') + 1 : bytes.length;
  return { patch: bytes.toString('utf8', 0, end), truncated };
}

async function hashOf(file: string): Promise<string> {
  const hash = createHash('sha256');
  await pipeline(createReadStream(file), hash);
  return hash.digest('hex');
}

const CHANGE_BY_STATUS: Record<string, Diff['files'][number]['change']> = {
  A: 'added',
  D: 'deleted',
  R: 'renamed',
};

/** Git lists every file twice: first with its status, then with its counts of lines. */
function parseFiles(fields: string[]): Diff['files'] {
  let position = 0;
  const next = (): string => fields[position++] ?? '';
  const named: Pick<Diff['files'][number], 'path' | 'renamedFrom' | 'change'>[] = [];
  while (fields[position]?.startsWith(':')) {
    const status = next().split(' ')[4]?.[0] ?? '';
    const renamedFrom = status === 'R' ? next() : null;
    named.push({ path: next(), renamedFrom, change: CHANGE_BY_STATUS[status] ?? 'modified' });
  }
  return named.map((file) => {
    const [insertions, deletions] = next().split('\t');
    if (file.renamedFrom !== null) position += 2;
    return {
      ...file,
      patch: '',
      truncated: false,
      binary: insertions === '-',
      insertions: Number(insertions) || 0,
      deletions: Number(deletions) || 0,
    };
  });
}
