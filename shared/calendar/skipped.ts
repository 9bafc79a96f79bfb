import type { Text } from '../text';
import { DAY } from '../time';
import type { CalendarData } from './calendar-data';
import { modulo, wallTimeOf, weekdayOf } from './civil';
import { dayTest, holidaysOf } from './holidays';
import { calendarNotes } from './messages';
import { nextOccurrence, occurrencesBetween } from './occurrences';
import type { RepeatingSchedule } from './schedule';
import { gapsBetween, localDayAt } from './zone';

/** One or more times in a row that a rule passes over for one reason. */
export interface Skip {
  at: number;
  count: number;
  note: Text;
}

const MOST_SKIPS = 4;
const MOST_DAYS = 40;

/** What the rule passes over strictly between two instants, in order and only the first few. */
export function skippedBetween(
  rule: RepeatingSchedule,
  after: number,
  before: number,
  calendar: CalendarData,
): Skip[] {
  return [
    ...filteredOut(rule, after, before, calendar),
    ...inClockGaps(rule, after, before, calendar),
  ]
    .sort((a, b) => a.at - b.at)
    .slice(0, MOST_SKIPS);
}

function filteredOut(
  rule: RepeatingSchedule,
  after: number,
  before: number,
  calendar: CalendarData,
): Skip[] {
  const { days, activeHours, count, ...unfiltered } = rule;
  const skips: Skip[] = [];
  for (let cursor = after, visited = 0; visited < MOST_DAYS; visited++) {
    const at = nextOccurrence(unfiltered, cursor, calendar);
    if (at === null || at >= before) break;
    const { day, until } = localDayAt(rule.zone, at);
    cursor = Math.min(until, before) - 1;
    const onThatDay = occurrencesBetween(unfiltered, at - 1, cursor, calendar)?.count ?? 1;
    const note = whyFiltered(rule, day, calendar);
    const last = skips.at(-1);
    if (last?.note === note) last.count += onThatDay;
    else skips.push({ at, count: onThatDay, note });
  }
  return skips;
}

function whyFiltered(
  { days = 'all' }: RepeatingSchedule,
  day: number,
  calendar: CalendarData,
): Text {
  if (dayTest(days, calendar)(day)) return calendarNotes.outsideHours;
  if (days === 'cn-days-off') {
    return weekdayOf(day) > 5 ? calendarNotes.makeUpDay : calendarNotes.workday;
  }
  const isHoliday = days === 'cn-workdays' && holidaysOf(calendar).daysOff.has(day);
  return isHoliday ? calendarNotes.holiday : calendarNotes.weekend;
}

/** Asks the same rule, on a clock that never changes, about the readings that the zone skips. */
function inClockGaps(
  rule: RepeatingSchedule,
  after: number,
  before: number,
  calendar: CalendarData,
): Skip[] {
  if (rule.kind === 'interval') return [];
  const { start, end, count, ...unbounded } = rule;
  const floating = { ...unbounded, zone: 'UTC' };
  if (floating.kind === 'rrule') floating.text = floating.text.replace(/(?<=DTSTART)[^:]*/, '');
  const from = Math.max(after, start === undefined ? after : Date.parse(start));
  return gapsBetween(rule.zone, from, before).flatMap(({ at, readings }) => {
    const lost = occurrencesBetween(floating, readings.from - 1, readings.to - 1, calendar);
    if (!lost) return [];
    const note = calendarNotes.clockGap(wallTimeOf(modulo(lost.first, DAY)));
    return [{ at, count: lost.count, note }];
  });
}
