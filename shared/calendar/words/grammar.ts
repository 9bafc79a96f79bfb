import { secondsIn } from '../../duration';
import { invalid } from '../../refusal';
import { range } from '../civil';
import { CLOCK, minutesIn, PERIOD, type Clock, type Period } from './clock';
import { around, DATE, daySaid, MONTH, monthIn, TH, WEEKDAY, weekdayIn } from './dates';
import { ambiguous, causes } from './messages';
import type { Length, Moment, Said, Unit } from './said';

/** A phrase, and what it says. It may still pass by returning false. */
type Phrase = [form: string, read: (said: Said, ...groups: string[]) => unknown];

const TO = '(?: ?[-~] ?| (?:to|through|thru|until|till) )';
const UNIT = '(?:s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?|w|weeks?)';
const TERM = String.raw`\d+(?:\.\d+)? ?${UNIT}`;
const LENGTH = String.raw`\d+ (?:months?|years?)|${TERM}(?:(?: and | , | )?${TERM}(?! past))*`;
const ORDINALS = ['first', 'second', 'third', 'fourth', 'fifth'];
const NTH = String.raw`(?:(?:${ORDINALS.join('|')}|\d\d?${TH})(?:[ -]to[ -]last| last)?|last)`;
const NTHS = `${NTH}(?:(?: ,| and| , and) (?:the )?${NTH})*`;
const WORKDAY = '(?:week|work|working |business )days?';
const DAYS = `(?:${WORKDAY}|weekends?|${WEEKDAY}(?:${TO}${WEEKDAY})?)`;
const MOMENT = `(?:on |the )*(?:(${DATE}|${WEEKDAY})(?: at)?(?: (${PERIOD}))?(?: (${CLOCK})(?<![ ]\\d\\d?))?|(?:at )?(?:(${PERIOD}) )?(${CLOCK})(?: (?:on )?(${DATE}))?)`;

const CYCLES: Record<string, Length> = {
  daily: { count: 1, unit: 'day' },
  everyday: { count: 1, unit: 'day' },
  weekly: { count: 1, unit: 'week' },
  fortnightly: { count: 2, unit: 'week' },
  monthly: { count: 1, unit: 'month' },
  quarterly: { count: 1, unit: 'quarter' },
  yearly: { count: 1, unit: 'year' },
  annually: { count: 1, unit: 'year' },
};

function lengthIn(words: string): Length {
  const [, count, name = 'none'] = /^(\d+) ?(d|w|mo|q|y)[a-z]*$/.exec(words) ?? [];
  const unit = ['day', 'week', 'month', 'quarter', 'year'].find((each) => each.startsWith(name));
  if (unit) return { count: Number(count), unit: unit as Unit };
  return { count: secondsIn(words.replace(/ (?:and|,) /g, ' ')) ?? 0, unit: 'second' };
}

function repeatEvery(said: Said, length: Length): void {
  said.set('repeats', true);
  if (length.unit === 'second') said.set('beat', length.count);
  else said.set('cycle', length);
}

function nthIn(words: string): number {
  const nth = ORDINALS.findIndex((name) => words.startsWith(name)) + 1 || parseInt(words);
  return words.endsWith('last') ? -(nth || 1) : nth;
}
const allIn = (words: string, form: string): string[] =>
  words.match(new RegExp(String.raw`\b${form}\b`, 'g')) ?? [];
const nthsIn = (words: string): number[] => allIn(words, NTH).map(nthIn);

function weekdaysIn(words: string): number[] {
  if (words.startsWith('weekend')) return [6, 7];
  const [first, last = first] = allIn(words, WEEKDAY).map(weekdayIn);
  return first && last ? around(first, last, 7) : range(1, 5);
}

function clockOf(said: Said, words: string, own = ''): Clock {
  if (own) said.period = { name: own as Period, isUsed: false };
  const { period } = said;
  if (!period) return { words };
  said.period = { ...period, isUsed: true };
  return { words, period: period.name, isInherited: period.isUsed };
}

/** The groups of `MOMENT`, whose day comes before its time or after it. */
function momentOf(said: Said, groups: string[]): Moment {
  const [dayFirst, period, clock, periodFirst, clockFirst, dayLast] = groups;
  if (period && !clock) said.clash();
  const [day, words] = [dayFirst || dayLast, clock || clockFirst];
  return {
    day: day ? daySaid(day) : undefined,
    clock: words ? { words, period: (period || periodFirst || undefined) as Period } : undefined,
  };
}

function setPeriod(said: Said, name: string): void {
  if (said.period?.isUsed === false) said.clash();
  said.period = { name: name as Period, isUsed: false };
}

/** Days on either side of a time, as in "Monday 9am and Friday 5pm", are two schedules. */
function addDays(said: Said, name: 'weekdays' | 'dates', days: number[]): void {
  if (said.has(name) && said.has('clocks') && said.latest !== name) said.clash();
  said.add(name, days);
}

/** A bare number continues what came before it. */
function addNumber(said: Said, digits: string): unknown {
  const { latest, previous: lead } = said;
  const isMonthly = latest === 'cycle' && said.peek('cycle')?.unit !== 'day';
  if (lead !== 'at' && (isMonthly || latest === 'dates' || /^(?:the|days?)$/.test(lead))) {
    return addDays(said, 'dates', [Number(digits)]);
  }
  if (latest === 'minutes' || (latest === 'beat' && said.peek('beat') === 3600)) {
    return said.add('minutes', [Number(digits)]);
  }
  return (
    (['at', ',', 'and'].includes(lead) || latest !== 'clocks') &&
    said.add('clocks', [clockOf(said, digits)])
  );
}

function setHours(said: Said, ...[early, from = '', late, to = '']: string[]): void {
  // In 9-17, the second number shows that the first is on the 24-hour clock.
  const opens = /^\d+$/.test(from) && parseInt(to) > 12 ? `${from}:00` : from;
  said.set('hours', [clockOf(said, opens, early), clockOf(said, to, late)]);
}

/** The first that fits wins. Words are in lower case, one space apart, and a comma is a word. */
// prettier-ignore
const PHRASES: Phrase[] = [
  ['bi-?(week|month)ly', (said, unit) => {
    const twice = unit === 'week' ? 'weekly mon,thu' : 'monthly 1,15';
    throw invalid('rule.text', ambiguous(causes.cycle(said.words), `every 2 ${unit}s`, twice));
  }],
  [`every (?:${NTH}) ${WEEKDAY}(?<!(?:first|1st|last) \\w+)(?!.* month)`, (said) => {
    const [, nth = '', day] = said.words.split(' ');
    const spellings = [`monthly ${nth} ${day}`, `every ${nthIn(nth)} weeks on ${day}`];
    if (said.has('cycle')) return false;
    throw invalid('rule.text', ambiguous(causes.ordinal, ...spellings));
  }],
  ...Object.entries(CYCLES).map(([name, cycle]): Phrase => [name, (said) => repeatEvery(said, cycle)]),
  ['hourly|every hour', (said) => repeatEvery(said, lengthIn('1h'))],
  ['nightly', (said) => {
    repeatEvery(said, lengthIn('1d'));
    setPeriod(said, 'night');
  }],
  [`every (${PERIOD})`, (said, name) => {
    repeatEvery(said, lengthIn('1d'));
    setPeriod(said, name);
  }],
  [String.raw`(?:every|(?:once|1 times?) (?:a|an|per)|of(?: the)?(?= month| quarter)) (minute|hour|day|week|month|quarter|year)`,
    (said, unit) => repeatEvery(said, lengthIn(`1 ${unit}`))],
  [`every (${LENGTH})`, (said, length) => repeatEvery(said, lengthIn(length))],
  ['every (?:other|second(?= (?:hour|day|week|month|year) )) (minute|hour|day|week|month|year)', (said, unit) => repeatEvery(said, lengthIn(`2 ${unit}`))],
  [`(?:every other|alternate)(?= ${WEEKDAY} )|every fortnight`, (said) => repeatEvery(said, lengthIn('2w'))],
  [`every (${NTH})(?<!last) (day|week|month)(?! of)`, (said, nth, unit) => nthIn(nth) > 1 && !said.has('cycle') && repeatEvery(said, lengthIn(`${nthIn(nth)} ${unit}`))],
  ['every', (said) => said.set('repeats', true)],
  [String.raw`(?:twice|(\d+) times) (?:a day|per day|daily)`, (said, count) => {
    repeatEvery(said, lengthIn('1d'));
    said.set('timesADay', Number(count || 2));
  }],
  [String.raw`(?:for )?(\d+) (?:times|runs|occurrences)(?: in all| in total)?`, (said, count) => said.set('count', Number(count))],
  [`for (?:the next )?(${LENGTH})`, (said, length) => said.set('lasts', lengthIn(length))],
  [`(?:in|after) (${LENGTH})(?: from now)?|(${LENGTH}) (?:from now|later)`, (said, one, other) => said.set('delay', lengthIn(one || other))],

  ['(cn-workdays|cn-days-off)', (said, filter) => {
    said.set('repeats', true);
    said.set('filter', filter as 'cn-workdays');
  }],
  ['except cn-holidays', (said) => said.set('exceptHolidays', true)],
  [`(?:except|excluding|but not)(?: on| for)? (${DAYS}(?:(?: ,| and| or)? ${DAYS})*)`, (said, days) => said.add('exceptWeekdays', allIn(days, DAYS).flatMap(weekdaysIn))],
  [`(${NTHS}) (${WEEKDAY})(?! (?:this|next) week)`, (said, nths, day) => said.add('nthWeekdays', nthsIn(nths).map((nth) => ({ nth, weekday: weekdayIn(day) })))],
  [`(${NTHS}) ${WORKDAY}`, (said, nths) => said.add('nthWorkdays', nthsIn(nths))],
  [`(?:from |between )(${WEEKDAY})(?:${TO}| and )(${WEEKDAY})`, (said, first, last) => addDays(said, 'weekdays', weekdaysIn(`${first}-${last}`))],
  [`(${DATE})`, (said, day) => said.set('day', daySaid(day))],
  [`(${DAYS})`, (said, days) => {
    addDays(said, 'weekdays', weekdaysIn(days));
    if (!days.endsWith('days')) return;
    said.set('repeats', true);
    said.latest = 'weekdays';
  }],
  [`(?:in |from )?(${MONTH})(?:${TO}(${MONTH}))?(?! \\d\\d?${TH}? (?![ap]m))`, (said, first, last) => said.add('months', around(monthIn(first), monthIn(last || first), 12))],
  [String.raw`(?:from (?:the )?)?(\d\d?)(${TH})?${TO}(?:the )?(\d\d?)(${TH})?`, (said, first, th, last, lastTh) =>
    (th || lastTh || said.peek('cycle')?.unit === 'month') && +first < +last ? addDays(said, 'dates', range(+first, +last)) : false],
  [`(${NTH})(?: day)?|end(?= of)`, (said, nth) => addDays(said, 'dates', [nthIn(nth || 'last')])],

  ['on the hour', (said) => said.add('minutes', [0])],
  [String.raw`(?:minute |:)(\d\d?)|(half|quarter|\d\d?)(?: minutes?)? past(?: the hour)?(?! \d| noon| midnight)`, (said, one, other) => said.add('minutes', [minutesIn(one || other)])],
  [`(?:from )?(?:(${PERIOD}) )?(?!\\d+ minutes? to|quarter to)(${CLOCK})${TO}(?:(${PERIOD}) )?(${CLOCK})`, setHours],
  [`between (?:(${PERIOD}) )?(${CLOCK}) and (?:(${PERIOD}) )?(${CLOCK})`, setHours],
  [`(?:from|starting(?: from)?|beginning|since) ${MOMENT}(?: onwards)?`, (said, ...groups) => said.set('start', momentOf(said, groups))],
  [`(?:until|till|through|to|ending) ${MOMENT}`, (said, ...groups) => said.set('end', momentOf(said, groups))],
  ['onwards', (said) => said.has('day') && said.set('start', { day: said.take('day') })],
  [`tonight|this (${PERIOD})`, (said, name) => {
    said.set('day', daySaid('today'));
    setPeriod(said, name || 'night');
  }],
  [`(?:in the )?(${PERIOD})s?`, setPeriod],
  [String.raw`(?!\d+ (?!o'?clock|[ap]m|in the|at (?:${PERIOD})|noon|midnight|(?:minutes? )?(?:past|after|to)))(${CLOCK})`, (said, words) => said.add('clocks', [clockOf(said, words)])],
  [String.raw`(\d\d?)`, addNumber],
  ['days?(?= \\d\\d? )|at|on|the|of|and|,|once|only|runs?|repeats?|sharp', () => null],
];

/** The words that remain after the first phrase, or null if they begin with none. */
export function afterPhrase(words: string, said: Said): string | null {
  said.previous = said.words;
  for (const [form, read] of PHRASES) {
    const [phrase, ...groups] = new RegExp(`^(?:${form}) `).exec(words) ?? [];
    if (phrase === undefined) continue;
    said.words = phrase.trim();
    const result = read(said, ...groups.map((group = '') => group));
    if (result !== false) return words.slice(phrase.length);
  }
  return null;
}
