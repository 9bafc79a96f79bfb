// What a copy gets beside the repository's files: ignored files of the source, and the set-up.
import { constants, existsSync } from 'node:fs';
import { cp, lstat, readdir, readFile, writeFile } from 'node:fs/promises';
import { isAbsolute, join, posix, relative, sep } from 'node:path';
import type { Review } from '../../../../shared/review';
import type { Task } from '../../../../shared/task';
import { SECOND } from '../../../../shared/time';
import { withOutput } from '../../runs/detail';
import { RunStop } from '../../runs/extension';
import { decodeText } from '../../store/decode-text';
import { pastedPath } from '../../store/full-path';
import { describeEnd, tailOf } from '../command-problems';
import { runCommand, terminalEnv } from '../run-command';
import { filesAmong, foldersAbove } from './files';
import { askIn, fromList, otherwise, toList, type Git } from './git';
import { Snapshots } from './snapshots';
import { snapshotsFolder, workspaceIn, type Worktree } from './worktree';

const INCLUDE_FILE = '.worktreeinclude';
const CHARACTERS_FOR_RECORD = 1000;

/** A `--copy` as ignore patterns: from the top folder and from the workspace. None if it is outside. */
export function patternsFor(typed: string, top: string, prefix: string): string[] {
  const path = pastedPath(typed);
  const ways = isAbsolute(path) ? [relative(top, path)] : [path, prefix + path];
  return ways
    .map((way) => posix.normalize(way.replaceAll(sep, '/')))
    .filter((way) => !/^\.\.(\/|$)/.test(way))
    .map((way) => (isAbsolute(path) ? `/${way}` : way));
}

/** Copies the untracked files that `.worktreeinclude` or `wanted` name, and gives their paths. */
export async function bringFiles(
  git: Git,
  worktree: Worktree,
  wanted: string[],
): Promise<string[]> {
  const { path, source, prefix } = worktree;
  const listed = await readFile(join(source, INCLUDE_FILE)).then(
    (bytes) => decodeText(bytes, { name: INCLUDE_FILE }),
    () => '',
  );
  const patterns = [listed, ...wanted.flatMap((each) => patternsFor(each, source, prefix))];
  if (patterns.join('').trim() === '') return [];
  const patternFile = join(snapshotsFolder(path), 'info/include');
  await writeFile(patternFile, patterns.join('\n').replace(/\r\n?/g, '\n'));
  const options = ['--others', '--ignored', '--directory', `--exclude-from=${patternFile}`];
  const found = fromList(await askIn(git, source)('ls-files', '-z', ...options));

  const brought: string[] = [];
  for (const name of found) {
    const isThere = await lstat(join(path, name)).then(Boolean, () => false);
    // The start may have a file or a link where the checkout has a folder.
    if (isThere || (await filesAmong(path, foldersAbove(name))).length > 0) continue;
    await cp(join(source, name), join(path, name), {
      recursive: true,
      verbatimSymlinks: true,
      preserveTimestamps: true,
      mode: constants.COPYFILE_FICLONE,
      // A socket or a pipe cannot be copied.
      filter: (from) => lstat(from).then((it) => !it.isSocket() && !it.isFIFO()),
    });
    brought.push(name);
  }
  return exactly(new Snapshots(git, path), path, brought);
}

/** A folder that git does not ignore is named by its content, so that what the agent adds to it counts. */
async function exactly(snapshots: Snapshots, root: string, names: string[]): Promise<string[]> {
  const folders = names.filter((name) => name.endsWith('/')).map((name) => name.slice(0, -1));
  if (folders.length === 0) return names;
  const answer = await snapshots
    .run(root, ['check-ignore', '--no-index', '-z', '--stdin'], { input: toList(folders) })
    .catch(otherwise(''));
  const ignored = new Set(fromList(answer));
  const inside: string[] = [];
  for (const folder of folders) {
    if (ignored.has(folder) || existsSync(join(root, folder, '.git'))) continue;
    for (const entry of await readdir(join(root, folder), { withFileTypes: true }))
      inside.push(`${folder}/${entry.name}${entry.isDirectory() ? '/' : ''}`);
  }
  const whole = names.filter(
    (name) => !name.endsWith('/') || !inside.some((it) => it.startsWith(name)),
  );
  return [...whole, ...(await exactly(snapshots, root, inside))];
}

interface SetupCall {
  env: NodeJS.ProcessEnv;
  signal: AbortSignal;
}

/** The set-up has the user's own rights, so `bare` must hold nothing that the agent wrote. */
export async function provide(
  git: Git,
  bare: Worktree,
  task: Pick<Task, 'copy' | 'setup'>,
  call: SetupCall,
): Promise<{ worktree: Worktree; setup: Review['setup'] }> {
  const provided = [...bare.provided, ...(await bringFiles(git, bare, task.copy))];
  const worktree = { ...bare, provided };
  if (!task.setup) return { worktree, setup: null };
  const setup = await runSetup(worktree, task.setup, call);
  return { worktree: await afterSetup(git, worktree), setup };
}

async function runSetup(
  worktree: Worktree,
  { command, timeoutSeconds }: NonNullable<Task['setup']>,
  { env, signal }: SetupCall,
): Promise<Review['setup']> {
  const { end, ...streams } = await runCommand({
    command,
    folder: workspaceIn(worktree),
    env: await terminalEnv(env),
    timeoutMs: timeoutSeconds * SECOND,
    signal,
  });
  const printed = tailOf(streams, CHARACTERS_FOR_RECORD);
  if (end.kind === 'exit' && end.code === 0) return { command, output: printed };
  throw new RunStop(
    'failed',
    'setup-failed',
    withOutput(describeEnd(end, timeoutSeconds), printed),
  );
}

/** The worktree with what its set-up wrote counted as the beginning. */
async function afterSetup(git: Git, worktree: Worktree): Promise<Worktree> {
  const { path, provided } = worktree;
  const snapshots = new Snapshots(git, path);
  const base = await snapshots.takeAll(path, worktree.base, provided);
  const ignored = await exactly(snapshots, path, await snapshots.ignored(path, base));
  return { ...worktree, base, provided: [...new Set([...provided, ...ignored])] };
}
