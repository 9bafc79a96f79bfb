import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { changedRule } from '../task/changed-rule';
import { parseSavedRule, resolveRule } from '../task/read-rule';
import { whenWords } from '../task/when-words';
import { DAY, toIso } from '../time';
import { DEFAULT_CALENDAR as calendar } from './default-calendar';
import { describeSchedule } from './describe';
import { nextOccurrence } from './occurrences';

const now = Date.parse('2027-01-06T12:00+08:00');
const context = { now, deviceZone: 'Asia/Shanghai', calendar };
const saved = (text) => resolveRule({ kind: 'text', text: text.replaceAll('⏎', '\n') }, context);

function starts(text) {
  const rule = saved(text);
  const found = [];
  for (let at = now; found.length < 40;) {
    at = nextOccurrence(rule, at, calendar);
    if (at === null) break;
    found.push(toIso(at));
  }
  return found.join();
}

const table = (name) =>
  readFileSync(new URL(`fixtures/${name}`, import.meta.url), 'utf8')
    .split(/\r?\n/)
    .filter((line) => line !== '' && !line.startsWith('#'))
    .flatMap((line) => {
      const [expected, spellings] = line.split(' = ');
      return spellings.split(' | ').map((spelling) => [spelling, expected]);
    });

test.each(table('spellings.txt'))('%s is %s', (spelling, reference) => {
  expect(starts(spelling)).toBe(starts(reference));
});

test.each(table('refusals.txt'))('%s is refused with %s', (spelling, words) => {
  expect(() => saved(spelling)).toThrow(words);
});

test.each([
  ['每天 9:00, 14:00, 18:30', 'Every day at 09:00, 14:00 and 18:30'],
  ['every 45 minutes from 9am to 5pm', 'Every 45 minutes from 09:00 to 16:30'],
  ['every 45m 22:00-06:00', 'Every 45 minutes from 22:00 to 05:30'],
  ['every 7 minutes from 9am to 5pm', 'Every 7 minutes, only between 09:00 and 17:00'],
  [
    'daily at 8:00, 9:30, 10:00, 12:00, 14:00, 15:00 and 16:00',
    'Every day at 08:00, 09:30, 10:00, 12:00, 14:00, 15:00 and 16:00',
  ],
])('the sentence of %s names its times, and no others', (typed, sentence) => {
  expect(describeSchedule(saved(typed), now).en).toBe(sentence);
});

const OUTLOOK = `BEGIN:VCALENDAR
VERSION:2.0
BEGIN:VTIMEZONE
TZID:W. Europe Standard Time
BEGIN:STANDARD
DTSTART:16011028T030000
RRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH=10
END:STANDARD
END:VTIMEZONE
BEGIN:VEVENT
DESCRIPTION:Agenda\\nand a long
  line # that is folded
DTEND;TZID="W. Europe Standard Time":20270105T100000
DTSTART;TZID="W. Europe Standard Time":20270105T090000
RRULE:FREQ=WEEKLY;BYDAY=TU
SUMMARY;LANGUAGE=de:Jour fixe
BEGIN:VALARM
TRIGGER:-PT15M
END:VALARM
END:VEVENT
END:VCALENDAR
`.replaceAll('\n', '\r\n');

test('a whole calendar gives the rule of its one event', () => {
  expect(saved(OUTLOOK).text).toBe(
    'DTSTART;TZID=Europe/Berlin:20270105T090000\nRRULE:FREQ=WEEKLY;BYDAY=TU',
  );
  expect(() => saved(OUTLOOK + OUTLOOK)).toThrow('more than one');
});

test('Chinese workdays follow the holidays', () => {
  expect(saved('法定工作日 9:00')).toMatchObject({ kind: 'daily', days: 'cn-workdays' });
});

test('the same words later keep the beat of a fortnight', () => {
  const input = { kind: 'text', text: 'every other Friday at 9am' };
  const rule = resolveRule(input, context);
  expect(resolveRule(input, { ...context, now: now + 7 * DAY }, rule)).toBe(rule);
});

test('words replace a bound that an edit would keep, and are not overruled by an option', () => {
  const before = saved('daily 9am until March 1');
  const pattern = { kind: 'text', text: 'daily 9am until April 1' };
  expect(resolveRule(changedRule(before, { pattern }), context).end).toMatch('2027-04-01');
  const twice = changedRule(before, { pattern, end: '2027-05-01' });
  expect(() => resolveRule(twice, context)).toThrow('rule.end');
});

test('a stored rule with ? and numbers keeps its days, but is not saved anew', () => {
  const stored = { kind: 'cron', expression: '0 0 9 ? * 2-6', zone: 'UTC' };
  expect(parseSavedRule(stored, context)).toEqual(stored);
  expect(resolveRule({ kind: 'text', text: whenWords(stored) }, context, stored)).toBe(stored);
  expect(() => resolveRule(stored, context)).toThrow('Quartz');
});
