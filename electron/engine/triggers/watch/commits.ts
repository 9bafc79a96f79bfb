import { resolve } from 'node:path';
import type { Text } from '../../../../shared/text';
import { SECOND } from '../../../../shared/time';
import { askIn, GitFailure, installedGit, type Git } from '../../features/worktree/git';
import { currentLanguage } from '../../store/language';
import { lookAt } from '../../store/user-paths';
import { authorOfCommit } from './authorship';
import type { Glob } from './glob';
import { Looker } from './looker';
import { inputWords, watchWords } from './messages';
import { asFailure, refresh, tipOf, whyNoTip } from './ref';
import { deservesRun, readSeen, storeSeen } from './seen';
import { watchTree } from './tree-watch';
import type { Subject, Watch } from './watch';

const FETCH_EVERY_MS = 30 * SECOND;
/** A rebase or a script moves a ref several times in a row. */
const QUIET_MS = SECOND;
const MOST_LISTED = 200;

/** Where git keeps refs, in either of its formats and for every worktree. */
const REFS: Glob = {
  matches: (file) => /(^|\/)(HEAD|packed-refs|tables\.list)$|^refs\/.*(?<!\.lock)$/.test(file),
  reaches: (folder) => /^(refs(\/.*)?|reftable|worktrees(\/[^/]+(\/reftable)?)?)$/.test(folder),
  spells: () => false,
};

/** After a forced move, `from` may have been thrown away. */
const range = (from: string | null, to: string): string[] => [
  '--ignore-missing',
  to,
  ...(from ? [`^${from}`] : []),
  '--',
];

/** Starts a task when its ref has moved. A remote's is fetched, and then watched like any other. */
export class CommitWatch implements Watch {
  readonly #git: Git;
  readonly #ask: ReturnType<typeof askIn>;
  readonly #looker: Looker;
  readonly #fetcher: Looker;
  #fetchTrouble: Text | null = null;
  #isWatching = false;

  constructor(private readonly subject: Subject) {
    this.#git = installedGit(subject.parts.env, subject.signal);
    this.#ask = askIn(this.#git, subject.workspace);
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
      const failure = await refresh(
        (env) => installedGit(env, subject.signal),
        subject.parts,
        subject,
      );
      this.#fetchTrouble = failure && watchWords.cannotFetch(subject.pattern, failure.message);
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
    const lack = tip ? null : await whyNoTip(this.#git, subject).catch(asFailure);
    // The next fetch tells of a repository that cannot be read.
    if (signal.aborted || lack instanceof GitFailure) return;
    const seen = readSeen(subject);
    // A branch that is deleted and made again has moved from where it was.
    const isGone = lack === 'missing' || (tip === null && Boolean(seen?.tip));
    subject.troubled(
      this.#fetchTrouble ?? (isGone ? watchWords.noRef(subject.pattern) : null),
      true,
    );
    // Where a remote's branch stood is unknown until it has been fetched.
    if (!seen) return lack === 'remote' ? undefined : storeSeen(subject, { tip, toldTip: tip });
    if (!tip || tip === seen.tip || footprints.unclearSince(taskId) < Infinity) return;

    const commits = (await this.#commits(seen.tip, tip, '%ct %s')).map((line) => ({
      at: parseInt(line) * SECOND,
      subject: line.slice(line.indexOf(' ') + 1),
    }));
    const input = await this.#inputOf(seen.toldTip, tip);
    if (signal.aborted) return;
    const acts = footprints.acts(taskId);
    const authors = commits.map((commit) => authorOfCommit(commit, acts));
    const isUsers = authors.length === 0 || authors.includes('user');
    parts.ledger.transaction(() => {
      const starts = (isUsers || authors.includes('anyone')) && deservesRun(subject, !isUsers);
      // The task's own commits start nothing, and are in the range of its next run.
      storeSeen(subject, { tip, ...(starts && { toldTip: tip }) });
      if (starts) subject.start(input, Math.min(...commits.map(({ at }) => at)));
    });
  }

  /** Newest first. */
  async #commits(from: string | null, to: string, format: string): Promise<string[]> {
    const options = [`--max-count=${MOST_LISTED}`, `--format=${format}`];
    const listed = await this.#ask('rev-list', ...options, ...range(from, to));
    return listed.split('\n').filter((_, index) => index % 2 === 1);
  }

  async #inputOf(from: string | null, to: string): Promise<string> {
    const language = currentLanguage(this.subject.parts);
    const count = await this.#ask('rev-list', '--count', ...range(from, to));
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
