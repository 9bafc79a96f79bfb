import { DAY, HOUR, MINUTE, SECOND, toIso } from '../time';

/*
 * Calendar arithmetic with no zone. A `day` counts days from 1970-01-01. A `reading` is what a wall
 * clock shows, counted in milliseconds as if it were UTC. A `time` is milliseconds since midnight.
 */

export const WEEKDAY_NAMES = 'monday tuesday wednesday thursday friday saturday sunday'.split(' ');
export const MONTH_NAMES =
  'january february march april may june july august september october november december'.split(
    ' ',
  );

/** Later instants have no four-digit year. */
export const END_OF_TIME = Date.UTC(10_000, 0, 1);

export interface Month {
  year: number;
  /** January is 1. */
  month: number;
  firstDay: number;
  length: number;
}

export const modulo = (value: number, divisor: number): number =>
  value - Math.floor(value / divisor) * divisor;

export const range = (from: number, through: number, step = 1): number[] =>
  Array.from({ length: Math.floor((through - from) / step) + 1 }, (_, i) => from + i * step);

export const ascending = (values: Iterable<number>): number[] =>
  [...new Set(values)].sort((a, b) => a - b);

export const dayOf = (reading: number): number => Math.floor(reading / DAY);
export const dayOfDate = (isoDate: string): number => dayOf(Date.parse(isoDate));
export const dateOfDay = (day: number): string => toIso(day * DAY).slice(0, 10);
export const firstDayOfYear = (year: number): number => dayOf(Date.UTC(year, 0, 1));

/** Monday is 1 and Sunday is 7. */
export const weekdayOf = (day: number): number => modulo(day + 3, 7) + 1;

let latestMonth: Month = { year: 1970, month: 1, firstDay: 0, length: 31 };

/** Days are asked for in order, so the latest answer is nearly always the next one too. */
export function monthOf(day: number): Month {
  if (day < latestMonth.firstDay || day >= latestMonth.firstDay + latestMonth.length) {
    const date = new Date(day * DAY);
    const [year, month] = [date.getUTCFullYear(), date.getUTCMonth() + 1];
    const firstDay = day - date.getUTCDate() + 1;
    latestMonth = { year, month, firstDay, length: dayOf(Date.UTC(year, month, 1)) - firstDay };
  }
  return latestMonth;
}

/** Null for a date that the calendar lacks, such as 30 February. */
export function existingDay(year: number, month: number, date: number): number | null {
  const day = dayOf(Date.UTC(year, month - 1, date));
  const found = monthOf(day);
  return found.year === year && found.month === month ? day : null;
}

export const timeOf = (wallTime: string): number => Date.parse(`1970-01-01T${wallTime}Z`);

/** The shortest of 09:00, 09:00:30 and 09:00:30.500 that loses nothing. */
export const wallTimeOf = (time: number): string =>
  toIso(time)
    .slice(11, 23)
    .replace(/(:00)?\.000$/, '');

export const clockOf = (time: number): { hour: number; minute: number; second: number } => ({
  hour: Math.floor(time / HOUR),
  minute: Math.floor((time % HOUR) / MINUTE),
  second: (time % MINUTE) / SECOND,
});

/** Every combination, in order. */
export const timesOf = (hours: number[], minutes: number[], seconds: number[]): number[] =>
  hours.flatMap((hour) =>
    minutes.flatMap((minute) =>
      seconds.map((second) => hour * HOUR + minute * MINUTE + Math.round(second * SECOND)),
    ),
  );

/** The hours, the minutes and the seconds that occur in these times, each in order. */
export function partsOf(times: number[]): [hours: number[], minutes: number[], seconds: number[]] {
  const clocks = times.map(clockOf);
  const all = (part: 'hour' | 'minute' | 'second'): number[] =>
    ascending(clocks.map((clock) => clock[part]));
  return [all('hour'), all('minute'), all('second')];
}

/** A reading as people type a date and time. */
export const dateTimeOf = (reading: number): string =>
  `${dateOfDay(dayOf(reading))} ${wallTimeOf(modulo(reading, DAY))}`;
