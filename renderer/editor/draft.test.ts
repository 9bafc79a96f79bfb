import { describe, expect, it } from 'vitest';
import { taskDraftSchema } from '../../shared/commands/tasks';
import { DEFAULT_OPTIONS } from '../../shared/task';
import { ruleInputSchema } from '../../shared/task/rule';
import { LANGUAGES } from '../../shared/text';
import { allZones, describeZone, matchesZone } from '../fields/zones';
import { asShown, blankDraft, changesFrom, copyOf, draftOf, targetOfKind } from './draft';
import { isBounded, wallText, withKind, withZone } from './rule-draft';
import { TEMPLATES, withTemplate } from './templates';

const now = Date.parse('2027-01-05T12:00:00Z');
const zone = 'Asia/Shanghai';
const task = {
  ...DEFAULT_OPTIONS,
  id: 'a',
  revision: 3,
  name: 'Digest',
  prompt: 'Summarise.',
  rule: { kind: 'interval', seconds: 7200, anchor: '2027-01-01T00:00:01.234Z', zone },
  target: { kind: 'new', workspace: '/notes' },
};

describe('a draft', () => {
  it('holds only what a command takes', () => {
    expect(taskDraftSchema.parse(draftOf(task))).not.toHaveProperty('id');
  });

  it('sends the edited fields and leaves an untouched rule out', () => {
    const base = draftOf(task);
    const rule = { end: undefined, ...base.rule };
    expect(changesFrom(base, { ...base, rule, name: 'News', channels: ['c'] })).toEqual({
      name: 'News',
      channels: ['c'],
    });
  });

  it("keeps a reminder's timing, and the hidden options that it did not touch", () => {
    const options = { timing: { mode: 'off-peak' }, retries: 2 };
    const base = draftOf({ ...task, ...options, target: { kind: 'notification' } });
    expect(changesFrom(base, asShown({ ...base, name: 'Tea' }, base))).toEqual({ name: 'Tea' });
  });

  it('resets the options that another target hides', () => {
    const base = draftOf({ ...task, worktree: true, notify: 'never' });
    const target = { kind: 'notification' };
    expect(changesFrom(base, asShown({ ...base, target }, base))).toEqual({
      target,
      worktree: false,
    });
  });

  it('keeps the workspace when the target changes', () => {
    expect(targetOfKind('rolling', task.target, '/other')).toMatchObject({ workspace: '/notes' });
  });

  it('copies a task without the bounds that have passed', () => {
    const start = '2026-01-01T00:00:00.000Z';
    const rule = { kind: 'daily', time: '09:00', count: 3, start, end: start, zone };
    const copy = copyOf({ ...task, name: 'x'.repeat(120), rule }, ' (copy)', now);
    expect(copy.rule).toEqual({ kind: 'daily', time: '09:00', count: 3, zone });
    expect(copy.name).toHaveLength(120);
    const once = copyOf({ ...task, rule: { kind: 'once', at: start, zone } }, '', now);
    expect(once.rule.kind).toBe('delay');
  });
});

describe('a rule being edited', () => {
  const daily = { kind: 'daily', time: '07:15', days: 'weekdays', zone };

  it.each(ruleInputSchema.options.map((option) => option.shape.kind.value))(
    'can become %s',
    (kind) => {
      const rule = { ...withKind(daily, kind, now), ...(kind === 'after-task' && { taskId: 'a' }) };
      expect(ruleInputSchema.parse(rule)).toMatchObject({ kind, zone });
    },
  );

  it('carries its time and bounds over to another kind', () => {
    const weekly = withKind(daily, 'weekly', now);
    expect(weekly).toMatchObject({ time: '07:15', days: 'weekdays', weekdays: [1] });
    const back = withKind({ ...daily, count: 3 }, 'weekly', now, { ...weekly, weekdays: [4] });
    expect(back).toMatchObject({ count: 3, weekdays: [4] });
    expect(isBounded(weekly)).toBe(true);
    expect(isBounded({ ...daily, days: 'all' })).toBe(false);
  });

  it('shows a stored instant in its zone, and keeps that reading in another', () => {
    const at = '2027-03-01T01:00:00.000Z';
    expect(wallText(at, zone)).toBe('2027-03-01 09:00');
    expect(wallText('2027-03-01 9', zone)).toBe('2027-03-01 9');
    expect(withZone({ kind: 'once', at, zone }, 'UTC').at).toBe('2027-03-01 09:00');
  });
});

it.each(TEMPLATES)('the $id template is a valid draft', (template) => {
  for (const language of LANGUAGES) {
    const draft = withTemplate(blankDraft(zone, '/notes'), template, language, zone);
    expect(taskDraftSchema.parse(draft).rule.zone).toBe(zone);
  }
});

it.each([
  ['new york', 'America/New_York'],
  ['北京', 'Asia/Shanghai'],
  ['ＫＯＬＫＡＴＡ', 'Asia/Kolkata'],
  ['utc+5:45', 'Asia/Kathmandu'],
])('a search for %s finds %s', (search, expected) => {
  const zones = allZones().map((id) => describeZone(id, 'en', now));
  expect(zones.filter((choice) => matchesZone(choice, search)).map(({ id }) => id)).toEqual([
    expected,
  ]);
});
