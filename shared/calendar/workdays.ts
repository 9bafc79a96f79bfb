import type { CalendarData } from './calendar-data';
import { dayTest } from './holidays';
import { ALL_DAY, openSpans, type Span } from './spans';

export const CHINA = 'Asia/Shanghai';

/** Chinese days off between two instants: holidays, and weekends that are not worked. */
export function dayOffSpans(from: number, to: number, calendar: CalendarData): Span[] {
  const isOff = dayTest('cn-days-off', calendar);
  return openSpans(CHINA, (day) => (isOff(day) ? ALL_DAY : []), from, to);
}
