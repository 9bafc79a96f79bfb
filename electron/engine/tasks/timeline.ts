import { dayOffSpans, peakSpans } from '../../../shared/calendar/peak';
import type { Timeline } from '../../../shared/commands/app';
import { DAY, toIso } from '../../../shared/time';
import type { Absences } from '../triggers/clock/absences';
import { firstSorted } from './first-sorted';
import type { Coming } from './next-runs';
import { soonestFirst, type Standing, type TaskViews, type ViewParts } from './views';

const ROWS = 60;
const MARKS = 200;

export function timeline(parts: ViewParts, views: TaskViews, absences: Absences): Timeline {
  const { ledger, settings } = parts;
  const { calendar } = settings.current;
  const now = Date.now();
  const [from, to] = [now - DAY, now + 7 * DAY];
  const standings = views.standings();
  const startsSoon = ({ next }: Standing): boolean => next !== null && next.startsAt < to;
  const others = standings.filter((each) => !startsSoon(each)).map(({ task }) => task.id);
  const withRecords = new Set(ledger.runs.tasksDueBetween(others, from, to));
  const shown = standings.filter((each) => startsSoon(each) || withRecords.has(each.task.id));
  const span = (given: { from: number; to: number }): { from: string; to: string } => ({
    from: toIso(given.from),
    to: toIso(given.to),
  });

  return {
    ...span({ from, to }),
    rows: firstSorted(shown, ROWS, soonestFirst).map((standing) => {
      const { id: taskId, name } = standing.task;
      const query = { taskId, dueFrom: toIso(from), dueTo: toIso(to), limit: MARKS };
      const { items: runs, next } = ledger.runs.page(query);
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
        moreBefore: next !== null,
        ...startsBefore(views.nextRuns.all(standing.task, now), to),
      };
    }),
    tasksLeftOut: Math.max(0, shown.length - ROWS),
    peak: peakSpans(from, to, calendar).map(span),
    daysOff: dayOffSpans(from, to, calendar).map(span),
    absences: absences.since(from),
  };
}

function startsBefore(coming: Iterable<Coming>, to: number): { starts: string[]; more: boolean } {
  const starts: string[] = [];
  for (const { startsAt } of coming) {
    if (startsAt >= to) break;
    if (starts.length === MARKS) return { starts, more: true };
    starts.push(toIso(startsAt));
  }
  return { starts, more: false };
}
