import { createHash } from 'node:crypto';
import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join, posix, sep } from 'node:path';
import * as z from 'zod';
import { Refusal } from '../../../../shared/refusal';
import { reviewSchema } from '../../../../shared/review';
import { canContinue, followsOn, type Review, type RunSummary } from '../../../../shared/run';
import type { Host } from '../../dsh/host';
import { hostWorker } from '../../dsh/host-worker';
import type { HostLink } from '../../dsh/link';
import type { JobQueue } from '../../jobs/queue';
import type { OpenRuns } from '../../runs/open-runs';
import type { Shelf } from '../../store/shelf';
import type { Stores } from '../../store/stores';
import { locateWorktree, storedWorktreePath, worktreesFolder } from '../../store/worktree-path';
import { reviewMessages } from './messages';
import { emptyReview, packedFile, worktreeSchema } from './worktree';

const RECORDS_SEARCHED = 20;

export const entrySchema = z.object({
  /** The id of the run that it was made for, and the name of its folder. */
  key: z.string(),
  taskId: z.string(),
  /** False for the test run of a draft. */
  taskSaved: z.boolean(),
  /** That run, then each Continue or reply. They all show the same review. */
  runIds: z.array(z.string()),
  worktree: worktreeSchema,
  /** Stands for the path that the conversation works in, which does not follow a move. */
  place: z.string().optional(),
  /** The task's `base` and `copy` when it was made, and how its set-up went. */
  from: z.string().nullable().default(null),
  copy: z.array(z.string()).default([]),
  setup: reviewSchema.shape.setup.default(null),
  /** The user has chosen Keep, so it is not packed again. */
  kept: z.boolean().default(false),
  /** It was unpacked for Keep, without its set-up. */
  lacksSetup: z.boolean().default(false),
  /** Since its last run it has been measured, and packed if it can be. */
  stowed: z.boolean().default(false),
  /** The branch that Belfry last made of it, the agent's commits on that, and the work it held. */
  branched: z
    .object({
      name: z.string(),
      commit: z.string(),
      holds: z.array(z.string()),
      withUncommitted: z.boolean(),
      work: z.string(),
    })
    .nullable()
    .default(null),
  otherBranches: z.array(z.string()).default([]),
});
export type Entry = z.output<typeof entrySchema>;

const closingSchema = z.discriminatedUnion('kind', [
  /** The source's files go from the tree `from`, or else the worktree's base, to `result`. */
  z.object({ kind: z.literal('accept'), from: z.string().optional(), result: z.string() }),
  z.object({ kind: z.literal('remove') }),
]);
export type Closing = z.output<typeof closingSchema>;

/** Added before the first file is touched, so that the next start finishes what a crash cut short. */
export const CLOSE = { name: 'close-worktree', schema: closingSchema };
const REMOVE_WORKSPACE = { name: 'remove-workspace', schema: z.null() };

export interface RegisterParts extends Pick<Stores, 'home' | 'ledger' | 'tasks'> {
  jobs: JobQueue;
  link: Pick<HostLink, 'host'>;
  openRuns: Pick<OpenRuns, 'ofTask'>;
}

const digest = (path: string): string => createHash('sha256').update(path).digest('hex');
export const placeOf = (path: string): string =>
  digest(join(realpathSync.native(dirname(path)), basename(path)));

const toStored = (entry: Entry): Entry => ({
  ...entry,
  worktree: { ...entry.worktree, path: storedWorktreePath(entry.worktree.path) },
});

const locatedIn = (home: string) =>
  entrySchema.transform(({ worktree, place = digest(worktree.path), ...entry }) => ({
    ...entry,
    place,
    worktree: { ...worktree, path: locateWorktree(home, worktree.path) },
  }));

/** What the ledger knows of the worktrees that are on disk. It needs no git. */
export class Register {
  readonly shelf: Shelf<Entry>;

  constructor(private readonly parts: RegisterParts) {
    this.shelf = parts.ledger.shelf<Entry>('worktrees', locatedIn(parts.home), toStored);
    parts.jobs.define(REMOVE_WORKSPACE, hostWorker(parts.link, removeWorkspace));
  }

  folderOf(key: string): string {
    return join(worktreesFolder(this.parts.home), key);
  }

  entryOf(run: RunSummary): Entry | undefined {
    if (!followsOn(run)) return this.shelf.get(run.id);
    const parent = this.parts.ledger.runs.get(run.parentRunId ?? '');
    return parent && this.entryOf(parent);
  }

  latestRun(entry: Entry): RunSummary | undefined {
    return this.parts.ledger.runs.get(entry.runIds.at(-1) ?? '');
  }

  /** The review that its runs show, or `review` with what the entry knows filled in. */
  reviewOf(entry: Entry, review = this.latestRun(entry)?.review): Review {
    const { worktree, runIds, from, setup, branched, otherBranches } = entry;
    const known = { runIds, base: from, setup, branch: branched?.name ?? null, otherBranches };
    return { ...(review ?? emptyReview(worktree, 'pending')), ...known };
  }

  /** Stores the entry together with the review that its runs show. */
  save(entry: Entry, changed?: Review): void {
    const { ledger } = this.parts;
    const review = this.reviewOf(entry, changed);
    ledger.transaction(() => {
      this.shelf.put(entry.key, entry);
      for (const id of entry.runIds) ledger.runs.update(id, { review });
    });
  }

  closingOf({ key }: Entry): Closing | undefined {
    return this.parts.jobs.get(CLOSE, key);
  }

  intend({ key }: Entry, closing: Closing): void {
    this.parts.jobs.add(CLOSE, { key, data: closing, lane: key });
  }

  /** Its runs show it as removed at once. The folder follows. */
  remove(entry: Entry, state: Review['state']): void {
    this.parts.ledger.transaction(() => {
      this.save(entry, { ...this.reviewOf(entry), state, removed: true, packed: false, bytes: 0 });
      this.intend(entry, { kind: 'remove' });
    });
  }

  forget({ key, worktree }: Entry): void {
    const pathEnd = posix.join(storedWorktreePath(worktree.path), worktree.prefix, '.');
    this.parts.ledger.transaction(() => {
      this.shelf.delete(key);
      this.parts.jobs.add(REMOVE_WORKSPACE, { key: pathEnd, data: null });
    });
  }

  /** Throws a refusal unless the run's conversation would find its worktree. */
  checkContinuable(run: RunSummary): void {
    const entry = this.entryOf(run);
    if (!entry || this.closingOf(entry)) throw new Refusal('conflict', reviewMessages.closed);
    const { path } = entry.worktree;
    if (![path, packedFile(path)].some(existsSync))
      throw new Refusal('conflict', reviewMessages.missing(path));
    if (placeOf(path) !== entry.place) throw new Refusal('conflict', reviewMessages.moved);
  }

  isInUse({ key, taskId }: Entry): boolean {
    return this.parts.openRuns.ofTask(taskId).some(({ run }) => this.entryOf(run)?.key === key);
  }

  /** Nothing is left in Belfry from which to review it. */
  isOrphan(entry: Entry): boolean {
    return (entry.taskSaved && !this.parts.tasks.has(entry.taskId)) || !this.latestRun(entry);
  }

  /** Whether something is to be done with it that needs no decision by the user. */
  needsSettling(entry: Entry): boolean {
    if (this.closingOf(entry)) return false;
    const run = this.latestRun(entry);
    const isSpent = run?.review?.state === 'unchanged' && !this.mayBeUsedAgain(entry);
    // The option was turned off under a run that had its worktree already.
    const isUnconcluded = run?.review?.state === 'working';
    const isDue = isSpent || isUnconcluded || this.mayBeStowed(entry) || this.isOrphan(entry);
    return isDue && !this.isInUse(entry);
  }

  mayBeStowed(entry: Entry): boolean {
    if (entry.stowed) return false;
    const run = this.latestRun(entry);
    const mayStillWrite = run?.attention === 'background-job' || run?.uncertainEffects;
    return !mayStillWrite || !this.#isNewest(entry);
  }

  stored(): Entry[] {
    return this.shelf.values().filter((entry) => this.closingOf(entry)?.kind !== 'remove');
  }

  /** Until the task's next worktree, a run may be continued, or its background job may write. */
  mayBeUsedAgain(entry: Entry): boolean {
    const run = this.latestRun(entry);
    const unfinished =
      run !== undefined && (canContinue(run) || run.attention === 'background-job');
    return unfinished && this.#isNewest(entry);
  }

  #isNewest({ taskId, worktree }: Entry): boolean {
    const { items } = this.parts.ledger.runs.page({ taskId, limit: RECORDS_SEARCHED });
    const newest = items.find(({ review }) => review !== null);
    return newest?.review?.path === worktree.path;
  }
}

/** DSH has the path from before any move, so only its end counts. The conversation stays. */
async function removeWorkspace(host: Host, pathEnd: string): Promise<void> {
  const { workspaces } = await host.workspaces();
  const workspace = workspaces.find(({ path }) => path.endsWith(pathEnd.replaceAll('/', sep)));
  if (workspace) await host.removeWorkspace(workspace.id);
}
