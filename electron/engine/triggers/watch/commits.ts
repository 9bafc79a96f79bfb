import { resolve } from 'node:path';
import { invalid } from '../../../../shared/refusal';
import type { Text } from '../../../../shared/text';
import { SECOND } from '../../../../shared/time';
import { fetchBranch, OFFLINE, remoteBranchOf } from '../../features/fetch-branch';
import { fromLine, GitFailure, installedGit, type Git } from '../../features/worktree/git';
import { currentLanguage } from '../../store/language';
import { lookAt } from '../../store/user-paths';
import { authorOfCommit } from './authorship';
import type { Glob } from './glob';
import { Looker } from './looker';
import { inputWords, watchWords } from './messages';
import { deservesRun, readSeen, storeSeen } from './seen';
import { watchTree } from './tree-watch';
import type { Subject, Watch, WatchParts } from './watch';

const FETCH_EVERY_MS = 30 * SECOND;
/** A rebase or a script moves a ref several times in a row. */
const QUIET_MS = SECOND;
/** Whoever saves a task does not wait longer than this for its remote. */
const CHECK_PATIENCE_MS = 10 * SECOND;
const MOST_LISTED = 200;

/** Where git keeps refs, in either of its formats and for every worktree. */
const REFS: Glob = {
  matches: (file) => /(^|\/)(HEAD|packed-refs|tables\.list)$|^refs\/.*(?<!\.lock)$/.test(file),
  reaches: (folder) => /^(refs(\/.*)?|reftable|worktrees(\/[^/]+(\/reftable)?)?)$/.test(folder),
  spells: () => false,
};

type Place = Pick<Subject, 'workspace' | 'pattern'>;

const reader =
  (git: Git, { workspace: cwd }: Place) =>
  async (...args: string[]): Promise<string> =>
    fromLine(await git(args, { cwd, env: OFFLINE }));

const tipOf = (git: Git, place: Place): Promise<string | null> =>
  reader(git, place)('rev-parse', '--verify', '--quiet', `${place.pattern}^{commit}`).catch(
    () => null,
  );

/** Fetches the ref if it is a remote's. Gives what git said if that failed, and false if it is local. */
async function refresh(git: Git, home: string, place: Place): Promise<GitFailure | boolean> {
  const branch = await remoteBranchOf(git, place.workspace, place.pattern);
  if (!branch) return false;
  return fetchBranch(git, { cwd: place.workspace, home }, branch).then(() => true, asFailure);
}

function asFailure(error: unknown): GitFailure {
  if (error instanceof GitFailure) return error;
  throw error;
}

/** Where a ref stands as its rule is saved. A remote that is down is no reason to refuse it. */
export async function checkedTip({ env, home }: WatchParts, place: Place): Promise<string | null> {
  const git = installedGit({ ...env, LC_ALL: 'C' }, undefined, CHECK_PATIENCE_MS);
  const fetched = await refresh(git, home, place).catch((error: unknown) => {
    throw invalid('rule.ref', watchWords.noRepository(asFailure(error).message));
  });
  const tip = await tipOf(git, place);
  if (tip || (fetched instanceof GitFailure && !/find remote ref/.test(fetched.message)))
    return tip;
  // A new repository's branch comes to be with its first commit.
  const unborn = await reader(git, place)('symbolic-ref', '--short', 'HEAD').catch(() => null);
  if (place.pattern === 'HEAD' || place.pattern === unborn) return null;
  throw invalid('rule.ref', watchWords.noRef(place.pattern));
}

/** Starts a task when its ref has moved. A remote's is fetched, and then watched like any other. */
export class CommitWatch implements Watch {
  readonly #git: Git;
  readonly #ask: ReturnType<typeof reader>;
  readonly #looker: Looker;
  readonly #fetcher: Looker;
  #fetchTrouble: Text | null = null;
  #isWatching = false;

  constructor(private readonly subject: Subject) {
    this.#git = installedGit(subject.parts.env, subject.signal);
    this.#ask = reader(this.#git, subject);
    this.#looker = new Looker(subject, () => this.#compare());
    this.#fetcher = new Looker(subject, () => this.#fetch());
    this.#fetcher.within(0);
  }

  look(): void {
    this.#looker.within(0);
  }

  /** Also finds a repository that was away, and moves that the disk does not report. */
  async #fetch(): Promise<void> {
    const { subject } = this;
    try {
      if ((await lookAt(subject.workspace)) !== 'folder') throw new GitFailure(subject.workspace);
      await this.#watchRefs();
      const fetched = await refresh(this.#git, subject.parts.home, subject);
      this.#fetchTrouble =
        fetched instanceof GitFailure
          ? watchWords.cannotFetch(subject.pattern, fetched.message)
          : null;
      this.look();
    } catch (error) {
      subject.troubled(watchWords.noRepository(asFailure(error).message));
    }
    this.#fetcher.within(FETCH_EVERY_MS);
  }

  async #watchRefs(): Promise<void> {
    if (this.#isWatching) return;
    const { workspace, signal, parts } = this.subject;
    const folder = resolve(workspace, await this.#ask('rev-parse', '--git-common-dir'));
    const soon = (): void => this.#looker.within(QUIET_MS);
    this.#isWatching = true;
    watchTree(folder, { glob: REFS, signal }, { file: soon, ready: soon, troubled() {} }).catch(
      (error: unknown) => parts.log.error('watching refs', error),
    );
  }

  async #compare(): Promise<void> {
    const { subject } = this;
    const { parts, footprints, taskId, signal } = subject;
    const tip = await tipOf(this.#git, subject);
    if (signal.aborted) return;
    const seen = readSeen(subject);
    // A branch that is deleted and made again has moved from where it was.
    const isGone = tip === null && Boolean(seen?.tip);
    subject.troubled(
      this.#fetchTrouble ?? (isGone ? watchWords.noRef(subject.pattern) : null),
      true,
    );
    if (!seen) return tip ? storeSeen(subject, { tip, toldTip: tip }) : undefined;
    if (!tip || tip === seen.tip || footprints.unclearSince(taskId) < Infinity) return;

    const times = (await this.#commits(seen.tip, tip, '%ct')).map((at) => Number(at) * SECOND);
    const input = await this.#inputOf(seen.toldTip, tip);
    if (signal.aborted) return;
    const acts = footprints.acts(taskId);
    const authors = times.map((at) => authorOfCommit(at, acts));
    const isUsers = authors.length === 0 || authors.includes('user');
    parts.ledger.transaction(() => {
      const starts = (isUsers || authors.includes('anyone')) && deservesRun(subject, !isUsers);
      // The task's own commits start nothing, and are in the range of its next run.
      storeSeen(subject, { tip, ...(starts && { toldTip: tip }) });
      if (starts) subject.start(input, Math.min(...times));
    });
  }

  /** Newest first. After a forced move, `from` may have been thrown away. */
  async #commits(from: string | null, to: string, format: string): Promise<string[]> {
    const options = ['--ignore-missing', `--max-count=${MOST_LISTED}`, `--format=${format}`];
    const listed = await this.#ask('rev-list', ...options, to, ...(from ? [`^${from}`] : []), '--');
    return listed.split('\n').filter((_, index) => index % 2 === 1);
  }

  async #inputOf(from: string | null, to: string): Promise<string> {
    const language = currentLanguage(this.subject.parts);
    const count = await this.#ask(
      'rev-list',
      '--ignore-missing',
      '--count',
      to,
      ...(from ? [`^${from}`] : []),
      '--',
    );
    const commits = await this.#commits(from, to, '%H %an: %s');
    const isForced = from && (await this.#ask('merge-base', from, to).catch(() => null)) !== from;
    return [
      inputWords.moved(this.subject.pattern, from ? `${from}..${to}` : to)[language],
      ...(isForced ? [inputWords.rewritten[language]] : []),
      inputWords.commits(Number(count), commits.length)[language],
      ...commits.map((line) => line.slice(0, 400).toWellFormed()),
    ].join('\n');
  }
}
