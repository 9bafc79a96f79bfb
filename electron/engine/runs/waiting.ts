import { isDeepStrictEqual } from 'node:util';
import type { RunSummary } from '../../../shared/run';
import { isPaused, type Task } from '../../../shared/task';
import { toIso } from '../../../shared/time';
import type { Wait } from './admission';
import { isOnHold } from '../store/cursors';
import type { OpenRun } from './open-run';
import type { RunParts } from './parts';

/** The newer revision of its task that a run should take up, if there is one. */
export function editFor({ tasks }: RunParts, { run, task, unseen }: OpenRun): Task | null {
  const latest = tasks.get(task.id);
  if (!unseen || !latest || latest.revision === task.revision) return null;
  // A Continue is tied to its conversation, so it cannot follow the task somewhere else.
  const tied =
    run.trigger === 'continue' &&
    !isDeepStrictEqual([task.target, task.preset], [latest.target, latest.preset]);
  return tied ? null : latest;
}

/** Whether a pause, of its task or of all tasks, holds the run back. */
export function isHeldByPause(parts: RunParts, open: OpenRun, now: number): boolean {
  const { tasks, cursors, settings } = parts;
  if (!open.unseen || open.progress.byUser) return false;
  const task = tasks.get(open.task.id);
  return (
    isPaused(settings.current.pausedUntil, now) ||
    (task !== undefined && isOnHold(task, cursors.of(task, now), now))
  );
}

/** What must change in the record to show this wait. Null if it shows already. */
export function showWait(run: RunSummary, { reason, until }: Wait): Partial<RunSummary> | null {
  const notDueYet = reason === 'retry' || reason === 'snoozed';
  // The first cause of lateness stands, unless the run then waits on purpose.
  const causeStands = run.sentAt || notDueYet || (run.lateReason && until === null);
  const change: Partial<RunSummary> = {
    state: 'waiting',
    reason,
    waitingUntil: until === null ? null : toIso(until),
    lateReason: causeStands ? run.lateReason : reason,
  };
  const shown =
    run.state === change.state &&
    run.reason === change.reason &&
    run.waitingUntil === change.waitingUntil &&
    run.lateReason === change.lateReason;
  return shown ? null : { ...change, requests: [] };
}
