import { describe, expect, test } from 'vitest';
import { DAY, HOUR, MINUTE, toIso } from '../time';
import { DEFAULT_CALENDAR } from './calendar-data';
import { nextOccurrence, nextOccurrences, occurrencesBetween } from './occurrences';
import { parseSchedule } from './parse-schedule';

const at = Date.parse;
const minutes = (instant) => toIso(instant).slice(0, 16);

function due(
  text,
  after,
  count,
  { calendar = DEFAULT_CALENDAR, deviceZone = 'UTC', ...rest } = {},
) {
  const rule = parseSchedule({ kind: 'text', text, ...rest }, { now: at(after), deviceZone });
  return nextOccurrences(rule, at(after), count, calendar).map(minutes);
}

describe('zones', () => {
  test.each(['UTC', 'Asia/Shanghai', 'America/Los_Angeles'])(
    '19:00 in Shanghai is 11:00Z on a machine in %s',
    (deviceZone) => {
      const options = { zone: 'Asia/Shanghai', deviceZone };
      expect(due('daily 19:00', '2027-03-13T12:00Z', 2, options)).toEqual([
        '2027-03-14T11:00',
        '2027-03-15T11:00',
      ]);
    },
  );

  const toronto = { zone: 'America/Toronto' };

  test('09:00 stays 09:00 across both changes', () => {
    expect(due('daily 09:00', '2027-03-13T00:00Z', 2, toronto)).toEqual([
      '2027-03-13T14:00',
      '2027-03-14T13:00',
    ]);
    expect(due('daily 09:00', '2027-11-06T00:00Z', 2, toronto)).toEqual([
      '2027-11-06T13:00',
      '2027-11-07T14:00',
    ]);
  });

  test.each(['2027-03-14', '2027-11-07'])('an interval ignores the change on %s', (date) => {
    expect(due('every 2h', `${date}T03:00Z`, 3, toronto)).toEqual([
      `${date}T05:00`,
      `${date}T07:00`,
      `${date}T09:00`,
    ]);
  });

  test('a repeated time fires once, also when asked during its second pass', () => {
    expect(due('daily 01:30', '2027-11-07T00:00Z', 2, toronto)).toEqual([
      '2027-11-07T05:30',
      '2027-11-08T06:30',
    ]);
    expect(due('daily 01:30', '2027-11-07T06:10Z', 1, toronto)).toEqual(['2027-11-08T06:30']);
  });

  test('a skipped time does not use up a count', () => {
    expect(due('daily 02:30', '2027-03-13T00:00Z', 5, { ...toronto, count: 2 })).toEqual([
      '2027-03-13T07:30',
      '2027-03-15T06:30',
    ]);
  });

  test('a whole day that a zone skips', () => {
    expect(due('daily 12:00', '2011-12-29T00:00Z', 2, { zone: 'Pacific/Apia' })).toEqual([
      '2011-12-29T22:00',
      '2011-12-30T22:00',
    ]);
  });
});

describe('kinds', () => {
  test.each([
    ['hourly :15', ['2027-01-30T00:15', '2027-01-30T01:15']],
    ['every 3 days 09:00', ['2027-01-30T09:00', '2027-02-02T09:00']],
    ['weekly sun,wed 09:00', ['2027-01-31T09:00', '2027-02-03T09:00']],
    ['monthly 31 09:00', ['2027-01-31T09:00', '2027-03-31T09:00']],
    ['monthly last 09:00', ['2027-01-31T09:00', '2027-02-28T09:00']],
    ['monthly 5th mon 09:00', ['2027-03-29T09:00', '2027-05-31T09:00']],
    ['monthly last fri 09:00', ['2027-02-26T09:00', '2027-03-26T09:00']],
    ['0 9 L * *', ['2027-01-31T09:00', '2027-02-28T09:00']],
    ['0 9 ? * FRI#2', ['2027-02-12T09:00', '2027-03-12T09:00']],
    ['0 9 * * 5L', ['2027-02-26T09:00', '2027-03-26T09:00']],
    ['0 9 * * SAT-SUN', ['2027-01-30T09:00', '2027-01-31T09:00']],
    ['0 9 * * SUN-MON', ['2027-01-31T09:00', '2027-02-01T09:00']],
    ['0 0 29 2 */7', ['2032-02-29T00:00', '2060-02-29T00:00']],
    ['in 400d', ['2028-03-05T00:00']],
    ['9999-12-31 23:59', ['9999-12-31T23:59']],
  ])('%s', (text, expected) => {
    expect(due(text, '2027-01-30T00:00Z', 2)).toEqual(expected);
  });

  test('an EXDATE or UNTIL without a time takes in the whole day', () => {
    const text =
      'DTSTART;TZID=Asia/Shanghai:20270101T090000\nRRULE:FREQ=DAILY;UNTIL=20270103\nEXDATE;VALUE=DATE:20270102';
    expect(due(text, '2026-12-01T00:00Z', 5)).toEqual(['2027-01-01T01:00', '2027-01-03T01:00']);
  });
});

describe('bounds and filters', () => {
  test('a date as start or end takes in that day', () => {
    const bounds = { start: '2027-02-01', end: '2027-02-02' };
    expect(due('daily 23:30', '2027-01-01T00:00Z', 5, bounds)).toEqual([
      '2027-02-01T23:30',
      '2027-02-02T23:30',
    ]);
  });

  test('an interval with a start ahead is first due at that start', () => {
    expect(due('every 7h', '2027-01-01T00:00Z', 2, { start: '2027-02-01 09:00' })).toEqual([
      '2027-02-01T09:00',
      '2027-02-01T16:00',
    ]);
  });

  test('active hours may span midnight, and only what is due counts', () => {
    const options = { activeHours: { from: '23:00', to: '01:00' }, count: 3 };
    expect(due('hourly', '2027-01-01T12:00Z', 5, options)).toEqual([
      '2027-01-01T23:00',
      '2027-01-02T00:00',
      '2027-01-02T23:00',
    ]);
  });

  const china = (days, calendar?) =>
    due('daily 09:00', '2026-09-18T00:00Z', 30, { zone: 'Asia/Shanghai', days, calendar }).map(
      (each) => each.slice(0, 10),
    );

  test('Chinese workdays have the make-up days and not the holidays', () => {
    expect(china('cn-workdays')).toEqual(expect.arrayContaining(['2026-09-20', '2026-10-10']));
    expect(china('cn-days-off')).toEqual(expect.arrayContaining(['2026-09-25', '2026-10-01']));
    expect(china('cn-workdays').filter((day) => china('cn-days-off').includes(day))).toEqual([]);
    expect(china('weekdays')).toContain('2026-10-01');
  });

  test('a loaded year takes effect on a rule that was already used', () => {
    expect(china('cn-workdays')).not.toContain('2026-10-01');
    const years = { 2026: { daysOff: ['2026-09-18'], makeUpDays: [] } };
    const loaded = china('cn-workdays', { ...DEFAULT_CALENDAR, years });
    expect(loaded).toContain('2026-10-01');
    expect(loaded).not.toContain('2026-09-18');
  });
});

describe('misses', () => {
  const born = at('2017-01-01T00:00Z');
  const now = at('2027-01-01T00:00:30Z');
  const rule = (text) =>
    parseSchedule({ kind: 'text', text }, { now: born, deviceZone: 'America/New_York' });

  test.each([
    ['every 1m', 0],
    ['* * * * *', 10 * 60],
    ['DTSTART;TZID=America/New_York:20161231T190000\nRRULE:FREQ=MINUTELY', 10 * 60],
  ])('ten years of %s are counted exactly', (text, repeatedMinutes) => {
    expect(occurrencesBetween(rule(text), born, now, DEFAULT_CALENDAR)).toEqual({
      count: (3652 * DAY) / MINUTE - repeatedMinutes,
      first: born + MINUTE,
      latest: now - 30_000,
      beforeLatest: now - 90_000,
    });
  });

  test('during a repeated hour the latest miss has a later reading than now', () => {
    const secondPass = at('2027-11-07T06:10Z');
    const found = occurrencesBetween(
      rule('*/15 * * * *'),
      secondPass - HOUR,
      secondPass,
      DEFAULT_CALENDAR,
    );
    expect(found).toMatchObject({ count: 3, latest: at('2027-11-07T05:45Z') });
  });

  test('nothing is due when the clock was set back', () => {
    expect(occurrencesBetween(rule('* * * * *'), now, now - DAY, DEFAULT_CALENDAR)).toBeNull();
    expect(occurrencesBetween(rule('every 1m'), now, now - DAY, DEFAULT_CALENDAR)).toBeNull();
  });

  test('a count that is used up still gives its earlier occurrences', () => {
    const counted = rule('DTSTART:20170101T090000Z\nRRULE:FREQ=DAILY;COUNT=3');
    expect(nextOccurrence(counted, now, DEFAULT_CALENDAR)).toBeNull();
    expect(occurrencesBetween(counted, born, now, DEFAULT_CALENDAR)?.count).toBe(3);
  });
});
