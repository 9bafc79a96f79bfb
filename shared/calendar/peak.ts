import type { CalendarData } from './calendar-data';
import { weekdayOf } from './civil';
import { CHINA, dayTest, holidaysOf } from './holidays';
import { ALL_DAY, openSpans, timesWithin, type Span } from './spans';

/** When DeepSeek charges full price between two instants. A make-up weekend is still a weekend. */
export function peakSpans(from: number, to: number, calendar: CalendarData): Span[] {
  const { zone, weekdays, windows } = calendar.peak;
  const { daysOff } = holidaysOf(calendar);
  const hours = timesWithin(windows);
  const hasPeak = (day: number): boolean => weekdays.includes(weekdayOf(day)) && !daysOff.has(day);
  return openSpans(zone, (day) => (hasPeak(day) ? hours : []), from, to);
}

export const isPeak = (at: number, calendar: CalendarData): boolean =>
  peakSpans(at, at + 1, calendar).length > 0;

/** Chinese days off between two instants: holidays, and weekends that are not worked. */
export function dayOffSpans(from: number, to: number, calendar: CalendarData): Span[] {
  const isOff = dayTest('cn-days-off', calendar);
  return openSpans(CHINA, (day) => (isOff(day) ? ALL_DAY : []), from, to);
}
