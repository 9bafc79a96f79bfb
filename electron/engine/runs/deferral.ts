import { expectedDuration, plannedStart } from '../../../shared/calendar/start-time';
import type { RunSummary } from '../../../shared/run';
import type { Task } from '../../../shared/task';
import { zoneOf } from '../store/device-zone';
import type { Stores } from '../store/stores';
import type { Wait } from './admit';

const RUNS_TO_LEARN_FROM = 20;

/** How long a run of the task is likely to take, from those that went well. */
export function expectedMs({ ledger }: Pick<Stores, 'ledger'>, taskId: string | undefined): number {
  const past = taskId
    ? ledger.runs.page({ taskId, states: ['done'], limit: RUNS_TO_LEARN_FROM }).items
    : [];
  return expectedDuration(
    past.flatMap(({ sentAt, finishedAt }) =>
      sentAt && finishedAt ? [Date.parse(finishedAt) - Date.parse(sentAt)] : [],
    ),
  );
}

/** When the task's timing lets an occurrence start, asked at `now`. */
export function startOf(
  stores: Pick<Stores, 'ledger' | 'settings'>,
  task: Task,
  dueAt: number,
  now: number,
): number {
  const { timing } = task;
  if (timing.mode === 'on-time') return Math.max(dueAt, now);
  const expected = expectedMs(stores, timing.mode === 'finish-by' ? task.id : undefined);
  return plannedStart(
    timing,
    { dueAt, now, zone: zoneOf(task), expectedMs: expected },
    stores.settings.current.calendar,
  );
}

/** Why a run must wait for a later time, if it must. What the user starts does not wait for prices. */
export function deferralOf(
  stores: Pick<Stores, 'ledger' | 'settings'>,
  { run, task, byUser }: { run: RunSummary; task: Task; byUser: boolean },
  now: number,
): Wait | null {
  const dueAt = Date.parse(run.dueAt);
  // A clock that has since been set back may stretch a delay, but only to twice its length.
  const delayed = dueAt > now && dueAt - now <= 2 * (dueAt - Date.parse(run.claimedAt));
  if (delayed) return { reason: run.trigger === 'snooze' ? 'snoozed' : 'retry', until: dueAt };
  if (byUser || task.timing.mode === 'on-time') return null;
  const until = startOf(stores, task, Math.min(dueAt, now), now);
  return until > now ? { reason: task.timing.mode, until } : null;
}
