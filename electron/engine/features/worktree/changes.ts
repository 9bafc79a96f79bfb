// The change as the user reads it: files, counts and the patch.
import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import type { Diff } from '../../../../shared/commands/reviews';
import { fromList, type Git } from './git';
import { Snapshots } from './snapshots';
import { readWork, type Work } from './work';
import { patchFile, type Worktree } from './worktree';

const READABLE_PATCH_BYTES = 1024 * 1024;
const READABLE_FILE_BYTES = READABLE_PATCH_BYTES / 4;
/** Enough to get past a lock file to the files after it. */
const PATCH_BYTES_READ = 32 * READABLE_PATCH_BYTES;

export interface Changes {
  work: Work;
  files: Diff['files'];
  /** The SHA-256 of the patch file. Null if no file changed. */
  patchHash: string | null;
  /** Deleting the worktree would lose nothing, not even a commit on some other branch. */
  untouched: boolean;
}

/** Compares the agent's work, committed or not, with how the copy began, and writes the patch. */
export async function findChanges(git: Git, worktree: Worktree): Promise<Changes> {
  const { path, base } = worktree;
  const work = await readWork(git, worktree);
  const snapshots = new Snapshots(git, path);
  const diff = (...options: string[]): Promise<string> =>
    snapshots.ask(['diff-tree', '-r', '--find-renames', ...options, base, work.result]);

  const files = parseFiles(fromList(await diff('-z', '--raw', '--numstat')));
  // The patch needs nothing of the source, so a failure must not leave it cut short.
  await diff('--patch', '--binary', '--full-index', `--output=${patchFile(path)}.new`);
  await rename(`${patchFile(path)}.new`, patchFile(path));
  return {
    work,
    files,
    patchHash: files.length > 0 ? await hashOf(patchFile(path)) : null,
    untouched: files.length + work.commits.length + work.leftOut.length === 0 && !work.needsFolder,
  };
}

/** The patch without its binary data, whole and by file, cut to a size that a page can show. */
export async function readablePatch(
  git: Git,
  { path, base }: Worktree,
  { work, files }: Changes,
): Promise<Pick<Diff, 'files' | 'patch' | 'truncated'>> {
  const snapshots = new Snapshots(git, path);
  const file = join(snapshots.folder, 'readable.patch');
  const options = ['--patch', '--find-renames', `--output=${file}`];
  await snapshots.ask(['diff-tree', ...options, base, work.result]);
  const bytes = await buffer(createReadStream(file, { end: PATCH_BYTES_READ }));
  await rm(file);

  const parts = partsOf(bytes.toString());
  let room = READABLE_PATCH_BYTES;
  const shown = files.map((each, index) => {
    const whole = parts[index] ?? '';
    const limit = files.length === 1 ? room : Math.min(room, READABLE_FILE_BYTES);
    const kept = Buffer.from(whole).subarray(0, limit);
    const patch = kept.toString('utf8', 0, kept.lastIndexOf('\n') + 1);
    room -= Buffer.byteLength(patch);
    return { ...each, patch, truncated: whole === '' || patch !== whole };
  });
  return {
    files: shown,
    patch: shown.map(({ patch }) => patch).join(''),
    truncated: shown.some(({ truncated }) => truncated),
  };
}

/** One for each file. Git writes a file that became a link as two parts under the same heading. */
function partsOf(patch: string): string[] {
  const parts: string[] = [];
  for (const part of patch.split(/(?<=\n)(?=diff --git )/)) {
    const isSameFile = parts.at(-1)?.startsWith(part.slice(0, part.indexOf('\n') + 1));
    parts.push(isSameFile ? `${parts.pop()}${part}` : part);
  }
  return parts;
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
