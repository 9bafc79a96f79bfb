import type { CalendarData } from './calendar-data';
import { dayOfDate, range, weekdayOf } from './civil';
import type { DAY_FILTERS } from './schedule';

export type DayFilter = (typeof DAY_FILTERS)[number];

export const CHINA = 'Asia/Shanghai';

/** From the State Council's yearly notices. */
const BUILT_IN = {
  2026: {
    daysOff:
      '01-01..01-03 02-15..02-23 04-04..04-06 05-01..05-05 06-19..06-21 09-25..09-27 10-01..10-07',
    makeUpDays: '01-04 02-14 02-28 05-09 09-20 10-10',
  },
  2027: {
    daysOff: '01-01..01-03 02-05..02-13 04-03..04-05 05-01..05-05 06-09 09-15 10-01..10-07',
    makeUpDays: '01-31 02-14 05-08 09-26 10-09',
  },
};

const BUILT_IN_YEARS = Object.keys(BUILT_IN).map(Number);

interface Holidays {
  years: Set<number>;
  daysOff: Set<number>;
  makeUpDays: Set<number>;
}

const byLoadedYears = new WeakMap<CalendarData['years'], Holidays>();

/** The built-in years, with the loaded ones over them. */
export function holidaysOf({ years }: CalendarData): Holidays {
  const known = byLoadedYears.get(years);
  if (known) return known;
  const builtIn = Object.entries(BUILT_IN).filter(([year]) => !(year in years));
  const days = (kind: 'daysOff' | 'makeUpDays'): Set<number> =>
    new Set([
      ...builtIn.flatMap(([year, lists]) => expand(year, lists[kind])),
      ...Object.values(years).flatMap((lists) => lists[kind].map(dayOfDate)),
    ]);
  const holidays = {
    years: new Set([...BUILT_IN_YEARS, ...Object.keys(years).map(Number)]),
    daysOff: days('daysOff'),
    makeUpDays: days('makeUpDays'),
  };
  byLoadedYears.set(years, holidays);
  return holidays;
}

const expand = (year: string, list: string): number[] =>
  list.split(' ').flatMap((item) => {
    const [first, last = first] = item.split('..');
    return range(dayOfDate(`${year}-${first}`), dayOfDate(`${year}-${last}`));
  });

export const needsHolidays = (filter: DayFilter | undefined): boolean =>
  filter === 'cn-workdays' || filter === 'cn-days-off';

/** In a year without data, the workdays are Monday to Friday. */
export function dayTest(filter: DayFilter, calendar: CalendarData): (day: number) => boolean {
  if (filter === 'all') return () => true;
  if (filter === 'weekdays') return (day) => weekdayOf(day) <= 5;
  const { daysOff, makeUpDays } = holidaysOf(calendar);
  const wantsWork = filter === 'cn-workdays';
  return (day) => (makeUpDays.has(day) || (weekdayOf(day) <= 5 && !daysOff.has(day))) === wantsWork;
}
