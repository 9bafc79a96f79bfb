import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { DEFAULT_CALENDAR } from './calendar-data';
import { nextOccurrences, occurrencesBetween } from './occurrences';
import { parseSchedule } from './parse-schedule';

// The answers come from python-dateutil, zoneinfo and a brute-force cron matcher.
const cases = readFileSync(new URL('fixtures/recurrence-cases.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

test.each(cases)('$id', ({ text, zone, after, expect: expected }) => {
  const now = Date.parse(after);
  const rule = parseSchedule(
    { kind: 'text', text, zone },
    { now, deviceZone: 'America/Los_Angeles' },
  );
  const instants = expected.map(Date.parse);
  expect(nextOccurrences(rule, now, 5, DEFAULT_CALENDAR)).toEqual(instants);
  expect(occurrencesBetween(rule, now, instants.at(-1) ?? now + 1e11, DEFAULT_CALENDAR)).toEqual(
    instants.length === 0
      ? null
      : {
          count: instants.length,
          first: instants[0],
          latest: instants.at(-1),
          beforeLatest: instants.at(-2) ?? null,
        },
  );
});
