import { describe, expect, test } from 'vitest';
import { HOUR, MINUTE, toIso } from '../time';
import { calendarDataSchema, DEFAULT_CALENDAR } from '../calendar/calendar-data';
import { parseHolidayFile } from '../calendar/holiday-file';
import { dayOffSpans, isPeak } from '../calendar/peak';
import { describeRule } from './describe-rule';
import { previewRule } from './preview';
import { expectedDuration, plannedStart } from '../calendar/start-time';
import { parseRule } from './read-rule';
import { ruleWarnings } from './rule-warnings';

const zone = 'Asia/Shanghai';
const beijing = (local) => Date.parse(`${local}+08:00`);
const NOW = beijing('2027-01-02T11:00');
const ruleOf = (text, more = {}, now = NOW) =>
  parseRule({ kind: 'text', text, ...more }, { now, deviceZone: zone });
const [ON_TIME, OFF_PEAK] = [{ mode: 'on-time' }, { mode: 'off-peak' }];

describe('sentences', () => {
  test.each([
    ['in 10m', 'Once, at 2027-01-02 11:10', '2027-01-02 11:10 运行一次'],
    ['every 90m', 'Every 90 minutes', '每 90 分钟'],
    ['every March 14 9am', 'On the 14th of every March at 09:00', '每年 3 月 14 日 09:00'],
    ['daily 9:00', 'Every day at 09:00', '每天 09:00'],
    ['weekly mon,wed 9:00', 'Every Monday and Wednesday at 09:00', '每周一和周三 09:00'],
    [
      'monthly last fri 9:00',
      'On the last Friday of every month at 09:00',
      '每月的最后一个周五 09:00',
    ],
    [
      '*/15 9-17 * * 1-5',
      'Every 15 minutes from 09:00 to 17:45, every Monday to Friday',
      '09:00 至 17:45 每 15 分钟，每周一至周五',
    ],
    [
      '*/15 9-11,14-17 * * *',
      'Every 15 minutes, during 09:00-11:59 and 14:00-17:59',
      '每 15 分钟，仅限 09:00 至 11:59 和 14:00 至 17:59',
    ],
    [
      '0 8-10,12,14,15,17 * * *',
      'Every day at 08:00, 09:00, 10:00, 12:00, 14:00, 15:00 and 17:00',
      '每天 08:00、09:00、10:00、12:00、14:00、15:00 和 17:00',
    ],
    [
      'last weekday of the month 9am',
      'On the last weekday of every month at 09:00',
      '每月的最后一个工作日 09:00',
    ],
    [
      'DTSTART:20270105T090000\nRRULE:FREQ=DAILY',
      'Every day at 09:00, from 2027-01-05',
      '每天 09:00，自 2027-01-05 起',
    ],
    [
      '0 9 13 * 5',
      'On the 13th of every month, and also every Friday, at 09:00',
      '每月 13 日以及每周五 09:00',
    ],
    [
      '0 9 */15 * 1',
      'On the 1st, 16th and 31st of every month, if that falls on Monday, at 09:00',
      '每月 1 日、16 日和 31 日（仅限周一） 09:00',
    ],
    [
      'DTSTART:20270105T090000\nRRULE:FREQ=WEEKLY;INTERVAL=2;BYDAY=TU,TH;COUNT=8',
      'Every 2 weeks, on Tuesday and Thursday at 09:00, from 2027-01-05, 8 times in all',
      '每 2 周，周二和周四 09:00，自 2027-01-05 起，共 8 次',
    ],
  ])('%j', (text, en, zh) => {
    expect(describeRule(ruleOf(text), null, NOW)).toEqual({ en, zh });
  });

  test('every N days has one beginning', () => {
    const sentence = (bounds) =>
      describeRule(ruleOf('every 3 days 09:00 from 2090-01-01', bounds)).en;
    expect(sentence({ count: 4 })).toBe('Every 3 days at 09:00, from 2090-01-01, 4 times in all');
    expect(sentence({ start: '2090-01-04 09:00' })).toBe('Every 3 days at 09:00, from 2090-01-04');
    expect(sentence({ start: '2090-01-04 09:01' })).toBe('Every 3 days at 09:00, from 2090-01-07');
  });

  test('with bounds', () => {
    const bounds = {
      days: 'cn-workdays',
      start: '2027-02-01',
      end: '2027-03-01',
      activeHours: { from: '9:00', to: '18:00' },
    };
    expect(describeRule(ruleOf('every 2h', bounds)).en).toBe(
      'Every 2 hours, on Chinese workdays only, only between 09:00 and 18:00, from 2027-02-01, until 2027-03-01',
    );
  });
});

describe('when a run starts', () => {
  const start = (timing, due, { now = due, expectedMs = HOUR, calendar = DEFAULT_CALENDAR } = {}) =>
    plannedStart(timing, { dueAt: beijing(due), now: beijing(now), zone, expectedMs }, calendar);

  test.each([
    ['2026-10-01T10:00', '2026-10-01T10:00'],
    ['2026-10-10T10:00', '2026-10-10T10:00'],
    ['2026-10-12T10:00', '2026-10-12T12:00'],
    ['2026-10-12T14:00', '2026-10-12T18:00'],
    ['2026-10-12T18:00', '2026-10-12T18:00'],
  ])('off-peak, due at %s: %s', (due, expected) => {
    expect(start(OFF_PEAK, due)).toBe(beijing(expected));
  });

  test('a catch-up that falls in peak hours waits too', () => {
    expect(start(OFF_PEAK, '2026-10-12T03:00', { now: '2026-10-12T09:30' })).toBe(
      beijing('2026-10-12T12:00'),
    );
  });

  test('edited windows are joined, across midnight too', () => {
    const windows = [
      { from: '22:00', to: '02:00' },
      { from: '01:00', to: '03:00' },
    ];
    const calendar = { ...DEFAULT_CALENDAR, peak: { ...DEFAULT_CALENDAR.peak, windows } };
    expect(start(OFF_PEAK, '2026-10-12T23:00', { calendar })).toBe(beijing('2026-10-13T03:00'));
    expect(isPeak(beijing('2026-10-12T10:00'), calendar)).toBe(false);
  });

  test.each([
    ['08:00', '2026-10-12T22:00', '2026-10-13T07:00'],
    ['11:00', '2026-10-12T06:00', '2026-10-12T08:00'],
    ['17:00', '2026-10-12T06:00', '2026-10-12T13:00'],
    ['08:00', '2026-10-12T07:30', '2026-10-12T07:30'],
  ])('finish by %s, due at %s: %s', (time, due, expected) => {
    expect(start({ mode: 'finish-by', time }, due)).toBe(beijing(expected));
  });

  test('the time allowed has a margin over the longest run', () => {
    expect(expectedDuration([])).toBe(30 * MINUTE);
    expect(expectedDuration([MINUTE, 40 * MINUTE, 2 * MINUTE])).toBe(55 * MINUTE);
  });
});

describe('previews', () => {
  const preview = (rule, timing, after, count) =>
    previewRule(rule, timing, { after: beijing(after), count, expectedMs: HOUR }, DEFAULT_CALENDAR);
  const lines = ({ entries }) =>
    entries.map(({ dueAt, startsAt, note }) =>
      [dueAt.slice(5, 16), startsAt?.slice(11, 16), note?.en].filter(Boolean).join(' '),
    );

  test('explain a holiday', () => {
    expect(
      lines(preview(ruleOf('daily 9:00', { days: 'cn-workdays' }), ON_TIME, '2026-09-30T00:00', 2)),
    ).toEqual([
      '09-30T01:00 01:00',
      '10-01T01:00 Skipped: it is a Chinese public holiday. The next 6 are skipped too.',
      '10-08T01:00 01:00',
    ]);
  });

  test.each(['daily 2:30', 'DTSTART;TZID=America/Toronto:20270101T023000\nRRULE:FREQ=DAILY'])(
    'explain a time that the clocks skip: %j',
    (text) => {
      expect(
        lines(preview(ruleOf(text, { zone: 'America/Toronto' }), ON_TIME, '2027-03-14T00:00', 1)),
      ).toEqual(['03-14T07:00 Skipped: the clocks jump over 02:30 that day.', '03-15T06:30 06:30']);
    },
  );

  test('explain a wait for off-peak, and what falls due meanwhile', () => {
    expect(lines(preview(ruleOf('hourly :30'), OFF_PEAK, '2026-10-12T09:00', 2))).toEqual([
      "10-12T01:30 04:00 Due in DeepSeek's peak hours, so it waits for off-peak.",
      '10-12T02:30 Skipped: the run before it is still waiting to start. The next one is skipped too.',
      '10-12T04:30 04:30',
    ]);
  });

  test('stay short when nearly everything is skipped', () => {
    const rule = ruleOf('* * * * *', {
      days: 'cn-days-off',
      activeHours: { from: '9:00', to: '9:01' },
    });
    const { entries } = preview(rule, ON_TIME, '2027-03-01T00:00', 5);
    expect(entries.filter((entry) => entry.startsAt)).toHaveLength(5);
    expect(entries.length).toBeLessThan(20);
  });

  test('warn of a year without data that they reach', () => {
    const rule = ruleOf('monthly 1 9:00', { days: 'cn-workdays' });
    expect(preview(rule, ON_TIME, '2027-01-02T00:00', 2).warnings).toEqual([]);
    expect(preview(rule, ON_TIME, '2027-01-02T00:00', 12).warnings[0].en).toContain('2028');
  });
});

describe('holiday data', () => {
  const workdays = ruleOf('daily 9:00', { days: 'cn-workdays' });
  const warnings = (rule, timing, now, calendar = DEFAULT_CALENDAR) =>
    ruleWarnings(rule, timing, beijing(`${now}T00:00`), calendar).map(
      ({ en }) => /\d{4}/.exec(en)[0],
    );
  const file = {
    year: 2028,
    papers: [],
    days: [
      { name: '元旦', date: '2027-12-31', isOffDay: true },
      { name: '元旦', date: '2028-01-01', isOffDay: true },
      { name: '元旦', date: '2028-01-02', isOffDay: false },
    ],
  };

  test('a missing year is announced ahead of time, to the rules that need it', () => {
    expect(warnings(workdays, ON_TIME, '2027-06-01')).toEqual([]);
    expect(warnings(workdays, ON_TIME, '2027-11-15')).toEqual(['2028']);
    expect(warnings(ruleOf('daily 9:00'), ON_TIME, '2027-11-15')).toEqual([]);
    expect(warnings(ruleOf('daily 9:00'), OFF_PEAK, '2027-11-15')).toEqual(['2028']);
    expect(warnings({ ...workdays, end: '2027-12-20T00:00:00Z' }, ON_TIME, '2027-11-15')).toEqual(
      [],
    );
  });

  test('a file adds its year and the December before, and keeps the rest', () => {
    const years = parseHolidayFile(
      `\uFEFF${JSON.stringify(file, null, 2).replaceAll('\n', '\r\n')}`,
    );
    const calendar = calendarDataSchema.parse({ ...DEFAULT_CALENDAR, years });
    const off = (from, to) =>
      dayOffSpans(beijing(`${from}T00:00`), beijing(`${to}T00:00`), calendar).map((span) => [
        toIso(span.from),
        toIso(span.to),
      ]);
    expect(off('2027-12-28', '2028-01-05')).toEqual([
      ['2027-12-30T16:00:00.000Z', '2028-01-01T16:00:00.000Z'],
    ]);
    expect(off('2027-09-29', '2027-10-09')).toEqual([
      ['2027-09-30T16:00:00.000Z', '2027-10-07T16:00:00.000Z'],
    ]);
    expect(warnings(workdays, ON_TIME, '2027-11-15', calendar)).toEqual([]);
  });

  test.each([
    ['<html>', 'not JSON'],
    ['[]', 'year'],
    [JSON.stringify({ ...file, days: [] }), 'no holidays for 2028'],
    [JSON.stringify({ ...file, year: 2030 }), 'days.0.date'],
    [JSON.stringify({ ...file, days: [{ date: '2028-02-30', isOffDay: true }] }), 'days.0.date'],
  ])('a bad file is refused: %s', (content, words) => {
    expect(() => parseHolidayFile(content)).toThrow(words);
  });

  test.each([{ zone: 'Beijing' }, { windows: [{ from: '09:00', to: '09:00:00' }] }])(
    'the peak cannot have %j',
    (change) => {
      const peak = { ...DEFAULT_CALENDAR.peak, ...change };
      expect(calendarDataSchema.safeParse({ peak, years: {} }).success).toBe(false);
    },
  );
});
