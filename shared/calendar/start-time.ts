import { DAY, HOUR, MINUTE } from '../time';
import type { CalendarData } from './calendar-data';
import { dayOf, timeOf } from './civil';
import { peakSpans } from './peak';
import type { Timing } from './schedule';
import { firstInstantFrom, readingAt } from './zone';

export interface StartContext {
  dueAt: number;
  now: number;
  /** The rule's zone, in which a finish-by time is read. */
  zone: string;
  expectedMs: number;
}

const UNKNOWN_DURATION = 30 * MINUTE;
const RUNS_CONSIDERED = 20;

/** The time to allow for a run: the longest of the given ones, newest first, with a margin. */
export function expectedDuration(pastDurationsMs: number[]): number {
  if (pastDurationsMs.length === 0) return UNKNOWN_DURATION;
  const longest = Math.max(0, ...pastDurationsMs.slice(0, RUNS_CONSIDERED));
  return Math.ceil((longest * 1.25) / MINUTE + 5) * MINUTE;
}

/** When a due run should start: `now` itself once that moment has come. */
export function plannedStart(
  timing: Timing,
  context: StartContext,
  calendar: CalendarData,
): number {
  const earliest = Math.max(context.dueAt, context.now);
  switch (timing.mode) {
    case 'on-time':
      return earliest;
    case 'off-peak':
      return nextOffPeak(earliest, calendar);
    case 'finish-by':
      // Asking again moves the plan only once it has passed, as after a sleep.
      return cheapestStart(timing.time, earliest, context, calendar);
  }
}

function nextOffPeak(from: number, calendar: CalendarData): number {
  const limit = from + 7 * DAY + HOUR;
  const [peak] = peakSpans(from, limit, calendar);
  // Windows that cover the whole week leave nothing to wait for.
  return peak?.from === from && peak.to < limit ? peak.to : from;
}

function deadlineAfter(dueAt: number, time: string, zone: string): number {
  const reading = dayOf(readingAt(zone, dueAt)) * DAY + timeOf(time);
  const today = firstInstantFrom(zone, reading);
  return today > dueAt ? today : firstInstantFrom(zone, reading + DAY);
}

/** The cost changes its slope only where a run's start or end meets the edge of a peak. */
function cheapestStart(
  time: string,
  earliest: number,
  { dueAt, zone, expectedMs }: StartContext,
  calendar: CalendarData,
): number {
  const deadline = deadlineAfter(dueAt, time, zone);
  const latest = deadline - expectedMs;
  const peaks = peakSpans(dueAt, deadline, calendar);
  const peakTime = (start: number): number =>
    peaks.reduce(
      (sum, { from, to }) =>
        sum + Math.max(0, Math.min(to, start + expectedMs) - Math.max(from, start)),
      0,
    );
  const edges = peaks.flatMap(({ from, to }) => [from - expectedMs, to]);
  const [best = earliest] = [earliest, latest, ...edges]
    .filter((start) => start >= earliest && start <= latest)
    .sort((a, b) => peakTime(a) - peakTime(b) || b - a);
  return best;
}
