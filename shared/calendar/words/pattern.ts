import { invalid } from '../../refusal';
import { ascending, partsOf, range, timesOf, wallTimeOf } from '../civil';
import type { Weekday } from '../fields';
import { DAY_CODES } from '../rrule';
import type { StructuredInput } from '../when';
import { wordProblems } from './messages';
import type { Length, Said } from './said';

const FREQUENCIES = { day: 'DAILY', week: 'WEEKLY', month: 'MONTHLY', year: 'YEARLY' };

/** The days of a repeating rule. Lists are undefined where they set no limit. */
export interface Days {
  unit: keyof typeof FREQUENCIES;
  every: number;
  weekdays?: number[];
  nthWeekdays?: Weekday[];
  nthWorkdays?: number[];
  dates?: number[];
  months?: number[];
}

function weekdaysOf(said: Said): number[] | undefined {
  const named = said.take('weekdays');
  const except = said.take('exceptWeekdays');
  const left = except ? (named ?? range(1, 7)).filter((day) => !except.includes(day)) : named;
  return left && ascending(left);
}

export function daysOf(said: Said): Days {
  const cycle = said.take('cycle');
  const yearly = said.peek('day')?.yearly;
  if (yearly && (cycle?.unit ?? 'year') === 'year') {
    said.take('day');
    said.add('months', [yearly.month]);
    said.add('dates', [yearly.date]);
  }
  const dates = said.take('dates');
  const nthWeekdays = dates ? undefined : said.take('nthWeekdays');
  const nthWorkdays = (dates ?? nthWeekdays) ? undefined : said.take('nthWorkdays');
  const inMonth = dates ?? nthWeekdays?.map(({ nth }) => nth) ?? nthWorkdays;
  // "The 1st and Mondays" may mean either or both, so weekdays are left over beside dates.
  const weekdays = inMonth ? undefined : weekdaysOf(said);
  const { count: every, unit }: Length = cycle ?? { count: 1, unit: inMonth ? 'month' : 'day' };
  let months = said.take('months');

  const isLong = unit !== 'day' && unit !== 'week';
  if (isLong ? !inMonth : unit === 'week' && every === 1 && !weekdays) {
    throw invalid('rule.text', wordProblems.noDay);
  }
  if (unit === 'year' && !months) throw invalid('rule.text', wordProblems.noDay);
  if (inMonth && !isLong) said.clash('cycle');
  if (unit === 'quarter') {
    if (months || new Set(inMonth?.map(Math.sign)).size > 1) said.clash('cycle');
    months = range(inMonth?.some((nth) => nth < 0) ? 3 : 1, 12, 3);
  }
  const lists = { weekdays, nthWeekdays, nthWorkdays, dates, months };
  if (unit === 'week' && !weekdays) return { ...lists, unit: 'day', every: every * 7 };
  const isMonthly = unit === 'quarter' || unit === 'second' || (unit === 'year' && every === 1);
  return { ...lists, unit: isMonthly ? 'month' : unit, every };
}

/** The simplest kind of rule that fires on these days at these times. */
export function patternOf(days: Days, times: number[], said: Said): StructuredInput {
  const { unit, every, weekdays, nthWeekdays, dates, months } = days;
  const time = wallTimeOf(times[0] ?? 0);
  if (times.length > 1 || months || days.nthWorkdays) return recurrenceOf(days, times, said);
  if (unit === 'day' && !weekdays) {
    return every === 1 ? { kind: 'daily', time } : { kind: 'every-n-days', every, time };
  }
  if (every === 1 && weekdays) return { kind: 'weekly', weekdays, time };
  const [on, another] = dates ?? nthWeekdays ?? [];
  const isPlain = on !== undefined && (typeof on === 'number' ? on : on.nth) >= -1;
  if (every !== 1 || !isPlain || another !== undefined) return recurrenceOf(days, times, said);
  return { kind: 'monthly', on: on === -1 ? 'last' : on, time };
}

function recurrenceOf(days: Days, times: number[], said: Said): StructuredInput {
  const { every, nthWeekdays, nthWorkdays } = days;
  const [hours, minutes, seconds] = partsOf(times);
  // BYHOUR and BYMINUTE give every combination, of which BYSETPOS picks those that were named.
  const combined = timesOf(hours, minutes, seconds);
  const picks = times.map((time) => combined.indexOf(time) + 1);
  const needsPicks = combined.length > times.length;
  const isByDay = every === 1 && !nthWeekdays && !nthWorkdays;
  if (nthWorkdays && (times.length > 1 || days.unit === 'year')) said.clash('nthWorkdays');
  if (needsPicks && !isByDay && days.unit !== 'day') said.clash('clocks');

  const weekdays = nthWorkdays ? range(1, 5) : days.weekdays;
  const parts = {
    FREQ: FREQUENCIES[needsPicks ? 'day' : days.unit],
    INTERVAL: every === 1 ? undefined : every,
    BYMONTH: days.months,
    BYMONTHDAY: days.dates,
    BYDAY:
      nthWeekdays?.map(({ nth, weekday }) => `${nth}${DAY_CODES[weekday - 1]}`) ??
      weekdays?.map((weekday) => DAY_CODES[weekday - 1]),
    BYHOUR: hours,
    BYMINUTE: minutes,
    BYSECOND: seconds.some(Boolean) ? seconds : undefined,
    BYSETPOS: needsPicks ? picks : nthWorkdays,
  };
  const given = Object.entries(parts).filter(([, value]) => value !== undefined);
  const text = `RRULE:${given.map(([name, value]) => `${name}=${String(value)}`).join(';')}`;
  return { kind: 'rrule', text, startsAtFirst: true };
}
