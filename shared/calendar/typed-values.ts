import { invalid } from '../refusal';
import { DAY, HOUR, MINUTE, SECOND } from '../time';
import { END_OF_TIME, existingDay } from './civil';
import { ruleProblems } from './messages';
import { firstInstantFrom, readingAt, zoneNamed } from './zone';

/* Single values as people type them. Each reader takes the field to name if it refuses. */

/** Folds full-width characters and the dashes of word processors, and evens out the spaces. */
export const tidy = (typed: string): string =>
  typed
    .normalize('NFKC')
    .replace(/[\u2010-\u2015\u2212]/g, '-')
    .replaceAll('、', ',')
    .replace(/\s+/g, ' ')
    .replace(/ ?([,:]) ?/g, '$1')
    .trim();

export function readZone(typed: string): string {
  const zone = zoneNamed(tidy(typed).replaceAll(' ', '_'));
  if (zone === null) throw invalid('rule.zone', ruleProblems.zoneNamed(typed));
  return zone;
}

export function readNumber(field: string, value: number, min: number, max: number): number {
  if (Number.isInteger(value) && value >= min && value <= max) return value;
  throw invalid(field, ruleProblems.wholeNumber(min, max));
}

export function timeIn(words: string): number | null {
  const [, hours, minutes, seconds = 0, half] =
    /^(\d\d?)(?::([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?)? ?([ap]m)?$/i.exec(words) ?? [];
  let hour = Number(hours);
  if (half) hour = hour >= 1 && hour <= 12 ? (hour % 12) + (/p/i.test(half) ? 12 : 0) : NaN;
  if (!(hour <= 23) || (minutes ?? half) === undefined) return null;
  const milliseconds = Math.min(Math.round(Number(seconds) * SECOND), MINUTE - 1);
  return hour * HOUR + Number(minutes ?? 0) * MINUTE + milliseconds;
}

/** 09:00, 9:00, 9:00:30 or 9pm, as milliseconds since midnight. */
export function readTime(field: string, typed: string): number {
  const time = timeIn(tidy(typed));
  if (time === null) throw invalid(field, ruleProblems.time(typed));
  return time;
}

const DATE = /^(\d{4})[-/](\d\d?)[-/](\d\d?)(?:(?:t| at | )(.+?) ?(z|[+-]\d\d(?::?\d\d)?)?)?$/i;
/** ISO 8601's basic format, as in 20270314T090000Z. */
const COMPACT = /^(\d{4})(\d\d)(\d\d)t(\d\d)(\d\d)(\d\d)/i;

export function dateIn(typed: string): { day: number; time?: string; offset?: string } | null {
  const [, year, month, date, time, offset] =
    DATE.exec(tidy(typed).replace(COMPACT, '$1-$2-$3T$4:$5:$6')) ?? [];
  const day = Number(year) >= 1900 ? existingDay(Number(year), Number(month), Number(date)) : null;
  return day === null ? null : { day, time, offset };
}

export function readDay(field: string, typed: string): number {
  const date = dateIn(typed);
  if (!date || date.time !== undefined) throw invalid(field, ruleProblems.date(typed));
  return date.day;
}

/** A date and time, read in `zone` unless it has an offset. */
export function readInstant(field: string, typed: string, zone: string): number {
  const date = dateIn(typed);
  const time = timeIn(date?.time ?? '');
  const offset = offsetIn(date?.offset ?? 'z');
  if (!date || time === null || offset === null) throw invalid(field, ruleProblems.dateTime(typed));
  const reading = date.day * DAY + time;
  if (date.offset !== undefined) return storable(reading - offset);
  const at = firstInstantFrom(zone, reading);
  if (readingAt(zone, at) !== reading) throw invalid(field, ruleProblems.skippedTime(typed, zone));
  return storable(at);
}

/** People type 9999-12-31 for "never", and west of Greenwich that day ends in the year 10000. */
const storable = (at: number): number => Math.min(at, END_OF_TIME - 1);

function offsetIn(words: string): number | null {
  if (/z/i.test(words)) return 0;
  const size = timeIn(`${words.slice(1, 3)}:${words.length > 3 ? words.slice(-2) : '00'}`);
  return size !== null && words.startsWith('-') ? -size : size;
}

/** A rule's start or end. A date alone takes in the whole of that day. */
export function readBound(bound: 'start' | 'end', typed: string, zone: string): number {
  const date = dateIn(typed);
  if (!date || date.time !== undefined) return readInstant(`rule.${bound}`, typed, zone);
  if (bound === 'start') return firstInstantFrom(zone, date.day * DAY);
  return storable(firstInstantFrom(zone, (date.day + 1) * DAY) - 1);
}
