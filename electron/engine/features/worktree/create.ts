import { mkdir, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { basename, join, posix, resolve } from 'node:path';
import { fromLine, fromList, GitFailure, type Git } from './git';
import { Snapshots } from './snapshots';
import { snapshotsFolder, workspaceIn, type Worktree } from './worktree';

/** The source's settings that the agent's commits depend on, and what stands in for a missing one. */
const COMMIT_SETTINGS = {
  'user.name': 'Belfry',
  'user.email': 'belfry@localhost',
  'core.autocrlf': 'false',
};

/**
 * Copies the repository around `workspace` into `folder`, as it is now: uncommitted changes and
 * untracked files included, ignored files not. Whatever `folder` held is replaced.
 */
export async function createWorktree(
  git: Git,
  workspace: string,
  folder: string,
): Promise<Worktree> {
  const ask = async (...args: string[]): Promise<string> =>
    fromLine(await git(['rev-parse', ...args], { cwd: workspace }));
  const source = resolve(await ask('--show-toplevel'));
  const prefix = await ask('--show-prefix');
  const head = await ask('--verify', 'HEAD');
  const gitFolder = await ask('--path-format=absolute', '--git-common-dir');
  const files = await listFiles(git, source);
  if (prefix !== '' && !files.some((file) => file.startsWith(prefix))) {
    throw new GitFailure(`git: ${prefix}: no tracked files`);
  }

  await rm(folder, { recursive: true, force: true });
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const path = join(folder, `${basename(source)}-belfry`);
  const ignored = await ignorePatterns(git, source, gitFolder);
  const snapshots = new Snapshots(git, snapshotsFolder(path));
  await snapshots.create({
    objectsFolder: join(gitFolder, 'objects'),
    objectFormat: await ask('--show-object-format'),
    ignored,
  });
  const base = await snapshots.take(source, null, files);
  await cloneForAgent(git, { source, path, prefix }, ignored);
  await snapshots.write(base, path);
  return { path, source, prefix, head, base, objectFiles: await countObjects({ path, prefix }) };
}

/** It grows when the agent commits, stashes or stages anything. */
export async function countObjects(worktree: Pick<Worktree, 'path' | 'prefix'>): Promise<number> {
  const objects = join(workspaceIn(worktree), '.git/objects');
  const entries = await readdir(objects, { recursive: true, withFileTypes: true }).catch(() => []);
  return entries.filter((entry) => entry.isFile()).length;
}

async function listFiles(git: Git, source: string): Promise<string[]> {
  const list = async (...options: string[]): Promise<string[]> =>
    fromList(await git(['ls-files', '-z', ...options], { cwd: source }));
  return [
    ...(await list('--cached', '--recurse-submodules')),
    ...(await list('--others', '--exclude-standard')),
  ];
}

const setting = async (git: Git, cwd: string, ...query: string[]): Promise<string> =>
  fromLine(await git(['config', '--default=', ...query], { cwd }));

async function ignorePatterns(git: Git, source: string, gitFolder: string): Promise<string> {
  const files = [
    resolve(source, await setting(git, source, '--type=path', 'core.excludesFile')),
    join(gitFolder, 'info/exclude'),
  ];
  const lists = await Promise.all(files.map((file) => readFile(file, 'utf8').catch(() => '')));
  return lists.join('\n');
}

/**
 * DSH's sandbox lets the agent write only below its workspace, and `git worktree add` would leave
 * index, refs and objects in the source, where no commit could be made. So the copy gets a
 * repository of its own inside the workspace, which borrows the source's objects.
 */
async function cloneForAgent(
  git: Git,
  { source, path, prefix }: Pick<Worktree, 'source' | 'path' | 'prefix'>,
  ignored: string,
): Promise<void> {
  const options = ['--shared', '--no-checkout', '--template='];
  // The sandbox keeps gpg from its files, and a collection would go on after the run.
  options.push('--config=commit.gpgSign=false', '--config=gc.auto=0');
  for (const [name, fallback] of Object.entries(COMMIT_SETTINGS)) {
    options.push(`--config=${name}=${(await setting(git, source, name)) || fallback}`);
  }
  await git(['clone', ...options, '--', source, path], { cwd: source });
  await git(['read-tree', 'HEAD'], { cwd: path });
  await mkdir(join(path, '.git/info'), { recursive: true });
  await writeFile(join(path, '.git/info/exclude'), ignored);
  if (prefix === '') return;

  const wayUp = posix.relative(`/${prefix}.git`, '/');
  await git(['config', 'core.worktree', wayUp], { cwd: path });
  await mkdir(join(path, prefix), { recursive: true });
  await rename(join(path, '.git'), join(path, prefix, '.git'));
  await writeFile(join(path, '.git'), `gitdir: ${prefix}.git\n`);
}
