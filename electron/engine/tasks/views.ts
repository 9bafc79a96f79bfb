import { engineMessages } from '../../../shared/messages/engine';
import { isPaused, type Task } from '../../../shared/task';
import { isEvent, leaderOf } from '../../../shared/task/events';
import { ruleWarnings } from '../../../shared/task/rule-warnings';
import type { Health, TaskStatus, TaskView } from '../../../shared/task/view';
import { MINUTE, toIso } from '../../../shared/time';
import { isOnHold, isScheduled } from '../store/cursors';
import type { Services } from '../services';

type StandingParts = Pick<Services, 'cursors' | 'runner'>;
export type ViewParts = StandingParts & Pick<Services, 'tasks' | 'ledger' | 'settings'>;

const RECENT_RUNS = 10;
const STALLED_AFTER_MS = 5 * MINUTE;

/** What sorting, filtering and counting need to know of a task. It reads no disk. */
export interface Standing {
  task: Task;
  status: TaskStatus;
  nextDueAt: number | null;
}

export function standingOf({ cursors, runner }: StandingParts, task: Task, now: number): Standing {
  const cursor = cursors.of(task, now);
  const nextDueAt = isScheduled(task, cursor) ? cursor.nextDueAt : null;
  // Resuming early would bring back what a timed pause passes over.
  const mayResumeEarly = task.pausedUntil !== 'resumed-by-hand' && isPaused(task.pausedUntil, now);
  const over = cursor.nextDueAt === null && !isEvent(task.rule) && !mayResumeEarly;

  if (task.proposed) return { task, status: 'proposed', nextDueAt };
  if (over && runner.open.ofTask(task.id).length === 0) return { task, status: 'ended', nextDueAt };
  return { task, status: isOnHold(task, cursor, now) ? 'paused' : 'active', nextDueAt };
}

export const allStandings = (parts: ViewParts, now: number): Standing[] =>
  parts.tasks.all().map((task) => standingOf(parts, task, now));

const STATUS_ORDER: TaskStatus[] = ['proposed', 'active', 'paused', 'ended'];

export const soonestFirst = (a: Standing, b: Standing): number =>
  STATUS_ORDER.indexOf(a.status) - STATUS_ORDER.indexOf(b.status) ||
  (a.nextDueAt ?? Number.MAX_VALUE) - (b.nextDueAt ?? Number.MAX_VALUE);

export function taskView(parts: ViewParts, task: Task, now = Date.now()): TaskView {
  const { cursors, ledger, settings, tasks } = parts;
  const { status, nextDueAt } = standingOf(parts, task, now);
  const { pausedByFailures, lastDeliveredAt, failures } = cursors.of(task, now);
  const recent = ledger.runs.page({ taskId: task.id, limit: RECENT_RUNS }).items;
  const leader = leaderOf(task.rule);
  const settled: Health =
    failures > 0
      ? { state: 'failing', reason: recent[0]?.reason ?? null }
      : { state: 'on-time', reason: null };

  return {
    ...task,
    status,
    pausedByFailures,
    nextDueAt: nextDueAt === null ? null : toIso(nextDueAt),
    lastDeliveredAt,
    health: (status === 'ended' ? null : liveHealth(parts, task, now)) ?? settled,
    warnings: [
      ...(status === 'ended'
        ? []
        : ruleWarnings(task.rule, task.timing, now, settings.current.calendar)),
      ...(leader && !tasks.has(leader) ? [engineMessages.leaderDeleted] : []),
    ],
    recent: recent.map(({ id, state, attention, dueAt }) => ({ id, state, attention, dueAt })),
  };
}

function liveHealth({ runner }: StandingParts, task: Task, now: number): Health | null {
  const open = runner.open.ofTask(task.id);
  const working = open.find(({ run }) => run.state !== 'waiting');
  if (working?.run.state === 'needs-you') return { state: 'needs-you', reason: null };
  if (working) {
    const silentMs = now - (working.watch?.follower.trace.lastEventAt ?? now);
    return { state: silentMs > STALLED_AFTER_MS ? 'stalled' : 'progressing', reason: null };
  }
  const blocked = runner.availability.known(task);
  if (blocked) return { state: 'blocked', reason: blocked };
  return open[0] ? { state: 'queued', reason: open[0].run.reason } : null;
}
