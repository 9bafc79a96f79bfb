// Which server a branch goes to, and into which of its branches. The repository's settings decide.
import { Refusal } from '../../../../shared/refusal';
import { addressOf, type Address } from './address';
import { obstacles } from './messages';
import { git, gitLines, type Run } from './programs';

export interface Remote {
  name: string;
  address: Address | null;
}

export interface Destination {
  /** These differ where the user works through a fork. */
  pushTo: Remote;
  mergeInto: Remote;
  base: string;
  defaultBranch: string | null;
  /** What the servers hold now of the base, and of the branch itself. */
  baseTip: string;
  branchTip: string | null;
}

const HEADS = 'refs/heads/';

export async function destinationOf(
  run: Run,
  branch: string,
  baseRef: string | null,
): Promise<Destination> {
  const remotes = await gitLines(run, 'remote');
  const started = await startedFrom(run, baseRef, remotes);
  const into = started.remote ?? (remotes.length === 1 ? remotes[0] : 'origin');
  if (!into || !remotes.includes(into)) throw new Refusal('conflict', obstacles.noRemote(remotes));
  const preferred = await setting(run, 'remote.pushDefault');
  const to = preferred ?? (into === 'upstream' && remotes.includes('origin') ? 'origin' : into);

  const wanted = started.branch === null ? [] : [started.branch];
  const theirs = await advertised(run, into, [...wanted, branch]);
  const base = wanted.find((name) => theirs.tips.has(HEADS + name)) ?? theirs.defaultBranch;
  const baseTip = theirs.tips.get(base === theirs.defaultBranch ? 'HEAD' : HEADS + base);
  if (!base || !baseTip) throw new Refusal('conflict', obstacles.noBase(into));

  const [fetchUrl] = await gitLines(run, 'remote', 'get-url', '--', into);
  const [pushUrl = ''] = await gitLines(run, 'remote', 'get-url', '--push', '--', to);
  const ours = pushUrl === fetchUrl ? theirs : await advertised(run, pushUrl, [branch]);
  return {
    pushTo: await remoteAt(run, to, pushUrl),
    mergeInto: await remoteAt(run, into, fetchUrl),
    base,
    defaultBranch: ours.defaultBranch,
    baseTip,
    branchTip: ours.tips.get(HEADS + branch) ?? null,
  };
}

async function setting(run: Run, name: string): Promise<string | null> {
  return (await git(run, 'config', '--get', name)).output || null;
}

/** The server's branch behind the ref that the run started from, as far as it is known. */
async function startedFrom(
  run: Run,
  baseRef: string | null,
  remotes: string[],
): Promise<{ remote?: string; branch: string | null }> {
  const tracked = remotes.findLast((name) => baseRef?.startsWith(`refs/remotes/${name}/`));
  if (baseRef && tracked)
    return { remote: tracked, branch: baseRef.slice(`refs/remotes/${tracked}/`.length) };
  if (!baseRef?.startsWith(HEADS)) return { branch: null };
  const local = baseRef.slice(HEADS.length);
  const upstream = await setting(run, `branch.${local}.remote`);
  const merge = await setting(run, `branch.${local}.merge`);
  const remote = remotes.find((name) => name === upstream);
  return { remote, branch: remote && merge ? merge.replace(HEADS, '') : local };
}

async function advertised(
  run: Run,
  remote: string,
  branches: string[],
): Promise<{ defaultBranch: string | null; tips: Map<string, string> }> {
  const patterns = ['HEAD', ...branches.map((name) => HEADS + name)];
  const lines = await gitLines(run, 'ls-remote', '--symref', '--', remote, ...patterns);
  const rows = lines.map((line) => line.split('\t') as [value: string, ref: string]);
  const head = rows.find(([value, ref]) => ref === 'HEAD' && value.startsWith('ref: '));
  return {
    defaultBranch: head?.[0].replace(`ref: ${HEADS}`, '') ?? null,
    tips: new Map(
      rows.flatMap(([value, ref]) => (value.startsWith('ref: ') ? [] : [[ref, value]])),
    ),
  };
}

/** `url` has had the user's `insteadOf` rules, which may lead to a mirror in a folder. */
async function remoteAt(run: Run, name: string, url = ''): Promise<Remote> {
  const address = addressOf(url) ?? addressOf((await setting(run, `remote.${name}.url`)) ?? '');
  return { name, address };
}
