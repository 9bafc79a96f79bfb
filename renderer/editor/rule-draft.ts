import { DateTime } from 'luxon';
import { BOUNDS, type Bounds } from '../../shared/calendar/parse-schedule';
import { EVENTS, isEventKind, repeats, type EventKind } from '../../shared/task/events';
import type { RuleInput } from '../../shared/task/rule';

export type RuleKind = RuleInput['kind'];
export type RuleOf<Kind extends RuleKind> = Extract<RuleInput, { kind: Kind }>;

export type RepeatingRule = Exclude<RuleInput, { kind: 'delay' | 'once' | EventKind }>;

const STORED_INSTANT = /^\d{4}-\d\d-\d\dT[\d:.]+Z$/;

/** A stored instant as a clock in the zone shows it. What the user typed is left alone. */
export function wallText(value: string, zone: string | undefined): string {
  if (!STORED_INSTANT.test(value)) return value;
  const time = DateTime.fromISO(value, { zone, locale: 'en' });
  if (!time.isValid) return value;
  return time.toFormat(time.second === 0 ? 'yyyy-MM-dd HH:mm' : 'yyyy-MM-dd HH:mm:ss');
}

/** The times on screen stay as they read, and now mean the new zone. */
export function withZone(rule: RuleInput, zone: string | undefined): RuleInput {
  if (zone === rule.zone) return rule;
  if (rule.kind === 'once') return { ...rule, at: wallText(rule.at, rule.zone), zone };
  if (!repeats(rule)) return { ...rule, zone };
  const start = rule.start && wallText(rule.start, rule.zone);
  const end = rule.end && wallText(rule.end, rule.zone);
  return { ...rule, start, end, zone };
}

/**
 * A rule of another kind, with the time of day, zone and bounds that the two have in common.
 * The rest comes from `earlier`, the rule as it last was in that kind.
 */
export function withKind(
  rule: RuleInput,
  kind: RuleKind,
  now: number,
  earlier?: RuleInput,
): RuleInput {
  const { zone } = rule;
  const next = withZone(earlier ?? exampleOf(kind, DateTime.fromMillis(now, { zone })), zone);
  return {
    ...next,
    ...('time' in next && 'time' in rule && { time: rule.time }),
    ...(repeats(next) && repeats(rule) && boundsOf(rule)),
  };
}

function exampleOf(kind: RuleKind, now: DateTime): RuleInput {
  const time = '09:00';
  const examples: { [Kind in Exclude<RuleKind, EventKind>]: Omit<RuleOf<Kind>, 'kind'> } = {
    delay: { seconds: 10 * 60 },
    once: { at: `${now.plus({ days: 1 }).toISODate()} ${time}` },
    interval: { seconds: 2 * 3600 },
    hourly: { minute: 0 },
    daily: { time },
    'every-n-days': { every: 2, time },
    weekly: { weekdays: [1], time },
    monthly: { on: 1, time },
    cron: { expression: '0 9 * * 1-5' },
    rrule: { text: 'RRULE:FREQ=WEEKLY;BYDAY=MO,WE,FR;BYHOUR=9;BYMINUTE=0' },
    text: { text: `daily ${time}` },
  };
  return isEventKind(kind) ? EVENTS[kind].blank : ({ kind, ...examples[kind] } as RuleInput);
}

const boundsOf = (rule: Bounds): Bounds =>
  Object.fromEntries(BOUNDS.map((bound) => [bound, rule[bound]]));

export const isBounded = (rule: RepeatingRule): boolean =>
  Object.values(boundsOf(rule)).some((bound) => bound !== undefined && bound !== 'all');

/** RFC 5545 text that names its own zone leaves none to pick. */
export const namesItsZone = (rule: RuleInput): boolean =>
  'text' in rule && /DTSTART(;.*TZID|.*Z\s*$)/im.test(rule.text);
