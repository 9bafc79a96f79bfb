// The agent's repository. `git worktree add` would leave index, refs and objects in the source,
// where a sandboxed agent cannot write, so the copy gets one of its own that borrows the objects.
import { copyFile, cp, mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join, posix, resolve } from 'node:path';
import { CACHES_FOLDER } from '../../dsh/bridge/contract';
import {
  askIn,
  fromLines,
  fromList,
  OFFLINE,
  otherwise,
  parseRefs,
  toLines,
  type Git,
} from './git';
import type { Source } from './source';
import { agentsRepository, seedFolder, snapshotsFolder, type Worktree } from './worktree';

type Setting = [name: string, value: string];

/** The source's settings that commits, remotes and tracking depend on. None names a program. */
const CARRIED =
  /^(user\.(name|email)|core\.autocrlf|remote\..+\.(url|fetch)|branch\..+\.(remote|merge))$/;
/** Who commits where the user's git names nobody. */
export const STAND_IN = { 'user.name': 'Belfry', 'user.email': 'belfry@localhost' };
const NO_PUSH = 'pushing-is-off-in-this-copy://';

/** Each ref of the source, as the copy begins with it. */
export const seedRefs = async (path: string): Promise<Map<string, string>> =>
  parseRefs(await readFile(join(seedFolder(path), 'packed-refs'), 'utf8').catch(() => ''));

/** Stores what the repository is made from, so that it can be made again for a reply. */
export async function writeSeed(
  git: Git,
  source: Source,
  { path, head, ref }: Pick<Worktree, 'path' | 'head' | 'ref'>,
  byProducts: string[],
): Promise<void> {
  const ask = askIn(git, source.top);
  const [listing, refListing, excludesFile] = await Promise.all([
    ask('config', '--list', '-z'),
    ask('for-each-ref', '--format=%(objectname) %(refname) %(symref)', ...CARRIED_REFS),
    ask('config', '--default=', '--type=path', 'core.excludesFile'),
  ]);
  const rows = fromLines(refListing).map((line) => line.split(' '));
  const refs = new Map(rows.flatMap(([id, name, target]) => (target ? [] : [[name, id]])));
  const settings = settingsFor(source, listing);

  const remotes = settings.flatMap(([name]) => /^remote\.(.+)\.url$/.exec(name)?.[1] ?? []);
  const remote = remotes.findLast((name) => ref?.startsWith(`refs/remotes/${name}/`));
  const name = remote && ref?.slice(`refs/remotes/${remote}/`.length);
  const branch = name ? `refs/heads/${name}` : ref?.startsWith('refs/heads/') && ref;
  if (branch) refs.set(branch, head);
  if (name && !settings.some(([key]) => key === `branch.${name}.merge`))
    settings.push([`branch.${name}.remote`, remote], [`branch.${name}.merge`, `${branch}`]);

  const ignoreFiles = [resolve(source.top, excludesFile), join(source.gitFolder, 'info/exclude')];
  const lists = ignoreFiles.map((file) => readFile(file, 'utf8').catch(() => ''));
  const ignored = [...byProducts, ...(await Promise.all(lists))].join('\n');
  const files = {
    HEAD: branch ? `ref: ${branch}` : head,
    'packed-refs': [...refs].map(([name, id]) => `${id} ${name}`).join('\n'),
    config: settings.map(asConfig).join('\n'),
    'info/exclude': ignored,
    'objects/info/alternates': join(source.gitFolder, 'objects'),
    ...Object.fromEntries(
      rows.flatMap(([, name = '', target]) => (target ? [[name, `ref: ${target}`]] : [])),
    ),
  };
  for (const [file, content] of Object.entries(files)) {
    if (content === '') continue;
    await mkdir(dirname(join(seedFolder(path), file)), { recursive: true });
    await writeFile(join(seedFolder(path), file), `${content}\n`);
  }
  await writeFile(join(snapshotsFolder(path), 'info/exclude'), ignored);
  for (const folder of [seedFolder(path), snapshotsFolder(path)])
    await copyFile(join(source.gitFolder, 'shallow'), join(folder, 'shallow')).catch(() => {});
}

const CARRIED_REFS = ['refs/heads', 'refs/remotes', 'refs/tags'];

function settingsFor({ top, prefix, objectFormat }: Source, listing: string): Setting[] {
  const carried = fromList(listing)
    .map((entry) => entry.split('\n', 2))
    .flatMap(([name = '', value = 'true']): Setting[] => {
      if (!CARRIED.test(name)) return [];
      if (!/^remote\..+\.url$/.test(name)) return [[name, value]];
      const isFolder = !value.includes(':') && !value.startsWith('~');
      const url = isFolder ? resolve(top, value) : value.replace(/^(https?:\/\/)[^/]*@/, '$1');
      return [
        [name, url],
        [name.replace(/url$/, 'pushurl'), NO_PUSH],
      ];
    });
  const own = {
    'core.repositoryFormatVersion': objectFormat === 'sha1' ? '0' : '1',
    ...(objectFormat !== 'sha1' && { 'extensions.objectFormat': objectFormat }),
    ...(prefix !== '' && { 'core.worktree': posix.relative(`/${prefix}.git`, '/') }),
    'core.fileMode': String(process.platform !== 'win32'),
    'core.autocrlf': 'false',
    ...STAND_IN,
    // The sandbox keeps gpg from its files, and a collection would go on after the run.
    'commit.gpgSign': 'false',
    'gc.auto': '0',
    // Every address starts with the empty string.
    [`url.${NO_PUSH}.pushInsteadOf`]: '',
  };
  return [...Object.entries(own), ...carried];
}

function asConfig([name, value]: Setting): string {
  const [section, ...rest] = name.split('.');
  const key = rest.pop();
  const quoted = (words: string): string => `"${words.replace(/["\\]/g, '\\$&')}"`;
  return `[${section}${rest.length > 0 ? ` ${quoted(rest.join('.'))}` : ''}] ${key} = ${quoted(value)}`;
}

type Place = Pick<Worktree, 'path' | 'prefix'>;

/** Makes the agent's repository from the seed. */
export async function plantRepository(git: Git, worktree: Place): Promise<void> {
  const { path, prefix } = worktree;
  const repository = agentsRepository(worktree);
  await cp(seedFolder(path), repository, { recursive: true });
  for (const folder of ['refs/heads', CACHES_FOLDER])
    await mkdir(join(repository, folder), { recursive: true });
  // Commits from before the copy was packed are there. The way is relative, so that both can move.
  const kept = posix.relative(`/copy/${prefix}.git/objects`, '/snapshots/objects');
  await writeFile(join(repository, 'objects/info/alternates'), `${kept}\n`, { flag: 'a' });
  if (prefix !== '') await writeFile(join(path, '.git'), `gitdir: ${prefix}.git\n`);
  await askIn(git, path)('read-tree', 'HEAD');
}

/** The agent's refs. Listing them starts none of the programs that its settings may name. */
export async function refsOf(git: Git, worktree: Place): Promise<Map<string, string> | null> {
  const place = `--git-dir=${agentsRepository(worktree)}`;
  // Or one branch whose commit the source has dropped would hide all the others.
  const env = { ...OFFLINE, GIT_REF_PARANOIA: '0' };
  const call = { cwd: snapshotsFolder(worktree.path), env };
  return git([place, 'show-ref', '--head'], call).then(parseRefs, otherwise(null));
}

/** For a repository that is fresh from the seed: drops the refs whose commits the source no longer has. */
export async function dropLostRefs(git: Git, worktree: Place): Promise<void> {
  const [seeded, readable] = await Promise.all([seedRefs(worktree.path), refsOf(git, worktree)]);
  const rows = [...seeded].filter(([name]) => readable?.has(name) ?? true);
  const listing = toLines(rows.map(([name, id]) => `${id} ${name}`));
  await writeFile(join(agentsRepository(worktree), 'packed-refs'), listing);
}
