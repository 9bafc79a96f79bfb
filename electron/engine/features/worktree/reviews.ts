import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { Diff } from '../../../../shared/commands/reviews';
import { Refusal } from '../../../../shared/refusal';
import type { Review, RunSummary } from '../../../../shared/run';
import type { Text } from '../../../../shared/text';
import { SECOND } from '../../../../shared/time';
import type { JobQueue } from '../../jobs/queue';
import type { Stores } from '../../store/stores';
import { applyResult, findDrift, takeBack, type Drift } from './apply';
import { findChanges, readablePatch, type Changes } from './changes';
import { GitFailure, installedGit, type Git } from './git';
import { reviewMessages } from './messages';
import { CLOSE, type Closing, type Entry, type Register } from './register';
import { emptyReview, patchFile } from './worktree';

const UNJUDGED = { applies: null, conflicts: [], buildsOn: [] };
const PATHS_NAMED = 5;
/** How long reading its worktree may hold up the end of a run. */
const CONCLUDE_PATIENCE = 20 * SECOND;

export interface ReviewParts extends Pick<Stores, 'notices' | 'log'> {
  jobs: JobQueue;
  env: NodeJS.ProcessEnv;
}

/** What happens to a worktree once its run has ended. Each worktree, and each source, is a lane. */
export class Reviews {
  readonly #register: Register;
  readonly #git: Git;
  readonly #lanes: JobQueue['lanes'];

  constructor(
    private readonly parts: ReviewParts,
    register: Register,
  ) {
    this.#register = register;
    this.#git = installedGit(parts.env);
    this.#lanes = parts.jobs.lanes;
  }

  /** If git is slow or hung, the run ends with work to review, and the figures follow. */
  async conclude(entry: Entry): Promise<Review> {
    const reading = this.#lanes.run(entry.key, () => this.#reviewOf(entry));
    const review = await Promise.race([reading, sleep(CONCLUDE_PATIENCE, null, { ref: false })]);
    if (review) return review;
    this.#lanes
      .run(entry.key, async () => {
        const latest = this.#register.shelf.get(entry.key);
        if (latest && !this.#register.closingOf(latest) && !this.#register.isInUse(latest))
          this.#register.save(latest, await reading);
      })
      .catch((error: unknown) => this.parts.log.error('storing a late review', error));
    return emptyReview(entry.worktree, 'pending');
  }

  diff(run: RunSummary): Promise<Diff> {
    return this.#withEntry(run, async (entry, review) => {
      if (
        !entry ||
        this.#register.closingOf(entry)?.kind === 'remove' ||
        this.#register.isInUse(entry)
      ) {
        return { review, files: [], patch: '', truncated: false, leftOut: [], ...UNJUDGED };
      }
      const { review: current, changes } = await this.#refresh(entry);
      const patch = await readablePatch(this.#git, entry.worktree, changes.result);
      return {
        review: current,
        files: changes.files,
        leftOut: changes.leftOut,
        ...UNJUDGED,
        ...patch,
      };
    });
  }

  accept(run: RunSummary, patchHash = ''): Promise<void> {
    return this.#decide(run, async (entry) => {
      const { review, changes } = await this.#refresh(entry);
      if (review.patchHash === null) throw new Refusal('conflict', reviewMessages.nothingToApply);
      if (!review.patchHash.startsWith(patchHash)) {
        throw new Refusal('conflict', reviewMessages.otherPatch, 'patchHash');
      }
      const obstacle = await this.#lanes.run(entry.worktree.source, async () => {
        const drift = await findDrift(this.#git, entry.worktree);
        if (drift) return describe(drift);
        this.#register.intend(entry, { kind: 'accept', result: changes.result });
        return this.#apply(entry, changes.result);
      });
      if (obstacle) {
        const message = reviewMessages.notApplied(obstacle, patchFile(entry.worktree.path));
        throw new Refusal('conflict', message);
      }
    });
  }

  list(): { items: RunSummary[]; bytes: number; capBytes: number } {
    const items = this.#register.shelf.values().flatMap((it) => this.#register.latestRun(it) ?? []);
    return { items, bytes: 0, capBytes: 0 };
  }

  branch(
    run: RunSummary,
    wish: { name?: string; patchHash?: string; withUncommitted?: boolean },
  ): Promise<{
    source: string;
    name: string;
    commit: string;
    start: string;
    baseRef: string | null;
  }> {
    throw new Refusal('unavailable', reviewMessages.gitFailed(wish.name ?? run.id));
  }

  keep(run: RunSummary): Promise<void> {
    return this.#decide(run, (entry) => this.#register.mark(entry, 'kept'));
  }

  discard(run: RunSummary): Promise<void> {
    return this.#decide(run, (entry) => this.#register.remove(entry, 'discarded'));
  }

  /** The job. If a program holds the folder open, it throws and is tried again later. */
  async close(key: string, closing: Closing): Promise<void> {
    const entry = this.#register.shelf.get(key);
    if (!entry) return;
    if (closing.kind === 'accept') {
      await this.#lanes.run(entry.worktree.source, () => this.#apply(entry, closing.result));
    } else {
      await rm(this.#register.folderOf(key), { recursive: true, force: true, maxRetries: 3 });
      this.#register.forget(entry);
    }
  }

  /** Removes a spent worktree, or lets go of an orphan. */
  settle(key: string): Promise<void> {
    return this.#lanes.run(key, async () => {
      const entry = this.#register.shelf.get(key);
      if (!entry || !this.#register.needsSettling(entry)) return;
      const wasUnchanged = this.#register.latestRun(entry)?.review?.state === 'unchanged';
      if (wasUnchanged && !existsSync(this.#register.folderOf(key)))
        return this.#register.remove(entry, 'unchanged');

      const review = await this.#reviewOf(entry);
      if (this.#register.isInUse(entry)) return;
      if (review.state === 'unchanged') return this.#register.remove(entry, 'unchanged');
      if (!this.#register.isOrphan(entry)) return this.#register.save(entry, review);
      this.parts.notices.raise({
        id: `worktree:${key}`,
        kind: 'storage',
        title: reviewMessages.orphanTitle,
        body: reviewMessages.orphanBody(this.#register.folderOf(key)),
      });
      this.#register.forget(entry);
    });
  }

  async #withEntry<Result>(
    run: RunSummary,
    work: (entry: Entry | undefined, review: Review) => Promise<Result>,
  ): Promise<Result> {
    const { review } = run;
    if (!review) throw new Refusal('not-found', reviewMessages.noWorktree, 'id');
    const key = this.#register.entryOf(run)?.key ?? run.id;
    try {
      return await this.#lanes.run(key, () => work(this.#register.shelf.get(key), review));
    } catch (error) {
      if (!(error instanceof GitFailure)) throw error;
      throw new Refusal('unavailable', reviewMessages.gitFailed(error.message));
    }
  }

  async #decide(run: RunSummary, act: (entry: Entry) => void | Promise<void>): Promise<void> {
    const key = await this.#withEntry(run, async (entry) => {
      const closing = entry && this.#register.closingOf(entry);
      if (closing?.kind === 'accept') throw new Refusal('conflict', reviewMessages.halfApplied);
      if (!entry || closing) throw new Refusal('conflict', reviewMessages.closed);
      if (this.#register.isInUse(entry)) throw new Refusal('conflict', reviewMessages.inUse);
      await act(entry);
      return entry.key;
    });
    // The decision stands even if the folder cannot be deleted yet.
    await this.parts.jobs.finish(CLOSE, key).catch(() => {});
  }

  async #look(entry: Entry): Promise<{ review: Review; changes: Changes }> {
    const changes = await findChanges(this.#git, entry.worktree);
    const { files, patchHash, untouched } = changes;
    const review = {
      ...emptyReview(entry.worktree, untouched ? 'unchanged' : 'pending'),
      files: files.length,
      insertions: files.reduce((sum, file) => sum + file.insertions, 0),
      deletions: files.reduce((sum, file) => sum + file.deletions, 0),
      patchHash,
    };
    return { review, changes };
  }

  /** If it is missing or git fails, the worktree is taken to hold work. */
  async #reviewOf(entry: Entry): Promise<Review> {
    try {
      return (await this.#look(entry)).review;
    } catch (error) {
      this.parts.log.error('reading a worktree', error);
      return emptyReview(entry.worktree, 'pending');
    }
  }

  /** The user can still edit the worktree, or talk on with the agent, after the run. */
  async #refresh(entry: Entry): Promise<{ review: Review; changes: Changes }> {
    const { review, changes } = await this.#look(entry);
    const before = this.#register.latestRun(entry)?.review;
    if (before?.state === 'kept') review.state = 'kept';
    if (!isDeepStrictEqual(review, before)) this.#register.save(entry, review);
    return { review, changes };
  }

  /** Applies everything, or nothing and says why. */
  async #apply(entry: Entry, result: string): Promise<Text | null> {
    const { key, worktree } = entry;
    const obstacle = await applyResult(this.#git, worktree, result).then(
      (applied) => (applied ? null : reviewMessages.editedMeanwhile),
      (error: Error) => reviewMessages.obstacle(error.message),
    );
    if (obstacle) {
      await takeBack(this.#git, worktree, result);
      this.parts.jobs.remove(CLOSE, key);
    } else {
      this.#register.remove(entry, 'accepted');
    }
    return obstacle;
  }
}

function describe(drift: Drift): Text {
  switch (drift.kind) {
    case 'commit':
      return reviewMessages.newCommit;
    case 'files': {
      const more = drift.paths.length > PATHS_NAMED ? ', …' : '';
      return reviewMessages.filesChanged(drift.paths.slice(0, PATHS_NAMED).join(', ') + more);
    }
    case 'obstacle':
      return reviewMessages.obstacle(drift.detail);
  }
}
