import type { CalendarData } from '../../../../shared/calendar/calendar-data';
import { occurrencesBetween } from '../../../../shared/calendar/occurrences';
import type { Schedule } from '../../../../shared/calendar/schedule';
import type { Task } from '../../../../shared/task';
import { MINUTE, SECOND } from '../../../../shared/time';

/** Later than this, an occurrence is a miss and the task's catch-up policy decides. */
const ON_TIME_MS = MINUTE;

type Policy = Pick<Task, 'catchUp' | 'graceSeconds'> & { rule: Schedule };

export interface Missed {
  count: number;
  first: number;
  last: number;
}

export interface CatchUp {
  /** The occurrence to run. */
  run: number | null;
  missed: Missed | null;
}

/** Accounts for every occurrence in (after, now]: the latest may run, and the rest are missed. */
export function catchUp(
  task: Policy,
  { after, now }: { after: number; now: number },
  calendar: CalendarData,
): CatchUp {
  const due = occurrencesBetween(task.rule, after, now, calendar);
  if (!due) return { run: null, missed: null };
  const { count, first, latest, beforeLatest } = due;

  if (now - latest > allowedLateness(task))
    return { run: null, missed: { count, first, last: latest } };
  return {
    run: latest,
    missed: beforeLatest === null ? null : { count: count - 1, first, last: beforeLatest },
  };
}

function allowedLateness(task: Policy): number {
  if (task.catchUp === 'skip') return ON_TIME_MS;
  return task.rule.kind === 'once' ? Infinity : task.graceSeconds * SECOND;
}
