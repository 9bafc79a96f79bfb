import { expect, test } from 'vitest';
import { DEFAULT_CALENDAR } from '../calendar/default-calendar';
import { validate } from '../validate';
import { entryOf, EVENTS } from './events';
import { DEFAULT_OPTIONS } from './options';
import { parseRule, resolveRule, withoutIdleZone } from './read-rule';
import { ruleInputSchema } from './rule';

const here = 'Asia/Shanghai';
const context = {
  now: Date.parse('2027-01-02T03:00Z'),
  deviceZone: here,
  calendar: DEFAULT_CALENDAR,
};
const typed = (input) =>
  validate(ruleInputSchema, typeof input === 'string' ? { kind: 'text', text: input } : input);
const saved = (input, options = {}, previous = undefined) => {
  const rule = resolveRule(typed(input), context, previous);
  return withoutIdleZone({ ...DEFAULT_OPTIONS, ...options, rule }, here).rule;
};
const boot = { kind: 'reboot' };
const after = { kind: 'after-task', taskId: 'Abc', on: 'done' };

test.each([
  [boot, ['@REBOOT', "'＠reboot'", ' at  boot\r\n', { kind: 'cron', expression: '@reboot' }]],
  [
    boot,
    [
      { ...boot, zone: here },
      { ...boot, zone: ' ' },
      { kind: 'text', text: '@reboot', days: 'all' },
    ],
  ],
  [after, ['after Abc', { kind: 'after-task', taskId: ' Abc ', zone: here }]],
  [{ ...after, on: 'any' }, ['After task Abc ends']],
])('%j, however it is typed', (rule, spellings) => {
  for (const input of spellings) expect(saved(input)).toStrictEqual(rule);
});

test.each(Object.values(EVENTS))('$label.en is read back from its own words', ({ blank }) => {
  const rule = 'taskId' in blank ? { ...blank, taskId: 'Abc' } : blank;
  expect(parseRule(typed(entryOf(rule).write(rule)), context)).toStrictEqual(rule);
});

test.each([
  [{ kind: 'text', text: '@reboot', count: 2 }, 'rule.count'],
  [{ kind: 'cron', expression: '@reboot', days: 'weekdays' }, 'rule.days'],
  [{ ...boot, zone: 'Mars/Olympus' }, 'rule.zone'],
  [{ kind: 'files', glob: '*.pdf\n*.txt' }, 'rule.glob'],
  [{ ...after, taskId: ' ' }, 'taskId'],
])('%j is refused at %s', (input, field) => {
  expect(() => saved(input)).toThrow(
    expect.objectContaining({ problem: expect.objectContaining({ field }) }),
  );
});

test('an event keeps a zone that says something', () => {
  const tokyo = { ...boot, zone: 'Asia/Tokyo' };
  expect(saved({ ...boot, zone: 'asia/tokyo' })).toEqual(tokyo);
  expect(saved('@reboot', {}, { kind: 'daily', time: '09:00', zone: tokyo.zone })).toEqual(tokyo);
  expect(saved('daily 09:00', {}, tokyo).zone).toBe(tokyo.zone);
  expect(saved({ ...boot, zone: here }, {}, tokyo)).toEqual(boot);

  expect(saved(boot, { timing: { mode: 'finish-by', time: '08:00' } }).zone).toBe(here);
  expect(saved(boot, { title: '{{scheduledAt:YYYY}}' }).zone).toBe(here);
  expect(saved(boot, { title: 'Boot: {{scheduledAt}}' })).toEqual(boot);
});
