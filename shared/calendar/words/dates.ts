import { invalid } from '../../refusal';
import {
  dateOfDay,
  dayOf,
  existingDay,
  modulo,
  MONTH_NAMES,
  monthOf,
  range,
  WEEKDAY_NAMES,
  weekdayOf,
} from '../civil';
import { ruleProblems } from '../messages';
import { withoutGroups } from './clock';
import { ambiguous, causes } from './messages';

export const WEEKDAY =
  '(?:mon?|tu(?:es?)?|we(?:ds?|dnes)?|th(?:u|urs?)?|fri?|sa(?:t|tur)?|sun?)(?:days?)?';
export const MONTH = `(?:${MONTH_NAMES.join('|')}|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)`;
export const TH = '(?:st|nd|rd|th)';

export const weekdayIn = (word: string): number =>
  WEEKDAY_NAMES.findIndex((name) => name.startsWith(word.slice(0, 2))) + 1;
export const monthIn = (word: string): number =>
  MONTH_NAMES.findIndex((name) => name.startsWith(word)) + 1;

/** A range that may wrap, as Saturday to Monday does. */
export const around = (first: number, last: number, length: number): number[] =>
  range(0, modulo(last - first, length)).map((step) => modulo(first - 1 + step, length) + 1);

/** A day as it was said. Which one it is depends on the day of reading. */
export interface Day {
  /** `soonest` is today, or tomorrow if the time of day that goes with it has passed. */
  on: (today: number, soonest: number) => number;
  /** Set if it names no year, and so may come every year. */
  yearly?: { month: number; date: number };
}

export const comingWeekday = (weekday: number): Day => ({
  on: (_today, soonest) => soonest + modulo(weekday - weekdayOf(soonest), 7),
});

export const comingDate = (date: number): Day => ({
  on: (_today, soonest) =>
    range(soonest, soonest + 62).find((day) => day - monthOf(day).firstDay + 1 === date) ??
    noSuchDate(String(date)),
});

/** The same date some months on, or the last day of a month that lacks it. */
export function monthsAfter(day: number, months: number): number {
  const { year, month, firstDay } = monthOf(day);
  const later = monthOf(dayOf(Date.UTC(year, month - 1 + months, 1)));
  return later.firstDay + Math.min(day - firstDay, later.length - 1);
}

function noSuchDate(words: string): never {
  throw invalid('rule.at', ruleProblems.date(words));
}

function dated(words: string, year: string, month: number, date: number): Day {
  const inYear = (each: number): number | null => existingDay(each, month, date);
  if (year) {
    const yearOf = (today: number): number =>
      Number(year) || monthOf(today).year + Number(year === 'next year');
    return { on: (today) => inYear(yearOf(today)) ?? noSuchDate(words) };
  }
  if (inYear(2000) === null) noSuchDate(words);
  // Today's date with a time that has passed is a slip, and not a wish for next year.
  const on = (today: number): number => {
    const { year: first } = monthOf(today);
    const days = range(first, first + 8).map(inYear);
    return days.find((day) => day !== null && day >= today) ?? noSuchDate(words);
  };
  return { on, yearly: { month, date } };
}

function inEitherOrder(words: string, one: string, other: string, year: string): Day {
  const [low = 0, high = 0] = [Number(one), Number(other)].sort((a, b) => a - b);
  if (high > 12 || low === high || low === 0) return dated(words, year, low, high);
  const spelled = (month: string, date: string): string =>
    `${MONTH_NAMES[Number(month) - 1]} ${Number(date)} ${year}`.trim();
  const spellings = [spelled(one, other), spelled(other, one)];
  throw invalid('rule.text', ambiguous(causes.order(words), ...spellings));
}

const inWeek = (which: string, weekday: string): Day => ({
  on: (today) => today - weekdayOf(today) + weekdayIn(weekday) + (which === 'next' ? 7 : 0),
});

const nextWeekday = (words: string, weekday: string): Day => ({
  on(today, soonest) {
    const day = inWeek('next', weekday).on(today, soonest);
    if (day - 7 <= today) return day;
    throw invalid('rule.text', ambiguous(causes.next(words), dateOfDay(day - 7), dateOfDay(day)));
  },
});

const inMonth = (words: string, which: string, date: string): Day => ({
  on(today) {
    const { year, month, length } = monthOf(monthsAfter(today, which === 'next' ? 1 : 0));
    return existingDay(year, month, parseInt(date) || length) ?? noSuchDate(words);
  },
});

const YEAR = String.raw`(?:(?: ,)? (\d{4}|(?:this|next) year))?`;
const IN_MONTH = String.raw`(\d\d?${TH}|last day)`;

// prettier-ignore
const FORMS: [string, (words: string, ...groups: string[]) => Day][] = [
  ['today', () => ({ on: (today) => today })],
  ['tomorrow|tmrw?', () => ({ on: (today) => today + 1 })],
  ['day after tomorrow', () => ({ on: (today) => today + 2 })],
  [String.raw`(\d{4})[-/.](\d\d?)[-/.](\d\d?)`, (words, year, month, date) => dated(words, year, +month, +date)],
  [String.raw`(\d\d?)[-/.](\d\d?)[-/.](\d{4})`, inEitherOrder],
  [String.raw`(\d\d?)/(\d\d?)()`, inEitherOrder],
  [String.raw`(${MONTH}) (?:the )?(\d\d?)${TH}?(?! [ap]m)${YEAR}`, (words, month, date, year) => dated(words, year, monthIn(month), +date)],
  [String.raw`(\d\d?)${TH}? (?:of )?(${MONTH})${YEAR}`, (words, date, month, year) => dated(words, year, monthIn(month), +date)],
  [`(this|next) week (?:on )?(${WEEKDAY})`, (_words, which, weekday) => inWeek(which, weekday)],
  [`(${WEEKDAY}) (?:of )?(this|next) week`, (_words, weekday, which) => inWeek(which, weekday)],
  [`(?:this coming|this|coming) (${WEEKDAY})`, (_words, weekday) => comingWeekday(weekdayIn(weekday))],
  [`next (${WEEKDAY})`, nextWeekday],
  [`(this|next) month (?:on the )?${IN_MONTH}`, inMonth],
  [`${IN_MONTH} (?:of )?(this|next) month`, (words, date, which) => inMonth(words, which, date)],
];

export const DATE = FORMS.map(([form]) => withoutGroups(form)).join('|');

/** Reads what `DATE` or `WEEKDAY` matched. */
export function daySaid(words: string): Day {
  for (const [form, read] of FORMS) {
    const groups = new RegExp(`^(?:${form})$`).exec(words)?.slice(1);
    if (groups) return read(words, ...groups.map((group = '') => group));
  }
  return comingWeekday(weekdayIn(words));
}
