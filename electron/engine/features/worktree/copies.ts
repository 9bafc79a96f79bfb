import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { isDecidable } from '../../../../shared/review-states';
import type { Review } from '../../../../shared/run';
import { SECOND } from '../../../../shared/time';
import type { JobQueue } from '../../jobs/queue';
import { detailOfError } from '../../runs/detail';
import { RunStop, type RunContext } from '../../runs/extension';
import type { Stores } from '../../store/stores';
import { findChanges, type Changes } from './changes';
import { bytesIn } from './files';
import { installedGit, type Git } from './git';
import { reviewMessages } from './messages';
import { pack, unpack } from './packing';
import { pin } from './pins';
import { bringFiles, provide } from './provide';
import type { Entry, Register } from './register';
import { digestOf, isPacked, readWork } from './work';
import { emptyReview } from './worktree';

/** How long reading its worktree may hold up the end of a run. */
const CONCLUDE_PATIENCE = 20 * SECOND;

export interface CopyParts extends Pick<Stores, 'notices' | 'log' | 'settings'> {
  jobs: JobQueue;
  env: NodeJS.ProcessEnv;
}

/** What happens to a worktree with no decision by the user. Each worktree is a lane. */
export class Copies {
  readonly #git: Git;
  readonly #lanes: JobQueue['lanes'];

  constructor(
    private readonly parts: CopyParts,
    private readonly register: Register,
  ) {
    this.#git = installedGit(parts.env);
    this.#lanes = parts.jobs.lanes;
  }

  /** If git is slow or hung, the run ends with work to review, and `settle` adds the figures. */
  async conclude(entry: Entry): Promise<Review> {
    const reading = this.#lanes.run(entry.key, () => this.#look(entry).catch(this.#logged));
    const seen = await Promise.race([reading, sleep(CONCLUDE_PATIENCE, null, { ref: false })]);
    return seen?.review ?? this.register.reviewOf(entry, emptyReview(entry.worktree, 'pending'));
  }

  /** Removes a spent worktree, packs one that waits, or lets go of an orphan. */
  settle(key: string): Promise<void> {
    const { register } = this;
    return this.#lanes.run(key, async () => {
      const entry = register.shelf.get(key);
      if (!entry || !register.needsSettling(entry)) return;
      const wasUnchanged = register.reviewOf(entry).state === 'unchanged';
      if (wasUnchanged && !existsSync(register.folderOf(key)))
        return register.remove(entry, 'unchanged');

      const seen = await this.#look(entry).catch(this.#logged);
      if (!this.#isAsItWas(entry)) return;
      const review = seen?.review ?? this.#unread(entry);
      const isOrphan = register.isOrphan(entry);
      if (review.state === 'unchanged' && (isOrphan || !register.mayBeUsedAgain(entry)))
        return register.remove(entry, 'unchanged');
      if (isOrphan) return this.#letGo(entry, seen?.changes);
      if (!register.mayBeStowed(entry)) return register.save(entry, review);

      const work = seen?.changes.work;
      if (work && !work.needsFolder && !entry.kept && entry.worktree.start !== null)
        await pack(this.#git, entry.worktree, work).catch(this.#logged);
      if (work) await pin(this.#git, entry.worktree, work).catch(this.#logged);
      const measured = await this.measured(entry, review);
      if (this.#isAsItWas(entry)) register.save({ ...entry, stowed: true }, measured);
    });
  }

  /** Has the copy ready for a run that goes on in it. */
  resume(key: string, { task, signal }: RunContext & { signal: AbortSignal }): Promise<void> {
    return this.#lanes.run(key, async () => {
      const entry = this.register.shelf.get(key);
      if (!entry || this.register.closingOf(entry))
        throw new RunStop('blocked', 'worktree-unavailable', reviewMessages.closed);
      const git = installedGit(this.parts.env, signal);
      const call = { env: this.parts.env, signal };
      let { worktree, setup } = entry;
      try {
        // The set-up must not meet what the agent wrote, so it gets a copy made anew.
        const work = entry.lacksSetup && (await readWork(git, worktree));
        if (work && !work.needsFolder) await pack(git, worktree, work);
        if (!isPacked(worktree)) return;
        worktree = await unpack(git, worktree, async (bare) => {
          const ready = await provide(git, bare, task, call);
          setup = ready.setup;
          return ready.worktree;
        });
      } catch (error) {
        signal.throwIfAborted();
        if (error instanceof RunStop) throw error;
        throw new RunStop('blocked', 'worktree-unavailable', detailOfError(error));
      }
      const ready = { ...entry, worktree, setup, lacksSetup: false, stowed: false };
      this.register.save(ready, { ...this.register.reviewOf(entry), packed: false });
    });
  }

  /** The entry with its copy as a folder, for the user to look at. Call it in its lane. */
  async asFolder(entry: Entry): Promise<Entry> {
    if (!isPacked(entry.worktree)) return entry;
    const worktree = await unpack(this.#git, entry.worktree, async (bare) => ({
      ...bare,
      provided: await bringFiles(this.#git, bare, entry.copy),
    }));
    return { ...entry, worktree, lacksSetup: entry.setup !== null };
  }

  /** The user can edit a copy that is a folder. Call it in its lane. */
  async refresh(entry: Entry): Promise<{ review: Review; changes: Changes }> {
    const { review, changes } = await this.#look(entry);
    const before = this.register.latestRun(entry)?.review;
    if (!isDeepStrictEqual(review, before) && this.#isAsItWas(entry))
      this.register.save(entry, review);
    return { review, changes };
  }

  async measured(entry: Entry, review: Review): Promise<Review> {
    const bytes = await bytesIn(this.register.folderOf(entry.key));
    return { ...review, bytes, packed: isPacked(entry.worktree) };
  }

  async #look(entry: Entry): Promise<{ review: Review; changes: Changes }> {
    const changes = await findChanges(this.#git, entry.worktree);
    const { files, patchHash, untouched, work } = changes;
    const before = this.register.reviewOf(entry);
    const isKept = before.state === 'kept';
    const waiting = untouched && !entry.branched ? 'unchanged' : 'pending';
    const isBranched = entry.branched?.work === digestOf(work);
    const review: Review = {
      ...before,
      state: isBranched ? 'branched' : isKept ? 'kept' : waiting,
      packed: isPacked(entry.worktree),
      files: files.length,
      insertions: files.reduce((sum, file) => sum + file.insertions, 0),
      deletions: files.reduce((sum, file) => sum + file.deletions, 0),
      patchHash,
      commits: work.commits,
    };
    return { review, changes };
  }

  /** If it is missing or git fails, the worktree is taken to hold work. */
  #unread(entry: Entry): Review {
    const before = this.register.reviewOf(entry);
    if (isDecidable(before)) return before;
    return this.register.reviewOf(entry, emptyReview(entry.worktree, 'pending'));
  }

  /** No run has begun or ended in it since `entry` was read. */
  #isAsItWas(entry: Entry): boolean {
    const now = this.register.shelf.get(entry.key);
    return !this.register.isInUse(entry) && now?.runIds.length === entry.runIds.length;
  }

  async #letGo(entry: Entry, changes: Changes | undefined): Promise<void> {
    const { key, branched, kept } = entry;
    const work = changes?.work;
    const isOnBranch = work && branched?.work === digestOf(work) && work.leftOut.length === 0;
    if (isOnBranch && !kept && !work.needsFolder) return this.register.remove(entry, 'discarded');
    await this.asFolder(entry).catch(this.#logged);
    this.parts.notices.raise({
      id: `worktree:${key}`,
      kind: 'storage',
      title: reviewMessages.orphanTitle,
      body: reviewMessages.orphanBody(this.register.folderOf(key)),
    });
    this.register.forget(entry);
  }

  readonly #logged = (error: unknown): null => {
    this.parts.log.error('reading or packing a worktree', error);
    return null;
  };
}
