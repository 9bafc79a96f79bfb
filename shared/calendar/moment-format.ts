import { DateTime } from 'luxon';
import { ordinal } from './phrases';

const LONG_FORMS: Record<string, string> = {
  LT: 'h:mm A',
  LTS: 'h:mm:ss A',
  L: 'MM/DD/YYYY',
  LL: 'MMMM D, YYYY',
  LLL: 'MMMM D, YYYY h:mm A',
  LLLL: 'dddd, MMMM D, YYYY h:mm A',
  l: 'M/D/YYYY',
  ll: 'MMM D, YYYY',
  lll: 'MMM D, YYYY h:mm A',
  llll: 'ddd, MMM D, YYYY h:mm A',
};

const TOKEN =
  /\[([^[\]]*)\]|\\(.)|LTS?|L{1,4}|l{1,4}|(?:DDD|[MDdQwW])o|Y{4}|YY?|G{4}|GG|g{4}|gg|M{1,4}|D{1,4}|d{1,4}|S{1,3}|([HhkmswWZ])\3?|[QEeAaXx]/g;

/** The words of Moment.js in Luxon's spelling. */
const WORDS: Record<string, string> = {
  MMM: 'MMM',
  MMMM: 'MMMM',
  ddd: 'EEE',
  dddd: 'EEEE',
  DDD: 'o',
  DDDD: 'ooo',
  A: 'a',
  Z: 'ZZ',
  ZZ: 'ZZZ',
};

/** Formats an instant in a zone as Moment.js does in English. Other characters stay as they are. */
export function formatMoment(at: number, zone: string, format: string): string {
  const time = DateTime.fromMillis(at, { zone, locale: 'en-US' });
  const { weekday, hour } = time;
  // An American week belongs to the year of its Saturday.
  const saturday = time.plus({ days: 6 - (weekday % 7) });
  const numbers: Record<string, number> = {
    Y: time.year,
    Q: time.quarter,
    M: time.month,
    D: time.day,
    G: time.weekYear,
    W: time.weekNumber,
    E: weekday,
    g: saturday.year,
    w: Math.ceil(saturday.ordinal / 7),
    e: weekday % 7,
    d: weekday % 7,
    H: hour,
    h: hour % 12 || 12,
    k: hour || 24,
    m: time.minute,
    s: time.second,
    X: time.toUnixInteger(),
    x: at,
  };
  const words: Record<string, string> = {
    dd: time.toFormat('EEE').slice(0, 2),
    DDDo: ordinal(time.ordinal),
    a: hour < 12 ? 'am' : 'pm',
  };
  return format.replace(TOKEN, (token, bracketed?: string, escaped?: string) => {
    const word = bracketed ?? escaped ?? words[token];
    if (word !== undefined) return word;
    if (WORDS[token]) return time.toFormat(WORDS[token]);
    if (LONG_FORMS[token]) return formatMoment(at, zone, LONG_FORMS[token]);
    if (token.startsWith('S')) return time.toFormat('SSS').slice(0, token.length);
    const value = numbers[token.charAt(0)] ?? 0;
    if (token.endsWith('o')) return ordinal(value);
    return token.length === 2 ? String(value % 100).padStart(2, '0') : String(value);
  });
}
