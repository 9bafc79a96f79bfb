import { copyFile, mkdir, mkdtemp, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { fromLine, fromList, NO_FILE, type Git } from './worktree/git';

export interface RemoteBranch {
  remote: string;
  branch: string;
}

/** For git in a repository that a run can write: not even a missing object makes it fetch. */
export const OFFLINE = { GIT_ALLOW_PROTOCOL: 'none' };

/** Whatever would ask for a password fails instead. */
const UNATTENDED = {
  GIT_TERMINAL_PROMPT: '0',
  GIT_ASKPASS: '',
  GCM_INTERACTIVE: 'never',
  SSH_ASKPASS: 'false',
  SSH_ASKPASS_REQUIRE: 'force',
};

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

/**
 * Brings one remote-tracking branch up to date, and asks nobody for anything. A run may have written
 * the repository's settings, which can name programs that git would start outside the sandbox. So
 * the fetch is made by an empty repository under `home`, which shares only the objects.
 */
export async function fetchBranch(
  git: Git,
  { cwd, home }: { cwd: string; home: string },
  { remote, branch }: RemoteBranch,
): Promise<void> {
  const ask = async (...args: string[]): Promise<string> =>
    fromLine(await git(args, { cwd, env: OFFLINE }));
  const tracking = `refs/remotes/${remote}/${branch}`;
  const url = await ask('remote', 'get-url', '--', remote);
  const before = await ask('rev-parse', '--verify', '--quiet', tracking).catch(() => '');
  const facts = await ask('rev-parse', '--show-object-format', '--git-common-dir', '--show-cdup');
  const [format = '', common = '', toTop = ''] = facts.split('\n');

  await mkdir(join(home, 'fetching'), { recursive: true });
  const scratch = await mkdtemp(join(home, 'fetching', 'repository-'));
  try {
    await git(['init', '--bare', '--template=', `--object-format=${format}`], { cwd: scratch });
    await copyFile(resolve(cwd, common, 'shallow'), join(scratch, 'shallow')).catch(() => {});
    const env = {
      ...UNATTENDED,
      ...usersSettings(await git(['config', '--list', '--show-scope', '-z'], { cwd })),
      GIT_DIR: scratch,
      GIT_OBJECT_DIRECTORY: resolve(cwd, common, 'objects'),
    };
    // From the top, where an address such as ../upstream.git starts.
    const apart = (...args: string[]): Promise<string> =>
      git(args, { cwd: resolve(cwd, toTop), env });
    // The remote is told what is here already, so it sends only the rest.
    const known = before || (await ask('rev-parse', '--verify', '--quiet', 'HEAD').catch(() => ''));
    if (known) await apart('update-ref', 'refs/fetched', known);
    const source = branch === 'HEAD' ? branch : `refs/heads/${branch}`;
    // Git's upkeep would take every object that this repository does not know for garbage.
    const only = [
      '--no-auto-gc',
      '--no-write-commit-graph',
      '--no-tags',
      '--no-recurse-submodules',
    ];
    await apart('fetch', '--quiet', ...only, '--', url, `+${source}:refs/fetched`);
    const tip = fromLine(await apart('rev-parse', 'refs/fetched'));
    if (tip !== before) await ask('update-ref', '-m', 'fetched by Belfry', tracking, tip, before);
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

/** The system's and the user's settings as they apply to one repository, as variables. */
function usersSettings(listing: string): NodeJS.ProcessEnv {
  const parts = fromList(listing);
  const settings = parts
    .filter((_, index) => index % 2 === 1 && /^(system|global)$/.test(parts[index - 1] ?? ''))
    .filter((setting) => !/^include(if)?\./.test(setting));
  const env: NodeJS.ProcessEnv = { GIT_CONFIG_COUNT: String(settings.length) };
  for (const [index, setting] of settings.entries()) {
    const [key, ...lines] = setting.split('\n');
    env[`GIT_CONFIG_KEY_${index}`] = key;
    env[`GIT_CONFIG_VALUE_${index}`] = lines.length > 0 ? lines.join('\n') : 'true';
  }
  return { ...env, GIT_CONFIG_GLOBAL: NO_FILE, GIT_CONFIG_NOSYSTEM: '1' };
}
