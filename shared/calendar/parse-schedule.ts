import { invalid } from '../refusal';
import { DAY, MINUTE, SECOND, toIso } from '../time';
import { ascending, dateOfDay, dayOf, modulo, wallTimeOf } from './civil';
import { parseCron } from './cron';
import { ruleProblems } from './messages';
import { parseRrule, stampOf, tidyRrule } from './rrule';
import type { RepeatingSchedule, Schedule } from './schedule';
import type { ScheduleInput } from './schedule-input';
import * as read from './typed-values';
import { readWhen, type StructuredInput } from './when-text';
import { readingAt } from './zone';

export interface ParseContext {
  now: number;
  deviceZone: string;
}

type RepeatingInput = Extract<ScheduleInput, { kind: RepeatingSchedule['kind'] }>;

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
export function structured(input: ScheduleInput): StructuredInput {
  if (input.kind !== 'text') return input;
  const { kind, text, ...bounds } = input;
  const when = readWhen(text);
  if (when.kind === 'once' || when.kind === 'delay') refuseBounds(bounds);
  return { ...when, ...bounds };
}

/** Checks a rule and makes it canonical. It may lie in the past, never fire or repeat fast. */
export function parseSchedule(typed: ScheduleInput, { now, deviceZone }: ParseContext): Schedule {
  const input = structured(typed);
  const zone = input.zone?.trim() ? read.readZone(input.zone) : deviceZone;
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
        const start = readingAt(zone, begins - modulo(begins, MINUTE));
        text = `DTSTART;TZID=${zone}:${stampOf(start)}\n${text}`;
      }
      return { kind: 'rrule', text, zone: parseRrule(text, zone).zone };
    }
  }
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
