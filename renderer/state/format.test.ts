import { expect, test } from 'vitest';
import { createFormat } from './format';

const en = createFormat('en', 'Asia/Shanghai');
const zh = createFormat('zh-CN', 'Asia/Shanghai');
const now = Date.parse('2027-01-02T23:30:00+08:00');

test.each([
  ['2027-01-02T00:05:00+08:00', 'Today 00:05', '今天 00:05'],
  ['2027-01-03T00:05:00+08:00', 'Tomorrow 00:05', '明天 00:05'],
  ['2027-01-01T09:00:00+08:00', 'Yesterday 09:00', '昨天 09:00'],
  ['2027-03-09T09:00:00+08:00', 'Mar 9, 09:00', '3月9日 09:00'],
  ['2026-12-30T09:00:00+08:00', 'Dec 30, 2026, 09:00', '2026年12月30日 09:00'],
])('%s is %s', (instant, english, chinese) => {
  expect([en.when(instant, now), zh.when(instant, now)]).toEqual([english, chinese]);
});

test('a distance in days counts the calendar, not the hours', () => {
  expect(en.relative('2027-01-04T05:30:00+08:00', now)).toBe('in 2 days');
  expect(en.relative('2027-01-03T05:30:00+08:00', now)).toBe('in 6 hours');
});

test('the day after is tomorrow on the eve of a change of the clocks', () => {
  const eve = Date.parse('2027-03-13T23:30:00-05:00');
  const newYork = createFormat('en', 'America/New_York');
  expect(newYork.when('2027-03-14T09:00:00-04:00', eve)).toBe('Tomorrow 09:00');
  expect(newYork.when('2027-03-15T09:00:00-04:00', eve)).toBe('Mar 15, 09:00');
});

test.each([
  [18, '18ms'],
  [2340, '2.3s'],
  [73_000, '1m 13s'],
  [3_600_000, '1h'],
  [93_784_000, '1d 2h'],
])('%d ms is %s', (milliseconds, expected) => {
  expect(en.duration(milliseconds)).toBe(expected);
});
