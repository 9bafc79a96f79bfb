import { createHash } from 'node:crypto';
import { existsSync, realpathSync } from 'node:fs';
import { join, posix, sep } from 'node:path';
import * as z from 'zod';
import { Refusal } from '../../../../shared/refusal';
import { canContinue, type Review, type RunSummary } from '../../../../shared/run';
import type { Host } from '../../dsh/host';
import type { Services } from '../../services';
import type { Shelf } from '../../store/shelf';
import { locateWorktree, storedWorktreePath, worktreesFolder } from '../../store/worktree-path';
import { HostChores } from '../host-chores';
import { reviewMessages } from '../messages';
import { emptyReview, worktreeSchema } from './worktree';

const RECORDS_SEARCHED = 20;

const entrySchema = z.object({
  /** The id of the run that it was made for, and the name of its folder. */
  key: z.string(),
  taskId: z.string(),
  /** False for the test run of a draft. */
  taskSaved: z.boolean(),
  /** That run, then each Continue of it. They all show the same review. */
  runIds: z.array(z.string()),
  worktree: worktreeSchema,
  /** Stands for the path that the conversation works in, which does not follow a move. */
  place: z.string().optional(),
  /** Stored before acting, so that the next start finishes what a crash cut short. */
  intent: z
    .discriminatedUnion('kind', [
      z.object({ kind: z.literal('accept'), result: z.string() }),
      z.object({ kind: z.literal('remove') }),
    ])
    .nullable(),
});
export type Entry = z.output<typeof entrySchema>;

const digest = (path: string): string => createHash('sha256').update(path).digest('hex');
export const placeOf = (path: string): string => digest(realpathSync.native(path));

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
  readonly workspacesToRemove: HostChores;

  constructor(private readonly services: Services) {
    this.shelf = services.ledger.shelf<Entry>('worktrees', locatedIn(services.home), toStored);
    this.workspacesToRemove = new HostChores(services, 'workspaces-to-remove', removeWorkspace);
  }

  folderOf(key: string): string {
    return join(worktreesFolder(this.services.home), key);
  }

  entryOf(run: RunSummary): Entry | undefined {
    if (run.trigger !== 'continue') return this.shelf.get(run.id);
    const parent = this.services.ledger.runs.get(run.parentRunId ?? '');
    return parent && this.entryOf(parent);
  }

  latestRun(entry: Entry): RunSummary | undefined {
    return this.services.ledger.runs.get(entry.runIds.at(-1) ?? '');
  }

  /** Stores the entry together with the review that its runs show. */
  save(entry: Entry, review: Review): void {
    const { ledger } = this.services;
    ledger.transaction(() => {
      this.shelf.put(entry.key, entry);
      for (const id of entry.runIds) ledger.runs.update(id, { review });
    });
  }

  mark(entry: Entry, state: Review['state']): void {
    const review = this.latestRun(entry)?.review ?? emptyReview(entry.worktree, state);
    this.save(entry, { ...review, state, removed: entry.intent?.kind === 'remove' });
  }

  forget({ key, worktree }: Entry): void {
    this.services.ledger.transaction(() => {
      this.shelf.delete(key);
      this.workspacesToRemove.add(
        posix.join(storedWorktreePath(worktree.path), worktree.prefix, '.'),
      );
    });
  }

  /** Throws a refusal unless the run's conversation would find its worktree. */
  checkContinuable(run: RunSummary): void {
    const entry = this.entryOf(run);
    if (!entry || entry.intent) throw new Refusal('conflict', reviewMessages.closed);
    const { path } = entry.worktree;
    if (!existsSync(path)) throw new Refusal('conflict', reviewMessages.missing(path));
    if (placeOf(path) !== entry.place) throw new Refusal('conflict', reviewMessages.moved);
  }

  isInUse({ key, taskId }: Entry): boolean {
    return this.services.runner.open
      .ofTask(taskId)
      .some(({ run }) => this.entryOf(run)?.key === key);
  }

  /** Nothing is left in Belfry from which to review it. */
  isOrphan(entry: Entry): boolean {
    return (entry.taskSaved && !this.services.tasks.has(entry.taskId)) || !this.latestRun(entry);
  }

  /** Whether something is to be done with it that needs no decision by the user. */
  needsSettling(entry: Entry): boolean {
    if (entry.intent !== null) return true;
    const run = this.latestRun(entry);
    const isSpent = run?.review?.state === 'unchanged' && !this.#mayBeUsedAgain(entry, run);
    // The option was turned off under a run that had its worktree already.
    const isUnconcluded = run?.review?.state === 'working';
    return (isSpent || isUnconcluded || this.isOrphan(entry)) && !this.isInUse(entry);
  }

  /** Until the task's next worktree, a run may be continued, or its background job may write. */
  #mayBeUsedAgain({ taskId, worktree }: Entry, run: RunSummary): boolean {
    const unfinished = canContinue(run) || run.attention === 'background-job';
    const { items } = this.services.ledger.runs.page({ taskId, limit: RECORDS_SEARCHED });
    const newest = items.find(({ review }) => review !== null);
    return unfinished && newest?.review?.path === worktree.path;
  }
}

/** DSH has the path from before any move, so only its end counts. The conversation stays. */
async function removeWorkspace(pathEnd: string, host: Host): Promise<void> {
  const { workspaces } = await host.workspaces();
  const workspace = workspaces.find(({ path }) => path.endsWith(pathEnd.replaceAll('/', sep)));
  if (workspace) await host.removeWorkspace(workspace.id);
}
