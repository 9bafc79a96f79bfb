import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { Diff } from '../../../../shared/commands/extras';
import { Refusal } from '../../../../shared/refusal';
import type { Review, RunSummary } from '../../../../shared/run';
import type { Text } from '../../../../shared/text';
import { SECOND } from '../../../../shared/time';
import type { Services } from '../../services';
import { reviewMessages } from '../messages';
import { applyResult, findDrift, takeBack, type Drift } from './apply';
import { findChanges, readablePatch, type Changes } from './changes';
import { GitFailure, installedGit, type Git } from './git';
import { Register, type Entry } from './register';
import { inTurn } from './turns';
import { emptyReview, patchFile } from './worktree';

const PATHS_NAMED = 5;
/** How long reading its worktree may hold up the end of a run. */
const CONCLUDE_PATIENCE = 20 * SECOND;

/** What happens to a worktree once its run has ended. */
export class Reviews {
  readonly #register: Register;
  readonly #git: Git;

  constructor(private readonly services: Services) {
    this.#register = new Register(services);
    this.#git = installedGit(services.env);
  }

  /** If git is slow or hung, the run ends with work to review, and the figures follow. */
  async conclude(entry: Entry): Promise<Review> {
    const reading = inTurn(entry.key, () => this.#reviewOf(entry));
    const review = await Promise.race([reading, sleep(CONCLUDE_PATIENCE, null, { ref: false })]);
    if (review) return review;
    inTurn(entry.key, async () => {
      const latest = this.#register.shelf.get(entry.key);
      if (latest && !latest.intent && !this.#register.isInUse(latest))
        this.#register.save(latest, await reading);
    }).catch((error: unknown) => this.services.log.error('storing a late review', error));
    return emptyReview(entry.worktree, 'pending');
  }

  diff(run: RunSummary, review: Review): Promise<Diff> {
    return this.#withEntry(run, async (entry) => {
      if (!entry || entry.intent?.kind === 'remove' || this.#register.isInUse(entry)) {
        return { review, files: [], patch: '', truncated: false, leftOut: [] };
      }
      const { review: current, changes } = await this.#refresh(entry);
      const patch = await readablePatch(this.#git, entry.worktree, changes.result);
      return { review: current, files: changes.files, leftOut: changes.leftOut, ...patch };
    });
  }

  accept(run: RunSummary, patchHash: string): Promise<void> {
    return this.#decide(run, async (entry) => {
      const { review, changes } = await this.#refresh(entry);
      if (review.patchHash === null) throw new Refusal('conflict', reviewMessages.nothingToApply);
      if (review.patchHash !== patchHash) {
        throw new Refusal('conflict', reviewMessages.otherPatch, 'patchHash');
      }
      const obstacle = await inTurn(entry.worktree.source, async () => {
        const drift = await findDrift(this.#git, entry.worktree);
        return drift ? describe(drift) : this.#apply(entry, changes.result);
      });
      if (obstacle) {
        const message = reviewMessages.notApplied(obstacle, patchFile(entry.worktree.path));
        throw new Refusal('conflict', message);
      }
    });
  }

  keep(run: RunSummary): Promise<void> {
    return this.#decide(run, (entry) => this.#register.mark(entry, 'kept'));
  }

  discard(run: RunSummary): Promise<void> {
    return this.#decide(run, (entry) => this.#remove(entry, 'discarded'));
  }

  /** Finishes what a crash cut short, removes a spent worktree, or lets go of an orphan. */
  settle(key: string): Promise<void> {
    return inTurn(key, async () => {
      const entry = this.#register.shelf.get(key);
      if (!entry || !this.#register.needsSettling(entry)) return;
      const { intent, worktree } = entry;
      if (intent?.kind === 'remove') return this.#deleteFolder(entry);
      if (intent)
        return void (await inTurn(worktree.source, () => this.#apply(entry, intent.result)));
      const wasUnchanged = this.#register.latestRun(entry)?.review?.state === 'unchanged';
      if (wasUnchanged && !existsSync(this.#register.folderOf(key)))
        return this.#remove(entry, 'unchanged');

      const review = await this.#reviewOf(entry);
      if (this.#register.isInUse(entry)) return;
      if (review.state === 'unchanged') return this.#remove(entry, 'unchanged');
      if (!this.#register.isOrphan(entry)) return this.#register.save(entry, review);
      this.services.notices.raise({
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
    work: (entry: Entry | undefined) => Promise<Result>,
  ): Promise<Result> {
    const key = this.#register.entryOf(run)?.key ?? run.id;
    try {
      return await inTurn(key, () => work(this.#register.shelf.get(key)));
    } catch (error) {
      if (!(error instanceof GitFailure)) throw error;
      throw new Refusal('unavailable', reviewMessages.gitFailed(error.message));
    }
  }

  #decide(run: RunSummary, act: (entry: Entry) => void | Promise<void>): Promise<void> {
    return this.#withEntry(run, async (entry) => {
      if (entry?.intent?.kind === 'accept')
        throw new Refusal('conflict', reviewMessages.halfApplied);
      if (!entry || entry.intent) throw new Refusal('conflict', reviewMessages.closed);
      if (this.#register.isInUse(entry)) throw new Refusal('conflict', reviewMessages.inUse);
      await act(entry);
    });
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
      this.services.log.error('reading a worktree', error);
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
    this.#register.shelf.put(key, { ...entry, intent: { kind: 'accept', result } });
    const obstacle = await applyResult(this.#git, worktree, result).then(
      (applied) => (applied ? null : reviewMessages.editedMeanwhile),
      (error: Error) => reviewMessages.obstacle(error.message),
    );
    if (obstacle) {
      await takeBack(this.#git, worktree, result);
      this.#register.shelf.put(key, { ...entry, intent: null });
    } else {
      await this.#remove(entry, 'accepted');
    }
    return obstacle;
  }

  async #remove(entry: Entry, state: Review['state']): Promise<void> {
    this.#register.mark({ ...entry, intent: { kind: 'remove' } }, state);
    await this.#deleteFolder(entry);
  }

  /** If a program holds the folder open, the intent stays and is tried again later. */
  async #deleteFolder(entry: Entry): Promise<void> {
    try {
      await rm(this.#register.folderOf(entry.key), { recursive: true, force: true, maxRetries: 3 });
      this.#register.forget(entry);
    } catch (error) {
      this.services.log.error('removing a worktree', error);
    }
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
