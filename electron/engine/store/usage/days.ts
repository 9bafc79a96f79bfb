import { DateTime } from 'luxon';

export const localDay = (instant: number): string => DateTime.fromMillis(instant).toISODate() ?? '';

/** Today and the days before it, by the calendar: one of them may have 23 or 25 hours. */
export const lastDays = (count: number, now: number): { firstDay: string; lastDay: string } => ({
  firstDay: localDay(
    DateTime.fromMillis(now)
      .minus({ days: count - 1 })
      .toMillis(),
  ),
  lastDay: localDay(now),
});
