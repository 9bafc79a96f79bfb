import { copyFile, mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import {
  askIn,
  fromLine,
  fromLines,
  fromList,
  NO_FILE,
  OFFLINE,
  otherwise,
  parseRefs,
  type Git,
} from './worktree/git';
import { NO_PROMPTS } from './worktree/network';

export interface RemoteBranch {
  remote: string;
  branch: string;
}

/** The remote branch that a name such as `origin/main` stands for, fetched before or not. */
export async function remoteBranchOf(
  git: Git,
  cwd: string,
  ref: string,
): Promise<RemoteBranch | null> {
  const name = ref.replace(/^(refs\/)?remotes\//, '');
  const remotes = fromLine(await git(['remote'], { cwd })).split('\n');
  const remote = remotes.findLast((each) => name.startsWith(`${each}/`));
  return remote ? { remote, branch: name.slice(remote.length + 1) } : null;
}

/** The repository, and the data folder. */
interface Place {
  cwd: string;
  home: string;
}

/** Brings one remote-tracking branch up to date. */
export function fetchBranch(
  git: Git,
  place: Place,
  { remote, branch }: RemoteBranch,
): Promise<void> {
  const source = branch === 'HEAD' ? branch : `refs/heads/${branch}`;
  return fetchRefs(
    git,
    place,
    remote,
    ['--no-tags'],
    [`+${source}:refs/remotes/${remote}/${branch}`],
  );
}

/** Brings all of a remote's tracking branches up to date, with the tags that are on them. */
export async function fetchRemote(git: Git, place: Place, remote: string): Promise<void> {
  const listed = git(['config', '--get-all', `remote.${remote}.fetch`], { cwd: place.cwd });
  const refspecs = fromLines(await listed.catch(otherwise('')));
  if (refspecs.length > 0) await fetchRefs(git, place, remote, [], refspecs);
}

/** Git's upkeep would take every object that the fetching repository does not know for garbage. */
const NOTHING_ELSE = ['--no-auto-gc', '--no-write-commit-graph', '--no-recurse-submodules'];
const LIST_REFS = ['for-each-ref', '--format=%(objectname) %(refname)'];
const PARTIAL_CLONE = ['promisor', 'partialclonefilter'];

/**
 * A run may have written the repository's settings, which can name programs that git would start
 * outside the sandbox. So the fetch is made by a scratch repository under `home`, which shares the
 * objects and has a copy of the refs. Nobody is asked for anything.
 */
async function fetchRefs(
  git: Git,
  { cwd, home }: Place,
  remote: string,
  options: string[],
  refspecs: string[],
): Promise<void> {
  const ask = askIn(git, cwd);
  const url = await ask('remote', 'get-url', '--', remote);
  const facts = await ask('rev-parse', '--show-object-format', '--git-common-dir', '--show-cdup');
  const [format = '', common = '', toTop = ''] = facts.split('\n');
  const settings = scopedSettings(await git(['config', '--list', '--show-scope', '-z'], { cwd }));
  const partial = PARTIAL_CLONE.flatMap((name): Setting[] => {
    const found = settings.findLast(({ key }) => key === `remote.${remote}.${name}`);
    return found ? [{ key: `remote.fetched.${name}`, value: found.value }] : [];
  });
  const usersOwn = settings.filter(
    ({ scope, key }) => /^(system|global)$/.test(scope) && !/^include(if)?\./.test(key),
  );

  await mkdir(join(home, 'fetching'), { recursive: true });
  const scratch = await mkdtemp(join(home, 'fetching', 'repository-'));
  const env = {
    ...NO_PROMPTS,
    ...asVariables([...usersOwn, ...partial, { key: 'remote.fetched.url', value: url }]),
    GIT_DIR: scratch,
    GIT_OBJECT_DIRECTORY: resolve(cwd, common, 'objects'),
  };
  // From the top, where an address such as ../upstream.git starts.
  const apart = (...args: string[]): Promise<string> =>
    git(args, { cwd: resolve(cwd, toTop), env });
  try {
    await git(['init', '--bare', '--template=', `--object-format=${format}`], { cwd: scratch });
    await copyFile(resolve(cwd, common, 'shallow'), join(scratch, 'shallow')).catch(() => {});
    const known = await git(LIST_REFS, { cwd, env: OFFLINE });
    await writeFile(join(scratch, 'packed-refs'), known);
    await apart('fetch', '--quiet', ...NOTHING_ELSE, ...options, 'fetched', '--', ...refspecs);

    const before = parseRefs(known);
    const moved = [...parseRefs(await apart(...LIST_REFS))].filter(
      ([name, id]) => /^refs\/(remotes|tags)\//.test(name) && id !== before.get(name),
    );
    if (moved.length === 0) return;
    const input = moved
      .map(([name, id]) => `update ${name} ${id} ${before.get(name) ?? ''}\n`)
      .join('');
    const update = ['update-ref', '-m', 'fetched by Belfry', '--stdin'];
    await git(update, { cwd, env: OFFLINE, input }).catch(async (error: unknown) => {
      // A watch, another run or the user's editor may have fetched at the same moment.
      const now = parseRefs(await ask(...LIST_REFS));
      if (moved.every(([name]) => now.get(name) === before.get(name))) throw error;
      await fetchRefs(git, { cwd, home }, remote, options, refspecs);
    });
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

interface Setting {
  key: string;
  value: string;
}

function scopedSettings(listing: string): (Setting & { scope: string })[] {
  const parts = fromList(listing);
  return parts.flatMap((part, index) => {
    const [key = '', ...lines] = part.split('\n');
    const value = lines.length > 0 ? lines.join('\n') : 'true';
    return index % 2 === 1 ? { scope: parts[index - 1] ?? '', key, value } : [];
  });
}

/** Git then has these settings and no others. */
function asVariables(settings: Setting[]): NodeJS.ProcessEnv {
  const env: NodeJS.ProcessEnv = { GIT_CONFIG_COUNT: String(settings.length) };
  for (const [index, { key, value }] of settings.entries()) {
    env[`GIT_CONFIG_KEY_${index}`] = key;
    env[`GIT_CONFIG_VALUE_${index}`] = value;
  }
  return { ...env, GIT_CONFIG_GLOBAL: NO_FILE, GIT_CONFIG_NOSYSTEM: '1' };
}
