import { DateTime } from 'luxon';
import { BOUNDS, boundsNamedIn, type Bounds } from '../../shared/calendar/parse-schedule';
import type { When } from '../../shared/calendar/when';
import { readWhen } from '../../shared/calendar/when-text';
import { EVENTS, isEventKind, repeats, type EventKind } from '../../shared/task/events';
import { withEventRead } from '../../shared/task/read-rule';
import type { RuleInput } from '../../shared/task/rule';
import { tried } from '../fields/typed';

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

/** What the words in the box say. Undefined for an event, and while they make no rule. */
const whenOf = (rule: RuleInput): When | undefined =>
  rule.kind === 'text' ? (tried(() => readWhen(rule.text)).value ?? undefined) : undefined;

export const takesBounds = (rule: RuleInput): rule is RepeatingRule =>
  repeats(whenOf(rule)?.input ?? tried(() => withEventRead(rule)).value ?? rule);

/**
 * The rule that words spell, in the zone on screen. It has the bounds on screen or else those of
 * `left`, the form's last rule, as far as the words leave room for them.
 */
export function withWords(rule: RuleInput, text: string, left: RuleInput): RuleInput {
  const worded = { kind: 'text', text, zone: rule.zone } as const;
  const when = whenOf(worded);
  const named = when ? boundsNamedIn(when) : [];
  const free = BOUNDS.filter((bound) => takesBounds(worded) && !named.includes(bound));
  const before: Bounds = { ...(left as Bounds), ...(rule as Bounds) };
  return { ...worded, ...Object.fromEntries(free.map((bound) => [bound, before[bound]])) };
}

/** Text that names its own zone leaves none to pick. */
export function namesItsZone(rule: RuleInput): boolean {
  const input = whenOf(rule)?.input;
  if (input?.zone) return true;
  const read = input ?? rule;
  return read.kind === 'rrule' && /DTSTART(;.*TZID|.*Z\s*$)/im.test(read.text);
}
