import { invalid } from '../../refusal';
import { DAY, SECOND } from '../../time';
import { dateOfDay, dateTimeOf, dayOf, modulo, weekdayOf } from '../civil';
import { ruleProblems } from '../messages';
import type { When } from '../when';
import { timeSaid, type Clock } from './clock';
import { comingDate, comingWeekday, monthsAfter, type Day } from './dates';
import { ambiguous, causes, wordProblems } from './messages';
import type { Length, Moment, Said } from './said';

export const eitherMidnight = (): Error =>
  invalid('rule.time', ambiguous(causes.midnight, '00:00', '23:59'));

export const isMidnight = (clock: Clock): boolean =>
  clock.words.endsWith('midnight') && !clock.period;

/** A date, or a date and time, from what the clock shows now. A time alone is the next such. */
export function momentText({ day, clock }: Moment): (reading: number) => string {
  if (day && clock && isMidnight(clock)) throw eitherMidnight();
  const time = clock && (day ? timeSaid(clock) : timeSaid(clock) % DAY);
  return (reading) => {
    const today = dayOf(reading);
    const soonest = time !== undefined && today * DAY + time <= reading ? today + 1 : today;
    const found = day?.on(today, soonest) ?? soonest;
    return time === undefined ? dateOfDay(found) : dateTimeOf(found * DAY + time);
  };
}

const DAYS_IN: Partial<Record<Length['unit'], number>> = { day: 1, week: 7 };

function dayAfter({ count, unit }: Length): Day {
  const days = DAYS_IN[unit];
  if (count * (days ?? (unit === 'year' ? 366 : 31)) > 100 * 372) {
    throw invalid('rule.seconds', ruleProblems.length);
  }
  const months = unit === 'year' ? 12 * count : count;
  return { on: (today) => (days ? today + days * count : monthsAfter(today, months)) };
}

export const secondsOf = ({ count, unit }: Length): number | null =>
  unit === 'second' ? count : (count * (DAYS_IN[unit] ?? 0) * DAY) / SECOND || null;

/** This time of day, some days or months on. */
export const textAfter =
  (length: Length) =>
  (reading: number): string =>
    dateTimeOf(dayAfter(length).on(dayOf(reading), 0) * DAY + modulo(reading, DAY));

/** A weekday beside a date is checked against it. */
function dayNamed(said: Said): Day | undefined {
  const [date] =
    said.peek('dates')?.length === 1 && !said.has('day') ? (said.take('dates') ?? []) : [];
  const day = date === undefined ? said.take('day') : comingDate(date);
  const [weekday] = said.take('weekdays') ?? [];
  if (!day || !weekday) return weekday ? comingWeekday(weekday) : day;
  return {
    on(today, soonest) {
      const found = day.on(today, soonest);
      if (weekdayOf(found) === weekday) return found;
      throw invalid('rule.text', wordProblems.otherWeekday(dateOfDay(found)));
    },
  };
}

/** The rule of words that ask for no repeat. */
export function onceOf(said: Said): When {
  const once = (at: (reading: number) => string): When => ({
    input: { kind: 'once', at: '' },
    dated: { at },
  });
  const delay = said.take('delay');
  const [clock, another] = said.take('clocks') ?? [];
  if (another || (clock && delay?.unit === 'second')) said.clash('clocks');
  if (delay && !clock) {
    const seconds = secondsOf(delay);
    if (seconds !== null) return { input: { kind: 'delay', seconds } };
    return once(textAfter(delay));
  }
  const day = delay ? dayAfter(delay) : dayNamed(said);
  if (!clock) throw invalid('rule.at', wordProblems.noTime);
  return once(momentText({ day, clock }));
}
