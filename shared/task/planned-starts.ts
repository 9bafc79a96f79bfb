import type { CalendarData } from '../calendar/calendar-data';
import { nextOccurrence, occurrencesBetween } from '../calendar/occurrences';
import type { Timing } from '../calendar/schedule';
import { plannedStart } from '../calendar/start-time';
import { isEvent } from './events';
import type { Rule } from './rule';

export interface Start {
  dueAt: number;
  startsAt: number;
}

/** Occurrences that will not run: the user skipped one, or `count` fall due while a run waits. */
export interface Passed {
  dueAt: number;
  startsAt: null;
  why: 'skipped' | 'overlap';
  count: number;
}

/** What a saved task's past adds to its rule. */
export interface Backlog {
  /** Its runs that wait for a later time, the soonest first. */
  waiting: Start[];
  /** How many more runs may wait behind one that does. */
  room: number;
  isSkipped(dueAt: number): boolean;
}

export interface Plan extends Backlog {
  rule: Rule;
  timing: Timing;
  zone: string;
  /** The first occurrence that is neither accounted for nor in a pause. */
  firstDueAt: number | null;
  expectedMs(): number;
}

export const NO_BACKLOG: Backlog = { waiting: [], room: 0, isSkipped: () => false };

/** What a task will do, in order. Whatever shows or skips a coming run goes by this. */
export function* plannedStarts(plan: Plan, calendar: CalendarData): Generator<Start | Passed> {
  const { rule, timing, zone } = plan;
  const untold = [...plan.waiting];
  const waitingThrough = (instant: number): Start[] =>
    untold.splice(0, untold.filter(({ startsAt }) => startsAt <= instant).length);
  let starts = plan.waiting.map(({ startsAt }) => startsAt);
  let expectedMs: number | undefined;

  for (let dueAt = plan.firstDueAt; dueAt !== null && !isEvent(rule);) {
    let through = dueAt;
    yield* waitingThrough(dueAt);
    starts = starts.filter((start) => start >= through);
    if (starts.length > plan.room) {
      through = Math.min(...starts);
      yield* waitingThrough(through);
      const count = occurrencesBetween(rule, dueAt - 1, through, calendar)?.count ?? 1;
      yield { dueAt, startsAt: null, why: 'overlap', count };
    } else if (plan.isSkipped(dueAt)) {
      yield { dueAt, startsAt: null, why: 'skipped', count: 1 };
    } else {
      expectedMs ??= timing.mode === 'finish-by' ? plan.expectedMs() : 0;
      const startsAt = plannedStart(timing, { dueAt, now: dueAt, zone, expectedMs }, calendar);
      yield* waitingThrough(startsAt);
      yield { dueAt, startsAt };
      starts.push(startsAt);
    }
    dueAt = nextOccurrence(rule, through, calendar);
  }
  yield* untold;
}
