import { invalid } from '../refusal';
import { DAY, MINUTE, SECOND, toIso } from '../time';
import { ascending, dateOfDay, dayOf, modulo, wallTimeOf } from './civil';
import { parseCron } from './cron';
import { DEFAULT_CALENDAR } from './default-calendar';
import { ruleProblems } from './messages';
import { nextOccurrence } from './occurrences';
import { readCalendarEvent } from './pasted/calendar-event';
import { plainCron } from './pasted/cron-dialects';
import { withoutSurroundings } from './pasted/surroundings';
import { parseRrule, stampOf, tidyRrule } from './rrule';
import type { RepeatingSchedule, Schedule } from './schedule';
import type { ScheduleInput } from './schedule-input';
import * as read from './typed-values';
import type { StructuredInput, When } from './when';
import { readWhen } from './when-text';
import { wordProblems } from './words/messages';
import { readingAt } from './zone';

export interface ParseContext {
  now: number;
  deviceZone: string;
}

type RepeatingInput = Extract<StructuredInput, { kind: RepeatingSchedule['kind'] }>;

const LONGEST_SECONDS = (100 * 366 * DAY) / SECOND;
const MOST_RUNS = 1_000_000_000;

export const BOUNDS = ['days', 'start', 'end', 'count', 'activeHours'] as const;
type Bound = (typeof BOUNDS)[number];
export type Bounds = Pick<RepeatingSchedule, Bound>;

const UNSET: unknown[] = [undefined, false, 'all'];

/** For a rule that does not repeat. */
export function refuseBounds(given: { zone?: string } & Partial<Record<Bound, unknown>>): void {
  const misplaced = BOUNDS.find((bound) => !UNSET.includes(given[bound]));
  if (misplaced) throw invalid(`rule.${misplaced}`, ruleProblems.onlyRepeating);
}

/** Gives text its kind, so that a rule is treated alike however it was written. */
export function structured(input: ScheduleInput, context: ParseContext): StructuredInput {
  if (input.kind === 'cron') {
    const { rule, zone = input.zone } = withoutSurroundings(input.expression);
    return { ...input, expression: plainCron(read.tidy(rule)), zone };
  }
  if (input.kind === 'rrule') {
    const event = readCalendarEvent(input.text);
    return event.kind === 'rrule' ? { ...input, ...event } : input;
  }
  if (input.kind !== 'text') return input;
  const { kind, text, ...beside } = input;
  const when = readWhen(text);
  if (when.input.kind === 'once' || when.input.kind === 'delay') refuseBounds(beside);
  const twice = boundsNamedIn(when).find((bound) => !UNSET.includes(beside[bound]));
  if (twice) throw invalid(`rule.${twice}`, wordProblems.givenTwice);
  const whole = { ...beside, ...when.input };
  const dates = Object.entries(when.dated ?? {}).map(([field, from]): [string, string] => [
    field,
    from(readingAt(zoneOf(whole, context), context.now)),
  ]);
  return { ...whole, ...Object.fromEntries(dates) };
}

export const boundsNamedIn = ({ input, dated = {} }: When): Bound[] =>
  BOUNDS.filter((bound) => bound in input || bound in dated);

const zoneOf = ({ zone }: { zone?: string }, { deviceZone }: ParseContext): string =>
  zone?.trim() ? read.readZone(zone) : deviceZone;

/** Checks a rule and makes it canonical. It may lie in the past, never fire or repeat fast. */
export function parseSchedule(typed: ScheduleInput, context: ParseContext): Schedule {
  const { now } = context;
  const input = structured(typed, context);
  const zone = zoneOf(input, context);
  switch (input.kind) {
    case 'delay':
      return { kind: 'once', at: toIso(now + readLength(input.seconds) * SECOND), zone };
    case 'once':
      return { kind: 'once', at: toIso(read.readInstant('rule.at', input.at, zone)), zone };
    default: {
      const rule = readRepeat(input, zone, now);
      const { count, used } = input;
      return { ...rule, ...readBounds(input, rule.zone, now), ...(count && used && { used }) };
    }
  }
}

function readLength(seconds: number): number {
  if (Number.isInteger(seconds) && seconds >= 1 && seconds <= LONGEST_SECONDS) return seconds;
  throw invalid('rule.seconds', ruleProblems.length);
}

function readRepeat(input: RepeatingInput, zone: string, now: number): RepeatingSchedule {
  const begins = Math.max(now, input.start ? read.readBound('start', input.start, zone) : now);
  const time = 'time' in input ? read.readTime('rule.time', input.time) : 0;
  const timed = { time: wallTimeOf(time), zone };
  switch (input.kind) {
    case 'interval': {
      const seconds = readLength(input.seconds);
      // An interval with a start ahead of it is first due right then.
      const implied = begins > now ? begins - seconds * SECOND : now;
      const anchor = input.anchor ? read.readInstant('rule.anchor', input.anchor, zone) : implied;
      return { kind: 'interval', seconds, anchor: toIso(anchor), zone };
    }
    case 'hourly':
      return { kind: 'hourly', minute: read.readNumber('rule.minute', input.minute, 0, 59), zone };
    case 'daily':
      return { kind: 'daily', ...timed };
    case 'every-n-days': {
      const every = read.readNumber('rule.every', input.every, 1, 36_500);
      const soonest = dayOf(readingAt(zone, Math.max(now, begins - 1)) - time) + 1;
      const first = input.firstDay ? read.readDay('rule.firstDay', input.firstDay) : soonest;
      return { kind: 'every-n-days', every, firstDay: dateOfDay(first), ...timed };
    }
    case 'weekly': {
      if (input.weekdays.length === 0) throw invalid('rule.weekdays', ruleProblems.noWeekday);
      const weekdays = input.weekdays.map((day) => read.readNumber('rule.weekdays', day, 1, 7));
      return { kind: 'weekly', weekdays: ascending(weekdays), ...timed };
    }
    case 'monthly':
      return { kind: 'monthly', on: readDayOfMonth(input.on), ...timed };
    case 'cron': {
      const words = read.tidy(input.expression);
      parseCron(words);
      const expression = words.startsWith('@') ? words.toLowerCase() : words.toUpperCase();
      return { kind: 'cron', expression, zone };
    }
    case 'rrule': {
      let text = tidyRrule(input.text);
      if (!text.includes('DTSTART')) {
        const first = input.startsAtFirst && firstFit(text, zone, Math.max(now, begins - 1));
        text = startingAt(text, zone, first ?? begins);
      }
      return { kind: 'rrule', text, zone: parseRrule(text, zone).zone };
    }
  }
}

const startingAt = (rrule: string, zone: string, at: number): string =>
  `DTSTART;TZID=${zone}:${stampOf(readingAt(zone, at - modulo(at, MINUTE)))}\n${rrule}`;

/** Typed on a Saturday, "every 2 weeks on Friday" begins in six days and not in thirteen. */
function firstFit(rrule: string, zone: string, after: number): number | null {
  if (!rrule.includes('INTERVAL')) return null;
  const text = startingAt(rrule.replace(/;INTERVAL=\d+/, ''), zone, after);
  return nextOccurrence({ kind: 'rrule', text, zone }, after, DEFAULT_CALENDAR);
}

function readDayOfMonth(
  on: Extract<ScheduleInput, { kind: 'monthly' }>['on'],
): Extract<Schedule, { kind: 'monthly' }>['on'] {
  if (on === 'last') return on;
  if (typeof on === 'number') return read.readNumber('rule.on', on, 1, 31);
  const nth = ([1, 2, 3, 4, 5, -1] as const).find((each) => each === on.nth);
  if (nth === undefined) throw invalid('rule.on.nth', ruleProblems.wholeNumber(1, 5));
  return { nth, weekday: read.readNumber('rule.on.weekday', on.weekday, 1, 7) };
}

function readBounds(input: RepeatingInput, zone: string, now: number): Bounds {
  const bounds: Bounds = {};
  if (input.days && input.days !== 'all') bounds.days = input.days;
  if (input.start) bounds.start = toIso(read.readBound('start', input.start, zone));
  if (input.end) bounds.end = toIso(read.readBound('end', input.end, zone));
  if (bounds.start && bounds.end && bounds.end < bounds.start) {
    throw invalid('rule.end', ruleProblems.endBeforeStart);
  }
  if (input.count !== undefined) {
    bounds.count = read.readNumber('rule.count', input.count, 1, MOST_RUNS);
    // Only what is due after `now` can run, so only that may use up the count.
    bounds.start ??= toIso(now + 1);
  }
  if (input.activeHours) {
    const from = read.readTime('rule.activeHours.from', input.activeHours.from);
    const closing = read.tidy(input.activeHours.to).replace(/^24:00$/, '00:00');
    const to = read.readTime('rule.activeHours.to', closing);
    if (from === to) throw invalid('rule.activeHours', ruleProblems.emptyHours);
    bounds.activeHours = { from: wallTimeOf(from), to: wallTimeOf(to) };
  }
  return bounds;
}
