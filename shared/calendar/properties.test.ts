import { Cron } from 'croner';
import fc from 'fast-check';
import { RRuleTemporal } from 'rrule-temporal';
import { expect, test } from 'vitest';
import { DAY, HOUR, MINUTE } from '../time';
import { DEFAULT_CALENDAR as calendar } from './calendar-data';
import { describeSchedule } from './describe';
import { nextOccurrence, nextOccurrences, occurrencesBetween } from './occurrences';
import { parseSchedule } from './parse-schedule';
import { isPeak, peakSpans } from './peak';
import { resolveSchedule } from './resolve-schedule';
import { stampOf } from './rrule';
import { DAY_FILTERS, scheduleSchema } from './schedule';
import { plannedStart } from './start-time';
import { readingAt } from './zone';

const check = (property, numRuns = 120) => fc.assert(property, { seed: 20270314, numRuns });
const int = (min, max) => fc.integer({ min, max });
const maybe = (value) => fc.option(value, { nil: undefined, freq: 2 });
const some = (value) => fc.uniqueArray(value, { minLength: 1, maxLength: 3 });
const time = fc.tuple(int(0, 23), fc.constantFrom('00', '30', '45')).map(([h, m]) => `${h}:${m}`);
const anyInstant = fc
  .noBias(int(Date.UTC(2026, 0) / MINUTE, Date.UTC(2030, 0) / MINUTE))
  .map((m) => m * MINUTE);

/** A zone, and an instant in the two days before it changes its clocks. */
const nearChange = fc
  .tuple(
    fc.constantFrom(
      ['America/Toronto', '2027-03-14T07:00Z'],
      ['America/Toronto', '2027-11-07T06:00Z'],
      ['America/Santiago', '2027-04-04T03:00Z'],
      ['America/Santiago', '2027-09-05T04:00Z'],
      ['Australia/Lord_Howe', '2027-04-03T15:00Z'],
      ['Pacific/Chatham', '2027-09-25T14:00Z'],
      ['Asia/Shanghai', '2026-10-01T00:00Z'],
    ),
    int(0, 2 * DAY),
  )
  .map(([[zone, change], lead]) => ({ zone, now: Date.parse(change) - lead }));

const cronField = (min, max) =>
  fc.oneof(
    fc.constant('*'),
    int(1, max).map((step) => `*/${step}`),
    some(int(min, max)).map((values) => values.join()),
    fc.tuple(int(min, max), int(min, max)).map((ends) => ends.sort((a, b) => a - b).join('-')),
  );
const cron = fc.tuple(
  cronField(0, 59),
  cronField(0, 23),
  cronField(1, 28),
  cronField(1, 12),
  cronField(0, 6),
);

const ruleText = fc.oneof(
  int(7, 3000).map((minutes) => `every ${minutes}m`),
  int(0, 59).map((minute) => `hourly :${minute}`),
  time.map((at) => `daily ${at}`),
  time.map((at) => `every 2 days ${at}`),
  time.map((at) => `weekly sat,sun,mon ${at}`),
  fc.tuple(int(5, 59), cronField(0, 23)).map(([step, hours]) => `*/${step} ${hours} * * *`),
  int(7, 200).map((step) => `FREQ=MINUTELY;INTERVAL=${step}`),
);
const bounds = fc.record({
  days: maybe(fc.constantFrom(...DAY_FILTERS)),
  count: maybe(int(1, 60)),
  activeHours: maybe(fc.record({ from: time, to: time }).filter(({ from, to }) => from !== to)),
});
const anyRule = fc.tuple(ruleText, bounds, nearChange).map(([text, limits, { zone, now }]) => {
  const input = { kind: 'text', text, zone, ...limits };
  return { input, now, rule: parseSchedule(input, { now, deviceZone: 'UTC' }) };
});

function walk(rule, after, through) {
  const found = [];
  for (let at = after; (at = nextOccurrence(rule, at, calendar) ?? Infinity) <= through;)
    found.push(at);
  return found;
}

test('counting a span gives what walking it does', () => {
  check(
    fc.property(anyRule, int(0, 2 * DAY), int(0, 3 * DAY), ({ rule, now }, skip, length) => {
      const [after, through] = [now + skip, now + skip + length];
      const counted = occurrencesBetween(rule, after, through, calendar);
      const all = walk(rule, now, through).filter((at) => at > after);
      const summary = {
        count: all.length,
        first: all[0],
        latest: all.at(-1),
        beforeLatest: all.at(-2) ?? null,
      };
      expect(counted).toEqual(all.length > 0 ? summary : null);
    }),
  );
});

test('active hours and a count only leave occurrences out', () => {
  check(
    fc.property(anyRule, ({ rule, now }) => {
      const { activeHours, count, ...open } = rule;
      const clock = new Intl.DateTimeFormat('en-GB', { timeZone: rule.zone, timeStyle: 'short' });
      const isActive = (at) => {
        if (!activeHours) return true;
        const [{ from, to }, shown] = [activeHours, clock.format(at)];
        return from < to ? shown >= from && shown < to : shown >= from || shown < to;
      };
      const expected = walk(open, now, now + 3 * DAY)
        .filter(isActive)
        .slice(0, count);
      expect(walk(rule, now, now + 3 * DAY)).toEqual(expected);
    }),
  );
});

test('a stored rule is valid, reads back as itself, and is unchanged by saving it again', () => {
  check(
    fc.property(anyRule, ({ input, rule, now }) => {
      const later = { now: now + 5 * HOUR + 1, deviceZone: 'Asia/Tokyo', calendar };
      expect(scheduleSchema.parse(rule)).toEqual(rule);
      expect(parseSchedule(rule, later)).toEqual(rule);
      expect(resolveSchedule(rule, later, rule)).toBe(rule);
      expect(resolveSchedule(input, later, rule)).toBe(rule);
      expect(JSON.stringify(describeSchedule(rule, 0))).not.toMatch(/undefined|NaN|null/);
    }),
  );
});

test('readings agree with Intl in every zone', () => {
  check(
    fc.property(
      fc.constantFrom(...Intl.supportedValuesOf('timeZone')),
      anyInstant,
      (timeZone, at) => {
        const shown = new Date(at).toLocaleString('sv-SE', { timeZone });
        expect(readingAt(timeZone, at)).toBe(Date.parse(`${shown}Z`));
      },
    ),
  );
});

test('cron agrees with croner', () => {
  check(
    fc.property(cron, anyInstant, (fields, now) => {
      const expression = fields.join(' ');
      const domAndDow = fields[2].startsWith('*') || fields[4].startsWith('*');
      const expected = new Cron(expression, { utcOffset: 0, domAndDow }).nextRuns(5, new Date(now));
      const rule = parseSchedule({ kind: 'cron', expression }, { now, deviceZone: 'UTC' });
      expect(nextOccurrences(rule, now, 5, calendar)).toEqual(expected.map(Number));
    }),
  );
});

const part = (name, value) => some(value).map((values) => `;${name}=${values.join()}`);
const parts = (frequency, ...choices) =>
  fc.tuple(fc.constant(`FREQ=${frequency}`), ...choices.map(maybe)).map((all) => all.join(''));
const code = fc.constantFrom('MO', 'TU', 'WE', 'TH', 'FR', 'SA', 'SU');
const nthCode = fc.tuple(fc.constantFrom(1, 2, 4, -1, -2), code).map((pair) => pair.join(''));
const byDay = part('BYDAY', code);
const byHour = part('BYHOUR', int(0, 23));
const byMinute = part('BYMINUTE', int(0, 59));
const byDate = part('BYMONTHDAY', fc.constantFrom(1, 13, 28, 30, -1, -5));
const everyFew = int(1, 5).map((count) => `;INTERVAL=${count}`);
const recurrence = fc.oneof(
  parts(
    'SECONDLY',
    int(1, 500).map((count) => `;INTERVAL=${count}`),
  ),
  parts('MINUTELY', everyFew, part('BYSECOND', int(0, 59))),
  parts('HOURLY', everyFew, byMinute, byDay),
  parts('DAILY', everyFew, byDay, byHour, byMinute),
  parts(
    'WEEKLY',
    everyFew,
    byDay,
    byHour,
    code.map((day) => `;WKST=${day}`),
  ),
  parts('MONTHLY', everyFew, fc.oneof(byDate, part('BYDAY', nthCode)), byHour),
  parts('MONTHLY;BYDAY=MO,WE,FR', byHour, part('BYSETPOS', fc.constantFrom(1, 2, 7, -1, -3))),
  parts('YEARLY;BYMONTH=3,10', everyFew, fc.oneof(byDate, byDay, part('BYDAY', nthCode))),
  parts('YEARLY', everyFew, part('BYYEARDAY', fc.constantFrom(1, 60, 200, -1, -100))),
  parts('YEARLY;BYDAY=TH', part('BYWEEKNO', fc.constantFrom(1, 20, 52, -1))),
);

test('RFC 5545 text agrees with rrule-temporal', () => {
  check(
    fc.property(recurrence, anyInstant, (line, start) => {
      const text = `DTSTART:${stampOf(start)}Z\nRRULE:${line};COUNT=8`;
      const expected = new RRuleTemporal({ rruleString: text }).all();
      const rule = parseSchedule({ kind: 'rrule', text }, { now: start, deviceZone: 'UTC' });
      expect(nextOccurrences(rule, start - 1, 9, calendar)).toEqual(
        expected.map((each) => each.epochMilliseconds),
      );
    }),
    300,
  );
});

test('an off-peak run waits through peak time and no longer', () => {
  check(
    fc.property(anyInstant, (dueAt) => {
      const context = { dueAt, now: dueAt, zone: 'UTC', expectedMs: HOUR };
      const start = plannedStart({ mode: 'off-peak' }, context, calendar);
      expect(isPeak(start, calendar)).toBe(false);
      expect(peakSpans(dueAt, start, calendar)).toEqual(
        start > dueAt ? [{ from: dueAt, to: start }] : [],
      );
    }),
  );
});

test('finish-by takes the latest of the cheapest starts', () => {
  const STEP = 15 * MINUTE;
  check(
    fc.property(anyInstant, int(0, 23), int(1, 24), (instant, hour, steps) => {
      const [dueAt, expectedMs] = [instant - (instant % STEP), steps * STEP];
      const timing = { mode: 'finish-by', time: `${String(hour).padStart(2, '0')}:00` };
      const cost = (start) =>
        peakSpans(start, start + expectedMs, calendar).reduce(
          (sum, { from, to }) => sum + to - from,
          0,
        );
      let deadline = dueAt + STEP;
      while (deadline % DAY !== hour * HOUR) deadline += STEP;
      let best = dueAt;
      for (let start = dueAt; start + expectedMs <= deadline; start += STEP) {
        if (cost(start) <= cost(best)) best = start;
      }
      const plan = (now) => plannedStart(timing, { dueAt, now, zone: 'UTC', expectedMs }, calendar);
      expect(plan(dueAt)).toBe(best);
      expect(plan(best + 7)).toBe(best + 7);
    }),
  );
});
