import { text, type Text } from '../text';
import { DAY, HOUR, MINUTE, SECOND } from '../time';
import {
  ascending,
  dateOfDay,
  dayOf,
  dayOfDate,
  END_OF_TIME,
  modulo,
  partsOf,
  timeOf,
  timesOf,
  wallTimeOf,
} from './civil';
import { fieldsOf } from './compile';
import * as say from './phrases';
import { parseRrule, type Frequency, type Recurrence } from './rrule';
import { dayFieldsOf, timesWithinUnit, UNIT_WITHIN_DAY } from './rrule-series';
import type { RepeatingSchedule, Schedule } from './schedule';
import { readingAt } from './zone';

/** The rule as a sentence. Its dates and times are those of the rule's own zone. */
export function describeSchedule(rule: Schedule, now: number): Text {
  const clauses = clausesOf(rule, now);
  const en = clauses.map((clause) => clause.en.replace(/,$/, '')).join(', ');
  const zh = clauses.map((clause) => clause.zh.trim()).join('，');
  // Chinese sets numbers off from characters with a space.
  return text(
    say.capitalised(en),
    zh.replace(/(?<=\p{sc=Han})(?=\d)|(?<=\d)(?=\p{sc=Han})/gu, ' '),
  );
}

function clausesOf(rule: Schedule, now: number): Text[] {
  if (rule.kind !== 'once') return [...repeatClauses(rule, now), ...boundClauses(rule)];
  const when = stamp(readingAt(rule.zone, Date.parse(rule.at)));
  return [text(`once, at ${when}`, `${when} 运行一次`)];
}

/** To the second. */
const stamp = (reading: number): string =>
  `${dateOfDay(dayOf(reading))} ${wallTimeOf(modulo(reading, DAY) - modulo(reading, SECOND))}`;

const EVERY_DAY = text('every day', '每天');
const inAll = (count: number): Text =>
  text(count === 1 ? 'once only' : `${count} times in all`, `共${count}次`);
const from = (when: string): Text => text(`from ${when}`, `自${when}起`);
const notBefore = (when: string): Text => text(`not before ${when}`, `不早于${when}`);
const until = (when: string): Text => text(`until ${when}`, `到${when}为止`);

const MOST_TIMES_LISTED = 6;
const MOST_UNEVEN_TIMES_LISTED = 12;

/** Null for times that are best listed, or can only be, such as some that BYSETPOS has picked. */
function shortFormOf(times: number[]): Text[] | null {
  const run = say.runOf(times);
  if (run) return [run];
  const [hours, minutes, seconds] = partsOf(times);
  const isGrid = timesOf(hours, minutes, seconds).length === times.length;
  const isWorthIt = times.length > MOST_UNEVEN_TIMES_LISTED || say.stepOf(hours, 24) !== null;
  return isGrid && isWorthIt ? say.rhythmOf(times) : null;
}

function timed(days: Text | null, times: number[]): Text[] {
  const rhythm = times.length > MOST_TIMES_LISTED && shortFormOf(times);
  if (rhythm) return [...rhythm, ...(days ? [days] : [])];
  const at = say.atTimes(times);
  const { en, zh } = days ?? EVERY_DAY;
  return [text(`${en} ${at.en}`, zh + at.zh)];
}

function repeatClauses(rule: RepeatingSchedule, now: number): Text[] {
  switch (rule.kind) {
    case 'interval':
      return [say.everyLength(rule.seconds * SECOND)];
    case 'every-n-days':
      return timed(say.every(rule.every, 'day', '天'), [timeOf(rule.time)]);
    case 'rrule':
      return recurrenceClauses(parseRrule(rule.text, rule.zone), now);
    default: {
      const fields = fieldsOf(rule);
      return timed(
        say.daysPhrase(fields, fields),
        timesOf(fields.hours, fields.minutes, fields.seconds),
      );
    }
  }
}

const DAY_FILTER_CLAUSES = {
  weekdays: text('on weekdays only', '仅限周一至周五'),
  'cn-workdays': text('on Chinese workdays only', '仅限法定工作日（含调休）'),
  'cn-days-off': text('on Chinese days off only', '仅限休息日（含法定节假日）'),
};

function boundClauses(rule: RepeatingSchedule): Text[] {
  const { zone, days, activeHours, start, end, count } = rule;
  const clauses: Text[] = [];
  // A bound at the edge of a day is given as that day alone.
  const local = (at: string): string =>
    stamp(readingAt(zone, Date.parse(at))).replace(at === start ? / 00:00$/ : / 23:59:59$/, '');
  if (days && days !== 'all') clauses.push(DAY_FILTER_CLAUSES[days]);
  if (activeHours && !picksOnlyWithin(rule, activeHours)) {
    const { from: opens, to: closes } = activeHours;
    clauses.push(text(`only between ${opens} and ${closes}`, `仅在${opens}至${closes}之间`));
  }
  if (rule.kind === 'every-n-days') clauses.push(from(dateOfDay(firstDayOf(rule))));
  else if (start) clauses.push((rule.kind === 'rrule' ? notBefore : from)(local(start)));
  if (end) clauses.push(until(local(end)));
  if (count) clauses.push(inAll(count));
  return clauses;
}

/** The sentence names the times that were picked, so hours that hold them all add nothing. */
function picksOnlyWithin(rule: RepeatingSchedule, hours: { from: string; to: string }): boolean {
  const picked = rule.kind === 'rrule' ? pickedTimes(parseRrule(rule.text, rule.zone)) : null;
  const sinceOpening = (time: number): number => modulo(time - timeOf(hours.from), DAY);
  return picked?.every((time) => sinceOpening(time) < sinceOpening(timeOf(hours.to))) ?? false;
}

/** The first day of the cycle that the rule's start lets through. */
function firstDayOf(rule: Extract<Schedule, { kind: 'every-n-days' }>): number {
  const first = dayOfDate(rule.firstDay);
  if (!rule.start) return first;
  const soonest = Math.ceil(
    (readingAt(rule.zone, Date.parse(rule.start)) - timeOf(rule.time)) / DAY,
  );
  return soonest <= first ? first : soonest + modulo(first - soonest, rule.every);
}

const PERIODS: Record<Frequency, Text> = {
  SECONDLY: text('second', '秒'),
  MINUTELY: text('minute', '分钟'),
  HOURLY: text('hour', '小时'),
  DAILY: text('day', '天'),
  WEEKLY: text('week', '周'),
  MONTHLY: text('month', '个月'),
  YEARLY: text('year', '年'),
};

function recurrenceClauses(recurrence: Recurrence, now: number): Text[] {
  const { frequency, interval, hours, minutes, seconds, positions, count, excluded } = recurrence;
  const period = PERIODS[frequency];
  const cycle = say.every(interval, period.en, period.zh);
  const unit = UNIT_WITHIN_DAY[frequency];
  const pickedDays = pickedWeekdays(recurrence);
  const days = pickedDays ?? recurrenceDays(recurrence);
  const clauses: Text[] = [];
  const picked = pickedTimes(recurrence);
  if (unit) {
    clauses.push(cycle);
    if (minutes) clauses.push(say.atMarks(minutes, 'minute'));
    else if (unit === HOUR) {
      clauses.push(say.atMarks([Math.floor(modulo(recurrence.start, HOUR) / MINUTE)], 'minute'));
    }
    if (seconds?.some(Boolean)) clauses.push(say.atMarks(seconds, 'second'));
    if (hours) clauses.push(say.duringHours(hours));
    if (days) clauses.push(days);
  } else {
    const isCycle = interval > 1;
    if (isCycle && days) clauses.push(cycle);
    const times = picked ?? timesWithinUnit(recurrence, DAY);
    clauses.push(...timed(days ?? (isCycle ? cycle : null), times));
  }
  if (positions && !picked && !pickedDays) {
    const which = say.positions(positions, '次');
    clauses.push(
      text(`only the ${which.en} of these each ${period.en}`, `每${period.zh}只取其中${which.zh}`),
    );
  }
  // Once it has passed, the start matters only if something is counted from it.
  if (interval > 1 || count !== null || recurrence.start > readingAt(recurrence.zone, now))
    clauses.push(from(unit ? stamp(recurrence.start) : dateOfDay(dayOf(recurrence.start))));
  if (recurrence.until !== null) {
    clauses.push(
      until(stamp(Math.min(readingAt(recurrence.zone, recurrence.until), END_OF_TIME - 1))),
    );
  }
  if (count !== null) clauses.push(inAll(count));
  if (excluded.length > 0) {
    const { length } = excluded;
    clauses.push(
      text(`with ${length} ${length > 1 ? 'dates' : 'date'} left out`, `排除${length}个日期`),
    );
  }
  return clauses;
}

/** In a daily rule BYSETPOS picks among the times of day, so the sentence can name those alone. */
function pickedTimes(recurrence: Recurrence): number[] | null {
  const { frequency, positions } = recurrence;
  if (frequency !== 'DAILY' || !positions) return null;
  const picked = timesWithinUnit(recurrence, DAY).filter(
    (_time, index, all) => positions.includes(index + 1) || positions.includes(index - all.length),
  );
  return picked.length > 0 ? picked : null;
}

/** "on the last weekday of every month", where that is all that BYSETPOS says. */
function pickedWeekdays(recurrence: Recurrence): Text | null {
  const { frequency, interval, positions, yearDays, weeks } = recurrence;
  const { months, monthDays, weekdays } = dayFieldsOf(recurrence);
  const isMonthly = frequency === 'MONTHLY' && interval === 1;
  if (!isMonthly || !positions || (months ?? monthDays ?? yearDays ?? weeks)) return null;
  const named = weekdays?.map(({ weekday, nth }) => (nth === 0 ? weekday : 0)) ?? [];
  if (ascending(named).join('') !== '12345' || timesWithinUnit(recurrence, DAY).length > 1)
    return null;
  const { en, zh } = say.positions(positions, '个');
  return text(`on the ${en} weekday of every month`, `每月的${zh}工作日`);
}

function recurrenceDays(recurrence: Recurrence): Text | null {
  const { frequency, interval, yearDays, weeks, months } = recurrence;
  const days = say.daysPhrase(dayFieldsOf(recurrence), {
    isPartOfCycle: interval > 1 || weeks !== null,
    countsInYear: frequency === 'YEARLY' && !months,
  });
  const parts = days ? [days] : [];
  const year = interval > 1 ? '当年' : '每年';
  if (weeks) {
    const { en, zh } = say.positions(weeks, '周');
    parts.unshift(text(`in the ${en} week of the year`, `${year}的${zh}`));
  }
  if (yearDays) {
    const { en, zh } = say.positions(yearDays, '天');
    parts.unshift(text(`on the ${en} day of the year`, `${year}的${zh}`));
  }
  return parts.length === 0 ? null : say.listed(parts, text(', ', '，仅限'));
}
