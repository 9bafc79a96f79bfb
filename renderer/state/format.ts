import { DAY, HOUR, MINUTE, SECOND } from '../../shared/time';

/** ISO 8601, or epoch milliseconds. */
type Instant = string | number;

export interface Format {
  /** 14:05 */
  time: (instant: Instant) => string;
  /** 14:05:09 */
  clock: (instant: Instant) => string;
  /** Mon 4 */
  weekday: (instant: Instant) => string;
  /** Jan 4 */
  date: (instant: Instant) => string;
  /** Mon, Jan 4 */
  day: (instant: Instant) => string;
  /** Mon, Jan 4, 2027, 14:05; in another zone if one is given. */
  dateTime: (instant: Instant, zone?: string) => string;
  /** As short as is clear from `now`: "Today 14:05", "Jan 4, 14:05". */
  when: (instant: Instant, now: number) => string;
  /** For a narrow list: "14:05" today, "Mon 14:05" within a week, "Jan 4" otherwise. */
  brief: (instant: Instant, now: number) => string;
  /** "in 5 min", "2 hr ago" */
  relative: (instant: Instant, now: number) => string;
  /** The two largest units: "1m 12s". */
  duration: (milliseconds: number) => string;
  /** The same in full words, for a sentence: "30 minutes". */
  span: (milliseconds: number) => string;
  /** 12.4K */
  tokens: (count: number) => string;
  number: (count: number) => string;
  /** 1.5 MB */
  bytes: (count: number) => string;
  percent: (share: number) => string;
}

const UNITS = [
  ['day', DAY],
  ['hour', HOUR],
  ['minute', MINUTE],
  ['second', SECOND],
] as const;

const TIME = { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' } as const;
const DATE = { month: 'short', day: 'numeric' } as const;

/** Intl's formatters are slow to make, so each is made once, when it is first used. */
function kept<Options, Formatter>(
  make: (options: Options) => Formatter,
): (options: Options) => Formatter {
  const made = new Map<string, Formatter>();
  return (options) => {
    const key = JSON.stringify(options);
    const formatter = made.get(key) ?? make(options);
    made.set(key, formatter);
    return formatter;
  };
}

export function createFormat(locale: string, timeZone: string | undefined): Format {
  const dates = kept(
    (options: Intl.DateTimeFormatOptions) =>
      new Intl.DateTimeFormat(locale, { timeZone, ...options }),
  );
  const numbers = kept(
    (options: Intl.NumberFormatOptions) => new Intl.NumberFormat(locale, options),
  );
  const distances = kept(
    (options: Intl.RelativeTimeFormatOptions) => new Intl.RelativeTimeFormat(locale, options),
  );
  const date = (instant: Instant, options: Intl.DateTimeFormatOptions): string =>
    dates(options).format(new Date(instant));
  const dayNumber = (instant: Instant): number => {
    const parts = dates({}).formatToParts(new Date(instant));
    const part = (name: string): number => Number(parts.find(({ type }) => type === name)?.value);
    return Date.UTC(part('year'), part('month') - 1, part('day')) / DAY;
  };
  const daysFrom = (now: number, instant: Instant): number => dayNumber(instant) - dayNumber(now);
  const length = (milliseconds: number, unitDisplay: 'narrow' | 'long'): string => {
    const amount = (value: number, unit: string): string =>
      numbers({ style: 'unit', unit, unitDisplay, maximumFractionDigits: 1 }).format(value);
    if (milliseconds < SECOND) return amount(Math.round(milliseconds), 'millisecond');
    if (milliseconds < 10 * SECOND) return amount(milliseconds / SECOND, 'second');
    const first = UNITS.findIndex(([, size]) => milliseconds >= size);
    let rest = milliseconds;
    return UNITS.slice(first, first + 2)
      .flatMap(([unit, size]) => {
        const count = Math.floor(rest / size);
        rest %= size;
        return count === 0 ? [] : amount(count, unit);
      })
      .join(' ');
  };

  return {
    time: (instant) => date(instant, TIME),
    clock: (instant) => date(instant, { ...TIME, second: '2-digit' }),
    weekday: (instant) =>
      `${date(instant, { weekday: 'short' })} ${parseInt(date(instant, { day: 'numeric' }))}`,
    date: (instant) => date(instant, DATE),
    day: (instant) => date(instant, { weekday: 'short', ...DATE }),
    dateTime: (instant, zone = timeZone) =>
      date(instant, { weekday: 'short', year: 'numeric', ...DATE, ...TIME, timeZone: zone }),
    when(instant, now) {
      const offset = daysFrom(now, instant);
      if (Math.abs(offset) <= 1) {
        const word = distances({ numeric: 'auto' }).format(offset, 'day');
        return `${word.charAt(0).toUpperCase()}${word.slice(1)} ${date(instant, TIME)}`;
      }
      const sameYear = date(instant, { year: 'numeric' }) === date(now, { year: 'numeric' });
      return date(instant, { year: sameYear ? undefined : 'numeric', ...DATE, ...TIME });
    },
    brief(instant, now) {
      const days = Math.abs(daysFrom(now, instant));
      if (days === 0) return date(instant, TIME);
      return date(instant, days < 7 ? { weekday: 'short', ...TIME } : DATE);
    },
    relative(instant, now) {
      const distance = new Date(instant).getTime() - now;
      const [unit, size] = UNITS.find(([, size]) => Math.abs(distance) >= size) ?? UNITS[3];
      if (unit === 'second') return distances({ numeric: 'auto' }).format(0, unit);
      const count = unit === 'day' ? daysFrom(now, instant) : Math.round(distance / size);
      return distances({}).format(count, unit);
    },
    duration: (milliseconds) => length(milliseconds, 'narrow'),
    span: (milliseconds) => length(milliseconds, 'long'),
    tokens: (count) => numbers({ notation: 'compact', maximumFractionDigits: 1 }).format(count),
    number: (count) => numbers({}).format(count),
    bytes(count) {
      const power = count >= 1000 ** 3 ? 3 : count >= 1000 ** 2 ? 2 : 1;
      const unit = ['kilobyte', 'megabyte', 'gigabyte'][power - 1];
      return numbers({ style: 'unit', unit, maximumFractionDigits: 1 }).format(
        count / 1000 ** power,
      );
    },
    percent: (share) => numbers({ style: 'percent' }).format(share),
  };
}
