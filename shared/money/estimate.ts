import type { CalendarData } from '../calendar/calendar-data';
import { nextOccurrence, occurrencesBetween } from '../calendar/occurrences';
import { isPeak, peakSpans } from '../calendar/peak';
import type { Schedule, Timing } from '../calendar/schedule';
import { plannedStart, type StartContext } from '../calendar/start-time';
import { DAY } from '../time';
import { NO_TOKENS, scaleTokens } from '../token-usage';
import { costOf, type ModelUse, type RunCost } from './cost';
import type { Prices } from './prices';

const MONTH = 30 * DAY;
/** A finish-by task starts about once a day. This bounds the walk for one that does not. */
const MOST_PLANNED = 2000;

export interface Starts {
  peak: number;
  offPeak: number;
}

/** How often a schedule starts in the next 30 days. What falls due while a run waits is skipped. */
export function startsInMonth(
  rule: Schedule,
  timing: Timing,
  context: Omit<StartContext, 'dueAt'>,
  calendar: CalendarData,
): Starts {
  const { now } = context;
  if (timing.mode === 'finish-by') return finishByStarts(rule, timing, context, calendar);
  const count = (after: number, through: number): number =>
    occurrencesBetween(rule, after, through, calendar)?.count ?? 0;
  const inPeaks = peakSpans(now + 1, now + MONTH + 1, calendar).map(({ from, to }) =>
    count(from - 1, to - 1),
  );
  const peak = inPeaks.reduce((sum, each) => sum + each, 0);
  const offPeak = count(now, now + MONTH) - peak;
  if (timing.mode === 'on-time') return { peak, offPeak };
  return { peak: 0, offPeak: offPeak + inPeaks.filter((each) => each > 0).length };
}

function finishByStarts(
  ...[rule, timing, context, calendar]: Parameters<typeof startsInMonth>
): Starts {
  const starts = { peak: 0, offPeak: 0 };
  let cursor = context.now;
  while (starts.peak + starts.offPeak < MOST_PLANNED) {
    const dueAt = nextOccurrence(rule, cursor, calendar);
    if (dueAt === null || dueAt > context.now + MONTH) break;
    cursor = plannedStart(timing, { ...context, dueAt, now: dueAt }, calendar);
    starts[isPeak(cursor, calendar) ? 'peak' : 'offPeak']++;
  }
  return starts;
}

/** What these starts would cost if each were the average of the samples, a list of uses each. */
export function costOfStarts(
  samples: Omit<ModelUse, 'offPeakTokens'>[][],
  { peak, offPeak }: Starts,
  prices: Prices,
): RunCost | null {
  const uses = samples.flat().map((use) => ({
    ...use,
    tokens: scaleTokens(use.tokens, (peak + offPeak) / samples.length),
    offPeakTokens: offPeak === 0 ? NO_TOKENS : scaleTokens(use.tokens, offPeak / samples.length),
  }));
  return costOf(uses, prices);
}
