import { expect, test } from 'vitest';
import { changedRule } from './changed-rule';

const before = { kind: 'daily', time: '09:00', zone: 'Asia/Shanghai', days: 'cn-workdays' };
const when = (text) => ({ pattern: { kind: 'text', text } });

test('changes only the given part', () => {
  expect(changedRule(before, {})).toBeUndefined();
  expect(changedRule(before, { zone: 'UTC' })).toEqual({ ...before, zone: 'UTC' });
  expect(changedRule(before, { days: 'weekdays' })).toEqual({ ...before, days: 'weekdays' });
  expect(changedRule(before, when('daily 10:00'))).toMatchObject({
    text: 'daily 10:00',
    zone: before.zone,
  });
  expect(changedRule({ ...before, end: '2040-01-01' }, { end: false })).toEqual(before);
});

test('drops the bounds for a one-time rule, and refuses new ones', () => {
  const once = { kind: 'text', text: 'in 1m', zone: before.zone };
  expect(changedRule(before, when('in 1m'))).toEqual(once);
  expect(() => changedRule(before, { ...when('in 1m'), count: 3 })).toThrow(/rule.count/);
});

test('counts anew from now, but keeps a start that is ahead', () => {
  const from = (start) => changedRule({ ...before, start, count: 9 }, { count: 3 });
  expect(from('2020-01-01T00:00:00.000Z')).toEqual({ ...before, count: 3 });
  expect(from('2090-01-01T00:00:00.000Z').start).toBe('2090-01-01T00:00:00.000Z');
});

test('moves RFC 5545 text to the new zone, or says why not', () => {
  const rule = (start, zone) => ({
    kind: 'rrule',
    text: `DTSTART${start}\nRRULE:FREQ=DAILY`,
    zone,
  });
  const move = (from) => changedRule(from, { zone: 'Europe/Paris' });
  expect(move(rule(';TZID=Asia/Tokyo:20270101T090000', 'Asia/Tokyo'))).toEqual(
    rule(';TZID=Europe/Paris:20270101T090000', 'Europe/Paris'),
  );
  expect(() => move(rule(':20270101T090000Z', 'UTC'))).toThrow(/UTC/);
});
