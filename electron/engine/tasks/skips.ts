import { refusals } from '../../../shared/messages/engine';
import { Refusal } from '../../../shared/refusal';
import type { Task } from '../../../shared/task';
import type { Stores } from '../store/stores';
import { SKIPPED, type Scheduler } from '../triggers/clock/scheduler';
import type { Runner } from '../runs/runner';
import type { TaskViews } from './views';

export interface SkipParts extends Pick<Stores, 'ledger'> {
  views: TaskViews;
  scheduler: Pick<Scheduler, 'claim' | 'skip' | 'unskip'>;
  runner: Pick<Runner, 'cancel' | 'dispatch'>;
  tick: () => void;
}

/** Skips the run that is shown as next. With `meant`, only if it is the one that was due then. */
export async function skipNext(
  { ledger, views, scheduler, runner, tick }: SkipParts,
  task: Task,
  runId: string,
  meant?: number,
): Promise<void> {
  scheduler.claim([task]);
  await runner.dispatch();
  const now = Date.now();
  const next = views.nextRuns.first(task, now);
  if (meant !== undefined && meant !== next?.dueAt) {
    const dueAt = new Date(meant).toISOString();
    const records = ledger.runs.page({ taskId: task.id, dueFrom: dueAt, dueTo: dueAt, limit: 5 });
    if (records.items.some(({ reason }) => reason === SKIPPED.reason)) return;
    throw new Refusal('conflict', refusals.nextHasChanged);
  }
  if (!next) throw new Refusal('conflict', refusals.nothingToSkip);
  if (next.open) await runner.cancel(next.open, SKIPPED);
  else scheduler.skip(task, next.dueAt, runId, now);
  tick();
}

/** Takes back the latest skip whose start is still ahead. With `meant`, the one that was due then. */
export async function undoSkip(parts: SkipParts, task: Task, meant?: number): Promise<void> {
  const { ledger, views, scheduler, runner, tick } = parts;
  scheduler.claim([task]);
  const now = Date.now();
  const skip = ledger.runs
    .page({ taskId: task.id, states: ['skipped'], limit: 100 })
    .items.filter(({ dueAt }) => meant === undefined || Date.parse(dueAt) === meant)
    .find((run) => views.nextRuns.isSkippedAhead(task, run, now));
  if (!skip) throw new Refusal('conflict', refusals.nothingSkipped);
  scheduler.unskip(task, skip, now);
  tick();
  await runner.dispatch();
}
