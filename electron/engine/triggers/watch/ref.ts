// The ref that a commit rule names: where it stands, and whether the repository has it.
import { invalid } from '../../../../shared/refusal';
import type { Text } from '../../../../shared/text';
import { SECOND } from '../../../../shared/time';
import { fetchBranch, remoteBranchOf } from '../../features/fetch-branch';
import { askIn, GitFailure, installedGit, type Git } from '../../features/worktree/git';
import { networkEnv } from '../../features/worktree/network';
import { watchWords } from './messages';
import type { Subject, WatchParts } from './watch';

/** Whoever saves a task does not wait longer than this for its remote. */
const CHECK_PATIENCE_MS = 10 * SECOND;

type Place = Pick<Subject, 'workspace' | 'pattern'>;

const checkingGit = (env: NodeJS.ProcessEnv): Git =>
  installedGit({ ...env, LC_ALL: 'C' }, undefined, CHECK_PATIENCE_MS);

export const tipOf = (git: Git, place: Place): Promise<string | null> =>
  askIn(git, place.workspace)(
    'rev-parse',
    '--verify',
    '--quiet',
    `${place.pattern}^{commit}`,
  ).catch(() => null);

/** Why a ref has no commit. A new repository's branch is `unborn` until its first one. */
export async function whyNoTip(git: Git, place: Place): Promise<'remote' | 'unborn' | 'missing'> {
  if (await remoteBranchOf(git, place.workspace, place.pattern)) return 'remote';
  const checkedOut = await askIn(git, place.workspace)('symbolic-ref', '--short', 'HEAD').catch(
    () => null,
  );
  return place.pattern === 'HEAD' || place.pattern === checkedOut ? 'unborn' : 'missing';
}

/** Fetches the ref if it is a remote's. Gives what git said if that failed. */
export async function refresh(
  gitWith: (env: NodeJS.ProcessEnv) => Git,
  { env, home }: WatchParts,
  place: Place,
): Promise<GitFailure | null> {
  const branch = await remoteBranchOf(gitWith(env), place.workspace, place.pattern);
  if (!branch) return null;
  const git = gitWith(await networkEnv(env));
  return fetchBranch(git, { cwd: place.workspace, home }, branch).then(() => null, asFailure);
}

export function asFailure(error: unknown): GitFailure {
  if (error instanceof GitFailure) return error;
  throw error;
}

/** What is wrong with a rule, as far as can be told without reaching a server. */
export async function refProblem(env: NodeJS.ProcessEnv, place: Place): Promise<Text | null> {
  const git = checkingGit(env);
  if (await tipOf(git, place)) return null;
  return whyNoTip(git, place).then(
    (why) => (why === 'missing' ? watchWords.noRef(place.pattern) : null),
    (error: unknown) => watchWords.noRepository(asFailure(error).message),
  );
}

export async function checkRef(env: NodeJS.ProcessEnv, place: Place): Promise<void> {
  const problem = await refProblem(env, place);
  if (problem) throw invalid('rule.ref', problem);
}

/** Where a ref stands as its rule is saved. A remote that is down is no reason to refuse it. */
export async function checkedTip(parts: WatchParts, place: Place): Promise<string | null> {
  await checkRef(parts.env, place);
  const failure = await refresh(checkingGit, parts, place);
  const tip = await tipOf(checkingGit(parts.env), place);
  if (!tip && failure?.message.includes('find remote ref'))
    throw invalid('rule.ref', watchWords.noRef(place.pattern));
  return tip;
}
