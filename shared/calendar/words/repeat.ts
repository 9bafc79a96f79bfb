import { givenFields } from '../../given-fields';
import { invalid } from '../../refusal';
import { DAY, HOUR, MINUTE, SECOND } from '../../time';
import {
  ascending,
  clockOf,
  dateOfDay,
  dayOf,
  partsOf,
  range,
  timesOf,
  wallTimeOf,
} from '../civil';
import { readNumber } from '../typed-values';
import type { StructuredInput, When } from '../when';
import { timesSaid } from './clock';
import { monthsAfter } from './dates';
import { ambiguous, causes, wordProblems } from './messages';
import { eitherMidnight, isMidnight, momentText, secondsOf, textAfter } from './once';
import { daysOf, patternOf, type Days } from './pattern';
import type { Moment, Said } from './said';

export const asksForRepeat = (said: Said): boolean =>
  said.has('repeats', 'exceptWeekdays') ||
  [said.peek('weekdays'), said.peek('dates')].some((days = []) => days.length > 1);

/** The rule of words that ask for a repeat. */
export function repeatOf(said: Said): When {
  said.take('repeats');
  // In "March 1 to March 5", the first date is the start.
  if (said.has('day') && said.peek('end')?.day && said.peek('cycle')?.unit !== 'year') {
    said.set('start', { day: said.take('day') });
  }
  const start = said.take('start');
  const end = said.take('end');
  // "Until 5pm" on every day is active hours, and they need both ends.
  if (end && !end.day && said.has('cycle', 'weekdays', 'filter')) said.clash('end');
  if (start && !start.day && said.has('cycle', 'weekdays', 'filter')) said.clash('start');
  // Beside a start or an end, a length is left over and so refused, as is one of mere hours.
  const canLast = !start && !end && said.peek('lasts')?.unit !== 'second';
  const lasts = canLast ? said.take('lasts') : undefined;
  const days = filterOf(said);
  const count = said.take('count');
  const pattern = said.has('beat') ? withinDay(said) : atTimes(said);
  if (days && 'days' in pattern) said.clash('filter');

  const isFirstDay = pattern.kind === 'every-n-days' && !start?.clock;
  return {
    input: { ...pattern, ...givenFields({ days, count }) },
    dated: givenFields({
      [isFirstDay ? 'firstDay' : 'start']: start && startText(start),
      end: end ? momentText(end) : lasts && textAfter(lasts),
    }),
  };
}

/** "From March 1", said on March 10, hardly means next year. */
function startText(start: Moment): (reading: number) => string {
  const textAt = momentText(start);
  return (reading) => {
    const today = dayOf(reading);
    const coming = start.day?.yearly ? start.day.on(today, today) : today;
    const passed = monthsAfter(coming, -12);
    if (passed > today || today - passed >= coming - today) return textAt(reading);
    throw invalid('rule.start', ambiguous(causes.year, dateOfDay(passed), dateOfDay(coming)));
  };
}

function filterOf(said: Said): 'cn-workdays' | 'cn-days-off' | undefined {
  if (said.has('filter', 'exceptHolidays') && said.has('dates', 'nthWorkdays')) {
    if (!said.has('exceptHolidays') || said.has('nthWorkdays')) {
      throw invalid('rule.text', wordProblems.chineseWorkdays);
    }
  }
  // Among Mondays to Fridays, the workdays are those that are no holidays.
  const isMidweek = said.peek('weekdays')?.every((day) => day <= 5);
  return (
    said.take('filter') ?? (isMidweek && said.take('exceptHolidays') ? 'cn-workdays' : undefined)
  );
}

const isEveryDay = ({ unit, every, ...lists }: Days): boolean =>
  unit === 'day' && every === 1 && Object.values(lists).every((list) => list === undefined);

function atTimes(said: Said): StructuredInput {
  const clocks = said.take('clocks');
  if (!clocks) {
    const cycle = said.take('cycle');
    const isInterval = cycle && cycle.count > 1 && !said.has('weekdays', 'timesADay', 'hours');
    const seconds = isInterval && secondsOf(cycle);
    if (seconds) return { kind: 'interval', seconds };
    throw invalid('rule.time', wordProblems.noTime);
  }
  const days = daysOf(said);
  const times = timesSaid(clocks);
  if (!isEveryDay(days)) {
    if (clocks.some(isMidnight) || times.includes(DAY)) throw eitherMidnight();
    const late = times.find((time) => time > DAY);
    if (late) throw invalid('rule.time', wordProblems.nextDay(wallTimeOf(late % DAY)));
  }
  if (said.peek('timesADay') === times.length) said.take('timesADay');
  return patternOf(days, ascending(times.map((time) => time % DAY)), said);
}

/** A beat within the day keeps to the wall clock if its hours, minutes or days are named. */
function withinDay(said: Said): StructuredInput {
  const beat = (said.take('beat') ?? 0) * SECOND;
  const [opens, closes] = timesSaid(said.take('hours') ?? []).map((time) => time % DAY);
  const hours = opens !== undefined &&
    closes !== undefined && { activeHours: { from: wallTimeOf(opens), to: wallTimeOf(closes) } };
  const marks = beat % HOUR === 0 ? said.take('minutes') : undefined;
  for (const mark of marks ?? []) readNumber('rule.minute', mark, 0, 59);
  const days = daysOf(said);
  const interval = { kind: 'interval', seconds: beat / SECOND, ...hours } as const;

  const times = wallTimesOf(beat, opens, closes, marks);
  if (isEveryDay(days) && beat === HOUR && times?.length === 24) {
    return { kind: 'hourly', minute: clockOf(times[0] ?? 0).minute, ...hours };
  }
  if (isEveryDay(days) && !marks && !(hours && times)) return interval;
  if (times) return { ...patternOf(days, times, said), ...hours };
  const isMondayToFriday = days.weekdays?.join('') === '12345' && days.every === 1 && !days.months;
  return isMondayToFriday && !marks ? { ...interval, days: 'weekdays' } : said.clash('beat');
}

/** How far RFC 5545's BYSETPOS can count among the combinations of hours and minutes. */
const MOST_COMBINATIONS = 366;

/** Null for a beat that would fall at other times on the next day, or that no rule can spell out. */
function wallTimesOf(beat: number, opens = 0, closes?: number, marks?: number[]): number[] | null {
  const { hour, minute } = clockOf(opens);
  const step = beat / MINUTE;
  if (!Number.isInteger(step) || step < 1) return null;
  if (60 % step === 0)
    return timesOf(range(0, 23), marks ? ascending(marks) : range(minute % step, 59, step), [0]);
  if (closes === undefined) {
    return DAY % beat === 0 && beat % HOUR === 0
      ? timesOf(range(0, 23, beat / HOUR), ascending(marks ?? [0]), [0])
      : null;
  }
  const last = (closes > opens ? closes : closes + DAY) - 1;
  const first = marks ? hour * HOUR : opens;
  const beats = range(first, last, beat).flatMap((time) =>
    (marks ?? [0]).map((mark) => (time + mark * MINUTE) % DAY),
  );
  const isTooUneven = !marks && timesOf(...partsOf(beats)).length > MOST_COMBINATIONS;
  return isTooUneven ? null : ascending(beats);
}
