import { describe, expect, test } from 'vitest';
import { resolveRule } from '../task/read-rule';
import { HOUR, toIso } from '../time';
import { DEFAULT_CALENDAR } from './calendar-data';
import { parseSchedule } from './parse-schedule';

const now = Date.parse('2027-01-02T03:00:00Z');
const zone = 'Asia/Shanghai';
const context = { now, deviceZone: zone, calendar: DEFAULT_CALENDAR };
const asInput = (input) => (typeof input === 'string' ? { kind: 'text', text: input } : input);
const resolve = (input, { previous, ...more } = {}) =>
  resolveRule(asInput(input), { ...context, ...more }, previous);

const RFC = 'DTSTART;TZID=America/New_York:20270105T090000\nRRULE:FREQ=WEEKLY;BYDAY=MO,WE';

describe('input as people type it', () => {
  test.each([
    [
      { kind: 'daily', time: '09:00' },
      [
        'daily 09:00',
        '  DAILY   9:00\r\n',
        'ｄａｉｌｙ　０９：００',
        'every day at 9am',
        'daily 9 : 00',
        'daily 09:00:00',
      ],
    ],
    [
      { kind: 'once', at: '2027-01-02T03:10:00.000Z' },
      [
        'in 10m',
        'In 10 Minutes',
        '2027-01-02T11:10',
        '2027/1/2 11:10',
        '2027-01-02t03:10:00z',
        'at 2027-01-01 22:10 -0500',
        '2027-01-02T11:10:00+08:00',
      ],
    ],
    [
      { kind: 'interval', seconds: 5400, anchor: toIso(now) },
      ['every 90m', 'every 1h30m', 'Every 1.5 hours', 'every 1 h 30 min'],
    ],
    [{ kind: 'interval', seconds: 3 * 86_400 + 3600, anchor: toIso(now) }, ['every 3d 1h']],
    [{ kind: 'hourly', minute: 15 }, ['hourly :15', 'hourly 15', 'every hour at :15']],
    [
      { kind: 'every-n-days', every: 3, firstDay: '2027-01-03', time: '09:00' },
      ['every 3 days 09:00', 'every 3d at 9:00 from 2027-01-03'],
    ],
    [
      { kind: 'weekly', weekdays: [1, 3], time: '21:00' },
      [
        'weekly mon,wed 21:00',
        'Weekly WED， Mon 9 pm',
        'every Monday and Wednesday at 21:00',
        'weekly mon、wed、mon 21:00',
      ],
    ],
    [
      { kind: 'weekly', weekdays: [1, 2, 3, 4, 5], time: '09:00' },
      ['weekdays 09:00', 'weekly mon–fri 09:00', 'every weekday at 9:00'],
    ],
    [{ kind: 'weekly', weekdays: [1, 6, 7], time: '09:00' }, ['weekly sat-mon 09:00']],
    [
      { kind: 'monthly', on: 15, time: '09:00' },
      ['monthly 15 09:00', 'monthly on the 15th at 9:00', 'monthly day 15 9am'],
    ],
    [
      { kind: 'monthly', on: 'last', time: '09:00' },
      ['monthly last 09:00', 'every month on the last day at 09:00'],
    ],
    [
      { kind: 'monthly', on: { nth: 2, weekday: 2 }, time: '09:00' },
      ['monthly 2nd tue 09:00', 'monthly second Tuesday 09:00'],
    ],
    [
      { kind: 'cron', expression: '0 9 * * MON,FRI' },
      ['0 9 * * mon,fri', ' ０\t９  ＊ ＊ Mon， fri\r\n'],
    ],
    [{ kind: 'cron', expression: '@daily' }, ['@Daily', '＠daily']],
    [
      { kind: 'rrule', text: RFC, zone: 'America/New_York' },
      [
        RFC,
        RFC.toLowerCase(),
        `\uFEFF${RFC.replace('\n', '\r\n')}\r\n\r\n`,
        RFC.replace('\n', '\\n'),
        RFC.replace('\n', '\\r\\n'),
        RFC.replace('\n', ' '),
        RFC.replace('\n', '\n    '),
        RFC.replace('BYDAY', 'BY\r\n DAY'),
        RFC.replace('RRULE:', ''),
        `${RFC.replaceAll(':', '： ').replaceAll(';', '； ')};`,
        RFC.replace('America/New_York', '"America/New_York"'),
      ],
    ],
    [
      { kind: 'rrule', text: 'DTSTART;TZID=Asia/Shanghai:20270102T110000\nRRULE:FREQ=DAILY' },
      ['freq=daily'],
    ],
  ])('%j', (expected, spellings) => {
    for (const typed of spellings)
      expect(resolve(typed), String(typed)).toEqual({ zone, ...expected });
  });

  test.each([
    [' asia/SHANGHAI ', 'Asia/Shanghai'],
    ['america/new york', 'America/New_York'],
    ['asia/kolkata', 'Asia/Kolkata'],
    ['utc', 'UTC'],
  ])('the zone %j', (typed, name) => {
    expect(resolve({ kind: 'daily', time: '9:00', zone: typed }).zone).toBe(name);
  });
});

describe('refusals name the cause', () => {
  const rrule = (line) => `DTSTART;TZID=Asia/Shanghai:20260101T090000\nRRULE:${line}`;
  const daily = { kind: 'daily', time: '09:00' };

  test.each([
    ['', 'rule.text', 'not a rule'],
    ['whenever', 'rule.text', 'whenever'],
    ['in several minutes', 'rule.text', 'several'],
    ['in 0m', 'rule.seconds', 'one second'],
    ['in 99999999999999999999d', 'rule.seconds', '100 years'],
    ['every 30s', 'rule.seconds', 'once a minute'],
    ['daily 25:00', 'rule.time', '25:00'],
    ['daily 9', 'rule.time', '09:00'],
    ['weekly moon 09:00', 'rule.text', 'moon'],
    ['monthly 32 09:00', 'rule.on', '1 to 31'],
    ['monthly 6th mon 09:00', 'rule.on.nth', '1 to 5'],
    ['hourly :60', 'rule.minute', '0 to 59'],
    ['2027-01-02 10:59', 'rule.at', 'past'],
    ['2027-02-30 09:00', 'rule.at', '2027-02-30'],
    ['2027-03-01', 'rule.at', 'time of day'],
    [{ kind: 'once', at: '2027-03-14 02:30', zone: 'America/Toronto' }, 'rule.at', 'skip'],
    [{ kind: 'text', text: 'in 5m', days: 'weekdays' }, 'rule.days', 'repeating'],
    [{ ...daily, zone: 'Mars/Olympus' }, 'rule.zone', 'Mars/Olympus'],
    [{ ...daily, zone: 'CST' }, 'rule.zone', 'IANA'],
    [{ ...daily, zone: '+08:00' }, 'rule.zone', 'IANA'],
    [{ ...daily, count: 0 }, 'rule.count', 'whole number'],
    [{ ...daily, count: 2, start: '2026-01-01' }, 'rule.count', 'reached'],
    [{ ...daily, end: '2026-12-31' }, 'rule.end', 'never fires'],
    [{ ...daily, start: '2027-05-01', end: '2027-04-01' }, 'rule.end', 'before the start'],
    [{ ...daily, activeHours: { from: '10:00', to: '11:00' } }, 'rule.activeHours', 'never fires'],
    [{ kind: 'weekly', weekdays: [6], time: '9:00', days: 'weekdays' }, 'rule.days', 'never fires'],
    [{ kind: 'weekly', weekdays: [], time: '9:00' }, 'rule.weekdays', 'at least one'],
    ['* * * *', 'rule.expression', '5 fields'],
    [{ kind: 'cron', expression: '2027-03-14T09:00:00' }, 'rule.expression', '5 fields'],
    ['@sometimes', 'rule.expression', 'macro'],
    ['60 * * * *', 'rule.expression', 'minute field'],
    ['*/0 * * * *', 'rule.expression', 'minute field'],
    ['*/90 * * * *', 'rule.expression', 'minute field'],
    ['0 17-9 * * *', 'rule.expression', 'hour field'],
    ['0 9 0 * *', 'rule.expression', 'day-of-month field'],
    ['0 9 * foo *', 'rule.expression', 'month field'],
    ['0 9 * * 8', 'rule.expression', 'day-of-week field'],
    ['0 0 30 2 *', 'rule.expression', 'day-of-month'],
    ['0,30 0 9 * * *', 'rule.expression', 'second field'],
    [rrule('FREQ=DAILY;BYHOUR=25'), 'rule.text', 'BYHOUR=25'],
    [rrule('FREQ=DAILY;BYMOON=1'), 'rule.text', 'BYMOON'],
    [rrule('FREQ=DAILY;INTERVAL=0'), 'rule.text', 'INTERVAL=0'],
    [rrule('FREQ=OFTEN'), 'rule.text', 'FREQ=OFTEN'],
    [rrule('BYHOUR=9'), 'rule.text', 'FREQ'],
    [rrule('FREQ=WEEKLY;BYDAY=2MO'), 'rule.text', 'BYDAY'],
    [rrule('FREQ=DAILY;COUNT=9;UNTIL=20280101'), 'rule.text', 'UNTIL'],
    [rrule('FREQ=DAILY;COUNT=3'), 'rule.text', 'COUNT'],
    [rrule('FREQ=DAILY;UNTIL=20260601T000000Z'), 'rule.text', 'UNTIL'],
    [rrule('FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=30'), 'rule.text', 'BYMONTHDAY'],
    [rrule('FREQ=SECONDLY;INTERVAL=59'), 'rule.text', 'SECONDLY'],
    [rrule('FREQ=DAILY;BYSECOND=0,30'), 'rule.text', 'BYSECOND'],
    [rrule('FREQ=DAILY\nRDATE:20270301T090000'), 'rule.text', 'RDATE'],
    [rrule('FREQ=DAILY').replace('Shanghai', 'Nowhere'), 'rule.text', 'TZID'],
    [rrule('FREQ=DAILY').replace('0101', '0230'), 'rule.text', 'DTSTART'],
  ])('%j', (input, field, words) => {
    const message = {
      en: expect.stringContaining(words),
      zh: expect.stringMatching(/\p{sc=Han}/u),
    };
    expect(() => resolve(input)).toThrow(
      expect.objectContaining({ problem: { code: 'invalid', field, message } }),
    );
  });

  test('the last day that can be typed still gives a rule that can be stored', () => {
    const rule = resolve({ ...daily, zone: 'America/Los_Angeles', end: '9999-12-31' });
    expect(rule.end).toBe('9999-12-31T23:59:59.999Z');
  });

  test('a preview takes what saving refuses', () => {
    for (const text of ['every 1s', '* * * * * *', '0 0 30 2 *', '2020-01-01 09:00']) {
      expect(parseSchedule({ kind: 'text', text }, context).zone).toBe(zone);
    }
  });
});

describe('editing', () => {
  const later = now + 5 * HOUR + 1;
  const edit = (previous, input) => resolve(input, { now: later, previous, deviceZone: 'UTC' });

  test.each([
    ['every 1h', 'every 60m'],
    ['0 9 * * 1-5', '00 09 * * mon-fri'],
    ['@daily', '0 0 * * *'],
    ['in 1m', '2027-01-02 11:01'],
    [RFC, RFC.replace('FREQ=WEEKLY;BYDAY=MO,WE', 'BYDAY=MO,WE;INTERVAL=1;FREQ=WEEKLY')],
  ])('%j stays when it is saved as %j', (first, second) => {
    const previous = resolve(first);
    expect(edit(previous, second)).toBe(previous);
  });

  test('a changed interval starts over, even if the old anchor comes along', () => {
    const previous = resolve('every 1h');
    const expected = { kind: 'interval', seconds: 7200, anchor: toIso(later), zone };
    expect(edit(previous, 'every 2h')).toEqual(expected);
    expect(edit(previous, { ...previous, seconds: 7200 })).toEqual(expected);
  });

  test('taking away a start that is still ahead lets the rule begin now', () => {
    const previous = resolve({ kind: 'text', text: 'every 1h', start: '2027-06-01', count: 3 });
    expect(edit(previous, { kind: 'text', text: 'every 1h', count: 3 })).toMatchObject({
      anchor: toIso(later),
      start: toIso(later + 1),
    });
  });

  test('a new filter leaves the beat alone', () => {
    const previous = resolve('every 1h');
    expect(edit(previous, { kind: 'text', text: 'every 1h', days: 'weekdays' })).toEqual({
      ...previous,
      days: 'weekdays',
    });
  });
});
