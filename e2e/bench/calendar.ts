import { readFileSync } from 'node:fs';
import { DEFAULT_CALENDAR } from '../../shared/calendar/calendar-data';
import { nextOccurrence, occurrencesBetween } from '../../shared/calendar/occurrences';
import { parseSchedule } from '../../shared/calendar/parse-schedule';
import type { Schedule } from '../../shared/calendar/schedule';
import type { ScheduleInput } from '../../shared/calendar/schedule-input';
import { DAY, HOUR } from '../../shared/time';

const CASES = new URL('../../shared/calendar/fixtures/recurrence-cases.jsonl', import.meta.url);
const NOW = Date.parse('2027-06-01T00:00:30Z');
const TEN_YEARS_AGO = NOW - 3652 * DAY;

/** Rules that make the search go all the way, or count a long way. */
const HARD_RULES: ScheduleInput[] = [
  { kind: 'daily', time: '09:00', activeHours: { from: '10:00', to: '11:00' } },
  { kind: 'rrule', text: 'DTSTART:20270101T090000\nRRULE:FREQ=DAILY;BYSETPOS=2' },
  { kind: 'rrule', text: 'DTSTART:20270101T090000\nRRULE:FREQ=SECONDLY;INTERVAL=2;BYSECOND=1' },
  { kind: 'rrule', text: 'DTSTART:19000101T090000\nRRULE:FREQ=MINUTELY;COUNT=1000000000' },
];

const PER_MINUTE = {
  interval: 'every 1m',
  cron: '* * * * *',
  RRULE: 'DTSTART:20170601T000000\nRRULE:FREQ=MINUTELY',
};

const ruleOf = (input: ScheduleInput, now: number): Schedule =>
  parseSchedule(input, { now, deviceZone: 'America/New_York' });

function timed(work: () => unknown): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

const median = (values: number[]): number =>
  values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;

export async function benchCalendar(): Promise<
  { what: string; value: number; baseline?: number; unit: string; target?: string }[]
> {
  const cases = readFileSync(CASES, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line) as { text: string; zone?: string; after: string })
    .map(({ text, zone, after }) => {
      const now = Date.parse(after);
      return { rule: ruleOf({ kind: 'text', text, zone }, now), now };
    });
  const all = [...cases, ...HARD_RULES.map((input) => ({ rule: ruleOf(input, NOW), now: NOW }))];
  const pass = (later: number): number[] =>
    all.map(({ rule, now }) => timed(() => nextOccurrence(rule, now + later, DEFAULT_CALENDAR)));
  const [first, again] = [pass(0), pass(HOUR)];

  const misses = Object.entries(PER_MINUTE).map(([kind, text]) => {
    const rule = ruleOf({ kind: 'text', text }, TEN_YEARS_AGO);
    const count = (): unknown => occurrencesBetween(rule, TEN_YEARS_AGO, NOW, DEFAULT_CALENDAR);
    return {
      what: `Latest miss and exact count, ten-year-old per-minute ${kind}, median of 21`,
      value: median(Array.from({ length: 21 }, () => timed(count))),
      unit: 'ms',
      target: '< 5',
    };
  });

  const unseen = ruleOf({ kind: 'cron', expression: '* * * * *', zone: 'Europe/Rome' }, NOW);
  const cold = timed(() => occurrencesBetween(unseen, TEN_YEARS_AGO, NOW, DEFAULT_CALENDAR));

  return [
    { what: 'Next occurrence, median', value: median(again), unit: 'ms', target: '< 0.1' },
    { what: 'Next occurrence of a rule not seen before, median', value: median(first), unit: 'ms' },
    {
      what: 'Next occurrence, worst',
      value: Math.max(...first, ...again),
      unit: 'ms',
      target: '< 500',
    },
    ...misses,
    { what: 'The same for cron, first call in a zone not seen before', value: cold, unit: 'ms' },
  ];
}
