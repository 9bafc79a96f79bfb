import { invalid } from '../../refusal';
import { DAY, HOUR, MINUTE } from '../../time';
import { modulo, wallTimeOf } from '../civil';
import { ruleProblems } from '../messages';
import { timeIn } from '../typed-values';
import { ambiguous, causes } from './messages';

/** The hours that each part of the day may name. From 24 on they are in the day after. */
const PERIODS = {
  predawn: [0, 7],
  morning: [0, 11],
  'midday-ish': [10, 14],
  afternoon: [12, 19],
  evening: [16, 24],
  night: [17, 28],
} as const;
export type Period = keyof typeof PERIODS;
export const PERIOD = Object.keys(PERIODS).join('|');

/** A time of day as it was said. */
export interface Clock {
  words: string;
  period?: Period;
  /** The period was said of an earlier time, as in 上午9点到18点. */
  isInherited?: boolean;
}

const OFFSET = String.raw`(?:a )?(half|quarter|\d\d?)(?: minutes?)? (past|after|(?<=(?:quarter|minutes) )to) `;
const SUFFIX = String.raw`(?: o'?clock)?(?: (?:in the|at) (${PERIOD}))?`;
const FORM = String.raw`(?:${OFFSET})?(?:(?:12(?::00)? )?(noon|midday|midnight)|(\d\d?)((?:[:.]\d\d){0,2}(?:\.\d+)?) ?([ap]m)?)${SUFFIX}`;

export const withoutGroups = (form: string): string => form.replace(/(?<!\\)\((?!\?)/g, '(?:');

/** Any time of day, a bare number too. */
export const CLOCK = withoutGroups(FORM);

export const minutesIn = (words: string): number =>
  ({ half: 30, quarter: 15 })[words] ?? Number(words);

/** Milliseconds since midnight. A time in the night that follows is a day or more. */
export function timeSaid({ words, period: around, isInherited }: Clock): number {
  const [, offset, side, name, hours, rest, half, own] = new RegExp(`^${FORM}$`).exec(words) ?? [];
  const period = (own as Period | undefined) ?? around;
  const wrong = invalid('rule.time', ruleProblems.time(words));
  const hour = name ? (name === 'midnight' ? 0 : 12) : Number(hours);
  const minutes = rest ? rest.replace(/^\./, ':') : ':00';
  let time = hour === 24 && !half ? DAY + (timeIn(`0${minutes}`) ?? NaN) : NaN;
  if (hour !== 24) time = timeIn(`${hour}${minutes}${half ?? ''}`) ?? NaN;
  if (Number.isNaN(time)) throw wrong;

  const isOpen = !half && !name && hour <= 12;
  if (period && (isOpen || !isInherited)) {
    const [first, last] = PERIODS[period];
    const readings = isOpen ? [0, 12, 24].map((add) => modulo(time, 12 * HOUR) + add * HOUR) : [];
    const fits = (each: number): boolean => each >= first * HOUR && each < (last + 1) * HOUR;
    const found = [time, ...readings, time + DAY].find(fits);
    // In 上午9点到5点, the morning hardly reaches the second time.
    if (period === 'morning' && isOpen && (hour === 12 || (isInherited && hour < 7))) {
      throw eitherHalf(words, time);
    }
    if (found === undefined) throw wrong;
    time = found;
  } else if (isOpen && !rest && !/^0/.test(hours ?? '')) throw eitherHalf(words, time + shift());
  return modulo(time + shift(), 2 * DAY);

  function shift(): number {
    if (offset && minutesIn(offset) > 59) throw wrong;
    return offset ? minutesIn(offset) * MINUTE * (side === 'to' ? -1 : 1) : 0;
  }
}

/** Times that were said together. In "2:30 to 5pm", the pm may be meant for both. */
export function timesSaid(clocks: Clock[]): number[] {
  const lastPm = clocks.findLast(({ words }) => words.endsWith('pm'));
  return clocks.map((clock, index) => {
    const time = timeSaid(clock);
    const isBare = !clock.period && /^[1-9]\d?[:.]\d\d$/.test(clock.words);
    const mayShare = isBare && lastPm && index < clocks.indexOf(lastPm);
    if (mayShare && time + 12 * HOUR < timeSaid(lastPm)) throw eitherHalf(clock.words, time);
    return time;
  });
}

function eitherHalf(words: string, time: number): Error {
  const early = modulo(time, 12 * HOUR);
  const spellings = [early, early + 12 * HOUR].map(wallTimeOf);
  return invalid('rule.time', ambiguous(causes.half(words), ...spellings));
}
