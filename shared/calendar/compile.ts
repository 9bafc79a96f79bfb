import { SECOND } from '../time';
import { boundedCache } from './bounded-cache';
import type { CalendarData } from './calendar-data';
import { clockOf, dayOfDate, range, timeOf } from './civil';
import { parseCron } from './cron';
import { patternOfFields, type Fields } from './fields';
import { dayTest, needsHolidays } from './holidays';
import { parseRrule } from './rrule';
import { seriesOfRecurrence } from './rrule-series';
import type { RepeatingSchedule, Schedule } from './schedule';
import { during, everyStep, firstOf, NO_TIMES, onWallClock, within, type Series } from './series';
import { ALL_DAY, timesWithin } from './spans';

const RULES_KEPT = 1024;
const compiled = boundedCache<string, { series?: Series; years?: object }>(RULES_KEPT);

export function seriesOf(rule: Schedule, calendar: CalendarData): Series {
  if (rule.kind === 'once') {
    const at = Date.parse(rule.at);
    return within(everyStep(at, 1), { from: at, to: at + 1 });
  }
  const entry = compiled(JSON.stringify(rule), () => ({}));
  if (!entry.series || (needsHolidays(rule.days) && entry.years !== calendar.years)) {
    entry.series = narrowed(bareSeries(rule), rule, calendar);
    entry.years = calendar.years;
  }
  return entry.series;
}

function bareSeries(rule: RepeatingSchedule): Series {
  switch (rule.kind) {
    case 'interval':
      return everyStep(Date.parse(rule.anchor) + rule.seconds * SECOND, rule.seconds * SECOND);
    case 'rrule':
      return seriesOfRecurrence(parseRrule(rule.text, rule.zone));
    case 'every-n-days': {
      const [first, times] = [dayOfDate(rule.firstDay), [timeOf(rule.time)]];
      return onWallClock(rule.zone, (day) =>
        day >= first && (day - first) % rule.every === 0 ? times : NO_TIMES,
      );
    }
    default:
      return onWallClock(rule.zone, patternOfFields(fieldsOf(rule)));
  }
}

/** The rule as the cron fields that say the same. */
export function fieldsOf(
  rule: Extract<Schedule, { kind: 'cron' | 'hourly' | 'daily' | 'weekly' | 'monthly' }>,
): Fields {
  if (rule.kind === 'cron') return parseCron(rule.expression);
  const anyDay = { months: null, monthDays: null, weekdays: null, eitherDay: false };
  if (rule.kind === 'hourly') {
    return { ...anyDay, hours: range(0, 23), minutes: [rule.minute], seconds: [0] };
  }
  const { hour, minute, second } = clockOf(timeOf(rule.time));
  const daily = { ...anyDay, hours: [hour], minutes: [minute], seconds: [second] };
  if (rule.kind === 'daily') return daily;
  if (rule.kind === 'weekly') {
    return { ...daily, weekdays: rule.weekdays.map((weekday) => ({ weekday, nth: 0 })) };
  }
  if (typeof rule.on === 'object') return { ...daily, weekdays: [rule.on] };
  return { ...daily, monthDays: [rule.on === 'last' ? -1 : rule.on] };
}

/** Filters come before the count, so only occurrences that are really due use it up. */
function narrowed(bare: Series, rule: RepeatingSchedule, calendar: CalendarData): Series {
  let series = bare;
  if (rule.days ?? rule.activeHours) {
    const isOpen = dayTest(rule.days ?? 'all', calendar);
    const hours = rule.activeHours ? timesWithin([rule.activeHours]) : ALL_DAY;
    series = during(series, rule.zone, (day) => (isOpen(day) ? hours : []));
  }
  const { count, used } = rule;
  const start = rule.start === undefined ? -Infinity : Date.parse(rule.start);
  const from = used ? Date.parse(used.through) + 1 : start;
  const to = rule.end === undefined ? Infinity : Date.parse(rule.end) + 1;
  series = within(series, { from, to });
  if (count === undefined) return series;
  return firstOf(series, Math.max(from, 0), Math.max(0, count - (used?.count ?? 0)));
}
