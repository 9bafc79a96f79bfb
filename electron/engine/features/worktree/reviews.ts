import type { Diff } from '../../../../shared/commands/reviews';
import { Refusal } from '../../../../shared/refusal';
import { isDecidable } from '../../../../shared/review-states';
import type { Review, RunSummary } from '../../../../shared/run';
import type { Text } from '../../../../shared/text';
import type { JobQueue } from '../../jobs/queue';
import { applyStep, planAccept, takeBack, type Step } from './apply';
import { defaultBranchName, makeBranch, putSidesApart, type BranchWish } from './branch';
import { readablePatch, type Changes } from './changes';
import type { Copies, CopyParts } from './copies';
import { diskUse } from './disk-use';
import { removeFolder } from './files';
import { GitFailure, installedGit, otherwise, type Git } from './git';
import { History } from './history';
import { reviewMessages } from './messages';
import { dropIndex } from './packing';
import { unpin } from './pins';
import { CLOSE, type Closing, type Entry, type Register } from './register';

const LEFT_OUT_SHOWN = 100;
const UNJUDGED = { applies: null, conflicts: [], buildsOn: [] };

export interface Branch {
  source: string;
  name: string;
  commit: string;
  /** The commit that the run started from, and the full name of its ref. */
  start: string;
  baseRef: string | null;
}

/** What the user can see of a worktree and do with it. Each worktree, and each source, is a lane. */
export class Reviews {
  readonly #git: Git;
  readonly #lanes: JobQueue['lanes'];

  constructor(
    private readonly parts: CopyParts,
    private readonly register: Register,
    private readonly copies: Copies,
  ) {
    this.#git = installedGit(parts.env);
    this.#lanes = parts.jobs.lanes;
  }

  async list(): Promise<{ items: RunSummary[]; bytes: number; capBytes: number }> {
    const runs = this.register.stored().flatMap((entry) => this.register.latestRun(entry) ?? []);
    const items = runs.filter(({ review }) => isDecidable(review));
    items.sort((a, b) => b.dueAt.localeCompare(a.dueAt));
    return { items, ...(await diskUse(this.parts, this.register)) };
  }

  diff(run: RunSummary): Promise<Diff> {
    const { register } = this;
    return this.#withEntry(run, async (entry, stored) => {
      if (!entry || register.closingOf(entry)?.kind === 'remove' || register.isInUse(entry))
        return { review: stored, files: [], patch: '', truncated: false, leftOut: [], ...UNJUDGED };
      const { review, changes } = await this.copies.refresh(entry);
      return {
        review,
        leftOut: changes.work.leftOut.slice(0, LEFT_OUT_SHOWN),
        ...(await readablePatch(this.#git, entry.worktree, changes)),
        // The change can still be read if the source has gone.
        ...(await this.#judge(entry, changes).catch(otherwise({ ...UNJUDGED, applies: false }))),
      };
    });
  }

  accept(run: RunSummary, patchHash?: string): Promise<void> {
    return this.#decide(run, async (entry) => {
      const { work, files } = await this.#reviewed(entry, patchHash);
      if (files.length === 0) throw new Refusal('conflict', reviewMessages.nothingToApply);
      const { worktree, key, branched } = entry;
      const obstacle = await this.#lanes.run(worktree.source, async () => {
        const { conflicts, from, to } = await planAccept(this.#git, worktree, work.result);
        if (conflicts.length > 0) return reviewMessages.conflicts(conflicts);
        // Commits that are not in the diff would otherwise go with the copy.
        const name = branched?.name ?? defaultBranchName(run.taskName, key);
        const saved = {
          ...entry,
          otherBranches: await putSidesApart(this.#git, worktree, work, name),
        };
        this.register.save(saved);
        this.register.intend(saved, { kind: 'accept', from, result: to });
        return this.#apply(saved, { from, to });
      });
      if (obstacle) throw new Refusal('conflict', reviewMessages.notApplied(obstacle));
    });
  }

  /** Safe to repeat: the same work gives the same branch. */
  branch(run: RunSummary, wish: BranchWish & { patchHash?: string }): Promise<Branch> {
    return this.#decide(run, async (entry) => {
      const { work, files } = await this.#reviewed(entry, wish.patchHash);
      if (files.length + work.commits.length === 0 && !entry.branched)
        throw new Refusal('conflict', reviewMessages.nothingToApply);
      const { source, head, ref } = entry.worktree;
      const made = await makeBranch(
        this.#git,
        entry,
        work,
        this.register.latestRun(entry) ?? run,
        wish,
      );
      const review = { ...this.register.reviewOf(entry), state: 'branched' as const };
      this.register.save({ ...(this.register.shelf.get(entry.key) ?? entry), ...made }, review);
      const { name, commit } = made.branched;
      return { source, name, commit, start: head, baseRef: ref };
    });
  }

  keep(run: RunSummary): Promise<void> {
    return this.#decide(run, async (entry) => {
      const kept = { ...(await this.copies.asFolder(entry)), kept: true, stowed: true };
      const review = this.register.reviewOf(entry);
      const state = review.state === 'branched' ? 'branched' : 'kept';
      this.register.save(kept, await this.copies.measured(kept, { ...review, state }));
    });
  }

  discard(run: RunSummary): Promise<void> {
    return this.#decide(run, (entry) => this.register.remove(entry, 'discarded'));
  }

  /** The job. If a program holds the folder open, it throws and is tried again later. */
  async close(key: string, closing: Closing): Promise<void> {
    const entry = this.register.shelf.get(key);
    if (!entry) return;
    const { source, base } = entry.worktree;
    if (closing.kind === 'accept') {
      const step = { from: closing.from ?? base, to: closing.result };
      await this.#lanes.run(source, () => this.#apply(entry, step));
    } else {
      await removeFolder(this.register.folderOf(key));
      await unpin(this.#git, entry.worktree);
      this.register.forget(entry);
    }
  }

  async #judge(
    { worktree }: Entry,
    { files, work }: Changes,
  ): Promise<Pick<Diff, keyof typeof UNJUDGED>> {
    if (files.length === 0) return UNJUDGED;
    const { conflicts } = await planAccept(this.#git, worktree, work.result);
    const parted = await new History(this.#git, worktree).part(work.result).catch(otherwise(null));
    return { applies: conflicts.length === 0, conflicts, buildsOn: parted?.conflicts ?? [] };
  }

  /** Refuses any change but the one whose hash begins with `patchHash`. */
  async #reviewed(entry: Entry, patchHash = ''): Promise<Changes> {
    const { changes } = await this.copies.refresh(entry);
    if (!(changes.patchHash ?? '').startsWith(patchHash.trim().toLowerCase()))
      throw new Refusal('conflict', reviewMessages.otherPatch, 'patchHash');
    return changes;
  }

  async #withEntry<Result>(
    run: RunSummary,
    work: (entry: Entry | undefined, review: Review) => Promise<Result>,
  ): Promise<Result> {
    const { review } = run;
    if (!review) throw new Refusal('not-found', reviewMessages.noWorktree, 'id');
    const key = this.register.entryOf(run)?.key ?? run.id;
    return this.#lanes.run(key, async () => {
      const entry = this.register.shelf.get(key);
      try {
        return await work(entry, review);
      } catch (error) {
        if (!(error instanceof GitFailure)) throw error;
        throw new Refusal('unavailable', reviewMessages.gitFailed(error.message));
      } finally {
        if (entry) await dropIndex(this.#git, entry.worktree);
      }
    });
  }

  async #decide<Result>(
    run: RunSummary,
    act: (entry: Entry) => Result | Promise<Result>,
  ): Promise<Result> {
    const { key, result } = await this.#withEntry(run, async (entry) => {
      const closing = entry && this.register.closingOf(entry);
      if (closing?.kind === 'accept') throw new Refusal('conflict', reviewMessages.halfApplied);
      if (!entry || closing) throw new Refusal('conflict', reviewMessages.closed);
      if (this.register.isInUse(entry)) throw new Refusal('conflict', reviewMessages.inUse);
      return { key: entry.key, result: await act(entry) };
    });
    // The decision stands even if the folder cannot be deleted yet.
    await this.parts.jobs.finish(CLOSE, key).catch(() => {});
    return result;
  }

  /** Applies everything, or nothing and says why. */
  async #apply(entry: Entry, step: Step): Promise<Text | null> {
    const { key, worktree } = entry;
    const obstacle = await applyStep(this.#git, worktree, step).then(
      (applied) => (applied ? null : reviewMessages.editedMeanwhile),
      (error: Error) => reviewMessages.obstacle(error.message),
    );
    if (obstacle) {
      await takeBack(this.#git, worktree, step);
      this.parts.jobs.remove(CLOSE, key);
    } else {
      this.register.remove(entry, 'accepted');
    }
    return obstacle;
  }
}
