import { DAY } from '../time';
import { instantAt } from './batch';
import type { CalendarData } from './calendar-data';
import { END_OF_TIME } from './civil';
import { seriesOf } from './compile';
import type { Schedule } from './schedule';

/** A rule with nothing due for this long never fires. */
const HORIZON = 200 * 365 * DAY;

/** The first occurrence strictly after an instant. Null if there is none. */
export function nextOccurrence(
  rule: Schedule,
  after: number,
  calendar: CalendarData,
): number | null {
  const to = rule.kind === 'once' ? END_OF_TIME : Math.min(after + HORIZON, END_OF_TIME);
  const [batch] = seriesOf(rule, calendar)(Math.floor(after) + 1, to);
  return batch ? instantAt(batch, batch.first) : null;
}

/** The next `count` occurrences, or as many as there are. */
export function nextOccurrences(
  rule: Schedule,
  after: number,
  count: number,
  calendar: CalendarData,
): number[] {
  const found: number[] = [];
  while (found.length < count) {
    const next = nextOccurrence(rule, found.at(-1) ?? after, calendar);
    if (next === null) break;
    found.push(next);
  }
  return found;
}

export interface Occurrences {
  count: number;
  first: number;
  latest: number;
  beforeLatest: number | null;
}

/** What fell due after one instant, up to and including another. Null if nothing did. */
export function occurrencesBetween(
  rule: Schedule,
  after: number,
  through: number,
  calendar: CalendarData,
): Occurrences | null {
  let count = 0;
  let first: number | null = null;
  let latest: number | null = null;
  let beforeLatest: number | null = null;
  for (const batch of seriesOf(rule, calendar)(Math.floor(after) + 1, Math.floor(through) + 1)) {
    const size = batch.end - batch.first;
    count += size;
    first ??= instantAt(batch, batch.first);
    beforeLatest = size > 1 ? instantAt(batch, batch.end - 2) : latest;
    latest = instantAt(batch, batch.end - 1);
  }
  return first === null || latest === null ? null : { count, first, latest, beforeLatest };
}
