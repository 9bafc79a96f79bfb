import { dayOffSpans, peakSpans } from '../../../shared/calendar/peak';
import type { Timeline } from '../../../shared/commands/app';
import { isPaused } from '../../../shared/task';
import { DAY, toIso } from '../../../shared/time';
import { startOf } from '../runs/deferral';
import type { Absences } from '../triggers/clock/absences';
import { soonestFirst, type Standing, type ViewParts } from './views';

const ROWS = 60;
const MARKS = 200;

export function timeline(parts: ViewParts, standings: Standing[], absences: Absences): Timeline {
  const { ledger, settings } = parts;
  const { calendar } = settings.current;
  const now = Date.now();
  const [from, to] = [now - DAY, now + 7 * DAY];
  const ranLately = new Set(
    ledger.runs.page({ dueFrom: toIso(from), limit: MARKS }).items.map((run) => run.taskId),
  );
  const shown = standings
    .filter(({ task, nextDueAt }) => ranLately.has(task.id) || (nextDueAt ?? Infinity) < to)
    .sort(soonestFirst);
  const span = (given: { from: number; to: number }): { from: string; to: string } => ({
    from: toIso(given.from),
    to: toIso(given.to),
  });

  return {
    ...span({ from, to }),
    rows: shown.slice(0, ROWS).map((standing) => {
      const { id: taskId, name } = standing.task;
      const runs = ledger.runs.page({ taskId, dueFrom: toIso(from), limit: MARKS }).items;
      return {
        taskId,
        name,
        runs: runs.map(({ id, state, attention, dueAt, startedAt, finishedAt }) => ({
          id,
          state,
          attention,
          dueAt,
          startedAt,
          finishedAt,
        })),
        ...comingStarts(parts, standing, to),
      };
    }),
    tasksLeftOut: Math.max(0, shown.length - ROWS),
    peak: peakSpans(from, to, calendar).map(span),
    daysOff: dayOffSpans(from, to, calendar).map(span),
    absences: absences.since(from),
  };
}

function comingStarts(
  parts: ViewParts,
  { task, nextDueAt }: Standing,
  to: number,
): { starts: string[]; more: boolean } {
  const waiting = parts.openRuns.ofTask(task.id).flatMap(({ run }) => run.waitingUntil ?? []);
  const starts = new Set(waiting);
  let dueAt = nextDueAt;
  for (let marks = 0; dueAt !== null && dueAt < to; marks++) {
    if (marks === MARKS) return { starts: [...starts], more: true };
    if (!isPaused(parts.settings.current.pausedUntil, dueAt))
      starts.add(toIso(startOf(parts, task, dueAt, dueAt)));
    dueAt = parts.cursors.nextAfter(task, dueAt);
  }
  return { starts: [...starts], more: false };
}
