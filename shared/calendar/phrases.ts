import { text, type Text } from '../text';
import { DAY, HOUR, MINUTE, SECOND } from '../time';
import { ascending, modulo, MONTH_NAMES, partsOf, WEEKDAY_NAMES, wallTimeOf } from './civil';
import type { DayFields, Weekday } from './fields';

/* The pieces from which a rule's sentence is put together. */

export const capitalised = (words: string): string =>
  words.charAt(0).toUpperCase() + words.slice(1);

export function listed(items: Text[], last = text(' and ', '和')): Text {
  const join = (words: string[], comma: string, and: string): string =>
    [words.slice(0, -1).join(comma), words.at(-1)].filter(Boolean).join(and);
  const [en, zh] = [items.map((item) => item.en), items.map((item) => item.zh)];
  return text(join(en, ', ', last.en), join(zh, '、', last.zh));
}

/** Ascending values by name, with three or more in a row as a range. */
function ranges(values: number[], name: (value: number) => Text): Text[] {
  const items: Text[] = [];
  for (let index = 0; index < values.length;) {
    const first = values[index] as number;
    let size = 1;
    while (values[index + size] === first + size) size++;
    const [from, to] = [name(first), name(first + size - 1)];
    items.push(size < 3 ? from : text(`${from.en} to ${to.en}`, `${from.zh}至${to.zh}`));
    index += size < 3 ? 1 : size;
  }
  return items;
}

export function ordinal(number: number): string {
  const suffix =
    Math.floor((number % 100) / 10) === 1 ? 'th' : ['th', 'st', 'nd', 'rd'][number % 10];
  return `${number}${suffix ?? 'th'}`;
}

/** "2nd", "last" or "3rd last". In Chinese it is followed by a measure word. */
export function position(nth: number): Text {
  if (nth > 0) return text(ordinal(nth), `第${nth}`);
  return nth === -1 ? text('last', '最后一') : text(`${ordinal(-nth)} last`, `倒数第${-nth}`);
}

/** Positions from the start, then those from the end, each with the given Chinese measure word. */
export function positions(values: number[], measure: string): Text {
  const ordered = [...values.filter((nth) => nth > 0), ...values.filter((nth) => nth < 0)];
  return listed(ordered.map(position).map(({ en, zh }) => text(en, zh + measure)));
}

const UNITS: [number, string, string][] = [
  [DAY, 'day', '天'],
  [HOUR, 'hour', '小时'],
  [MINUTE, 'minute', '分钟'],
  [SECOND, 'second', '秒'],
];

export const every = (count: number, en: string, zh: string): Text =>
  count === 1 ? text(`every ${en}`, `每${zh}`) : text(`every ${count} ${en}s`, `每${count}${zh}`);

/** In the largest unit that fits. One day is "24 hours", since it does not follow the clocks. */
export function everyLength(length: number): Text {
  const [size, en, zh] = UNITS.find(
    ([unit]) => length % unit === 0 && (unit < DAY || length > DAY),
  ) as (typeof UNITS)[number];
  return every(length / size, en, zh);
}

const weekdayName = (weekday: number): Text =>
  text(capitalised(WEEKDAY_NAMES[weekday - 1] ?? ''), `周${'一二三四五六日'.charAt(weekday - 1)}`);

const monthsPhrase = (months: number[]): Text =>
  listed(ranges(months, (month) => text(capitalised(MONTH_NAMES[month - 1] ?? ''), `${month}月`)));

function weekdayItems(weekdays: Weekday[]): Text[] {
  const plain = ascending(weekdays.filter(({ nth }) => nth === 0).map(({ weekday }) => weekday));
  const counted = weekdays
    .filter(({ nth }) => nth !== 0)
    .map(({ weekday, nth }) => {
      const [which, day] = [position(nth), weekdayName(weekday)];
      return text(`the ${which.en} ${day.en}`, `${which.zh}个${day.zh}`);
    });
  return [...ranges(plain, weekdayName), ...counted];
}

function onlyOnWeekdays(days: Text, weekdays: Weekday[]): Text {
  const names = listed(weekdayItems(weekdays), text(' or ', '或'));
  return text(`${days.en}, if that falls on ${names.en},`, `${days.zh}（仅限${names.zh}）`);
}

export interface DayWording {
  eitherDay?: boolean;
  /** The sentence says elsewhere how often, so this must not say "every". */
  isPartOfCycle?: boolean;
  /** Weekdays are counted through the year and not the month. */
  countsInYear?: boolean;
}

/** Null if every day will do. */
export function daysPhrase(fields: DayFields, wording: DayWording = {}): Text | null {
  const { months, monthDays, weekdays } = fields;
  const { eitherDay, isPartOfCycle, countsInYear } = wording;
  const [en, zh] = isPartOfCycle ? ['the', '当'] : ['every', '每'];
  const named = months && monthsPhrase(months);
  const inMonths = named && text(named.en, `${zh}年${named.zh}`);
  const yearly = inMonths && (isPartOfCycle ? inMonths : text(`every ${inMonths.en}`, inMonths.zh));
  const period = yearly ?? text(`${en} month`, `${zh}月`);

  let byWeekday: Text | null = null;
  if (weekdays?.some(({ nth }) => nth !== 0)) {
    const days = listed(weekdayItems(weekdays));
    const within = countsInYear ? text(`${en} year`, `${zh}年`) : period;
    byWeekday = text(`on ${days.en} of ${within.en}`, `${within.zh}的${days.zh}`);
  } else if (weekdays) {
    const days = listed(weekdayItems(weekdays));
    const [on, each] = isPartOfCycle ? ['on', ''] : ['every', '每'];
    byWeekday = inMonths
      ? text(`${on} ${days.en} in ${inMonths.en}`, `${inMonths.zh}的${each}${days.zh}`)
      : text(`${on} ${days.en}`, `${each}${days.zh}`);
  }
  if (!monthDays) {
    return byWeekday ?? (inMonths && text(`every day in ${inMonths.en}`, `${inMonths.zh}的每天`));
  }

  const fromEnd = monthDays.filter((day) => day < 0).map(position);
  const dates = listed([
    ...ranges(
      monthDays.filter((day) => day > 0),
      (day) => text(ordinal(day), `${day}日`),
    ),
    ...fromEnd.map((which) => text(`${which.en} day`, `${which.zh}天`)),
  ]);
  const byDate = text(`on the ${dates.en} of ${period.en}`, `${period.zh}${dates.zh}`);
  if (!weekdays || !byWeekday) return byDate;
  if (!eitherDay) return onlyOnWeekdays(byDate, weekdays);
  return text(`${byDate.en}, and also ${byWeekday.en},`, `${byDate.zh}以及${byWeekday.zh}`);
}

/** "at 09:00 and 17:00". */
export function atTimes(times: number[]): Text {
  const all = listed(times.map(wallTimeOf).map((time) => text(time, time)));
  return text(`at ${all.en}`, ` ${all.zh}`);
}

const numbered = (values: number[], unit: string): Text =>
  listed(ranges(values, (value) => text(String(value), `${value}${unit}`)));

export function atMarks(values: number[], unit: 'minute' | 'second'): Text {
  const { en, zh } = numbered(values, unit === 'minute' ? '分' : '秒');
  return text(`at ${unit}${values.length > 1 ? 's' : ''} ${en}`, `第${zh}`);
}

export function duringHours(hours: number[]): Text {
  const firsts = hours.filter((hour) => !hours.includes(hour - 1));
  const lasts = hours.filter((hour) => !hours.includes(hour + 1));
  const spans = firsts.map((first, index) => {
    const from = wallTimeOf(first * HOUR);
    const to = wallTimeOf(((lasts[index] ?? first) + 1) * HOUR - MINUTE);
    return text(`${from}-${to}`, `${from}至${to}`);
  });
  const { en, zh } = listed(spans);
  return text(`during ${en}`, `仅限${zh}`);
}

/** The step of values that go evenly round a dial from zero, or null. */
export function stepOf(values: number[], dial: number): number | null {
  const step = dial / values.length;
  return values.every((value, index) => value === index * step) ? step : null;
}

/** "every 45 minutes from 22:00 to 05:30"; null unless the times, round the clock, are one even run. */
export function runOf(times: number[]): Text | null {
  const gaps = times.map((time, index) => modulo(time - (times.at(index - 1) ?? 0), DAY));
  // All gaps but the one before the run are alike, so the second shortest is the step.
  const step = gaps.toSorted((a, b) => a - b)[1];
  const [first, another] = gaps.flatMap((gap, index) => (gap === step ? [] : index));
  if (step === undefined || first === undefined || another !== undefined) return null;
  const [from, to] = [first, first - 1].map((index) => wallTimeOf(times.at(index) ?? 0));
  const { en, zh } = everyLength(step);
  return text(`${en} from ${from} to ${to}`, `${from}至${to}${zh}`);
}

/** Clauses for every combination of some hours, minutes and seconds that is too long to list. */
export function rhythmOf(times: number[]): Text[] {
  const [hours, minutes, seconds] = partsOf(times);
  const [hourStep, minuteStep, secondStep] = [
    stepOf(hours, 24),
    stepOf(minutes, 60),
    stepOf(seconds, 60),
  ];
  const inHours = hourStep === 1 ? [] : [duringHours(hours)];
  if (minuteStep === 1 && secondStep) return [everyLength(secondStep * SECOND), ...inHours];
  const atSeconds = secondStep === 60 ? [] : [atMarks(seconds, 'second')];
  if (minuteStep && minuteStep < 60) {
    return [everyLength(minuteStep * MINUTE), ...atSeconds, ...inHours];
  }
  const [hourly, marks] = [everyLength((hourStep ?? 1) * HOUR), atMarks(minutes, 'minute')];
  const beat =
    minuteStep === 60
      ? text(`${hourly.en} on the hour`, `${hourly.zh}整点`)
      : text(`${hourly.en} ${marks.en}`, `${hourly.zh}的${marks.zh}`);
  const fromMidnight = hourStep === 1 ? [] : [text('from midnight', '从0点起')];
  return [beat, ...atSeconds, ...(hourStep ? fromMidnight : inHours)];
}
