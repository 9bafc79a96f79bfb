import type { CalendarData } from '../calendar/calendar-data';
import { dayOf, firstDayOfYear, monthOf } from '../calendar/civil';
import { CHINA, holidaysOf, needsHolidays } from '../calendar/holidays';
import { calendarNotes } from '../calendar/messages';
import { nextOccurrence } from '../calendar/occurrences';
import type { Timing } from '../calendar/schedule';
import { firstInstantFrom, readingAt } from '../calendar/zone';
import type { Text } from '../text';
import { DAY } from '../time';
import { isEvent, repeats } from './events';
import type { Rule } from './rule';

/** A year's holidays are announced in November, so an earlier warning could not be acted on. */
const WARNING_LEAD = 60 * DAY;

/** Warns of a year without data that the rule reaches next, soon, or by `through`. */
export function ruleWarnings(
  rule: Rule,
  timing: Timing,
  now: number,
  calendar: CalendarData,
  through = now,
): Text[] {
  if (timing.mode === 'on-time' && !(repeats(rule) && needsHolidays(rule.days))) return [];
  const { zone = CHINA } = rule;
  const yearAt = (at: number): number => monthOf(dayOf(readingAt(zone, at))).year;
  const { years } = holidaysOf(calendar);
  let due = isEvent(rule) ? now : nextOccurrence(rule, now, calendar);
  while (due !== null) {
    const year = yearAt(due);
    if (!years.has(year)) return [calendarNotes.noHolidayData(year)];
    const newYear = firstInstantFrom(zone, firstDayOfYear(year + 1) * DAY);
    if (newYear > Math.max(through, now + WARNING_LEAD)) break;
    due = isEvent(rule) ? newYear : nextOccurrence(rule, newYear - 1, calendar);
  }
  return [];
}
