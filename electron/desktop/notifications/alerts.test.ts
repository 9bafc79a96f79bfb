import { expect, test } from 'vitest';
import { sampleRun } from '../../../e2e/rig/desktop-samples';
import { verbatim } from '../../../shared/text';
import { alertForNotice, alertForRun } from './alerts';
import { quietUntil } from './quiet-hours';

const task = { notify: 'all', target: { kind: 'new' }, onlyIfNews: false };
const alertFor = (run, options = {}, before = 'delivering', withAnswers = true) =>
  alertForRun(sampleRun(run), { ...task, ...options }, before, withAnswers);

const RUNS = {
  delivered: { state: 'running' },
  done: {},
  flagged: { attention: 'tools-denied' },
  failed: { state: 'failed', reason: 'bad-key' },
  missed: { state: 'missed', reason: 'asleep' },
  asking: { state: 'needs-you' },
  silent: { silent: true },
  waiting: { state: 'waiting', reason: 'queue' },
  skipped: { state: 'skipped', reason: 'overlap' },
  cancelled: { state: 'cancelled', reason: 'cancelled-by-user' },
};

test.each([
  ['all', ['delivered', 'done', 'flagged', 'failed', 'missed', 'asking']],
  ['outcome', ['done', 'flagged', 'failed', 'missed', 'asking']],
  ['problems', ['flagged', 'failed', 'missed', 'asking']],
  ['never', []],
])('notify: %s', (notify, told) => {
  expect(Object.keys(RUNS).filter((name) => alertFor(RUNS[name], { notify }))).toEqual(told);
});

test('the outcome has the key of the delivery, and the answer without its marks', () => {
  const outcome = alertFor({ excerpt: '## Sales\n**Up** by `4%`' });
  expect(outcome.key).toBe(alertFor(RUNS.delivered).key);
  expect(outcome.title).toEqual({ en: 'Report · Done', zh: 'Report · 已完成' });
  expect(outcome.body.en).toBe('Sales\nUp by 4%');
});

test('answers can be kept out', () => {
  expect(JSON.stringify(alertFor({}, {}, 'running', false))).not.toContain('All is well');
});

test('a failure gives its cause and not the answer', () => {
  expect(alertFor(RUNS.failed).body.en).toMatch(/key/);
});

test('an answered request, or a task that reports only news, announces no delivery', () => {
  expect(alertFor(RUNS.delivered, {}, 'needs-you')).toBeNull();
  expect(alertFor(RUNS.delivered, { onlyIfNews: true })).toBeNull();
});

test('only a plain reminder can be snoozed, and its text stays as written', () => {
  const reminder = alertFor({ excerpt: '2**8' }, { target: { kind: 'notification' } });
  expect(reminder).toMatchObject({
    button: 'snooze',
    title: { en: 'Report' },
    body: { en: '2**8' },
  });
  expect(alertFor({}).button).toBeNull();
});

test.each([
  ['22:00', '08:00', '2027-03-13T21:59-05:00', null],
  ['22:00', '08:00', '2027-03-13T22:00-05:00', '2027-03-14T08:00-04:00'],
  ['22:00', '08:00', '2027-03-14T07:59-04:00', '2027-03-14T08:00-04:00'],
  ['22:00', '08:00', '2027-03-14T08:00-04:00', null],
  ['12:00', '14:00', '2027-03-13T13:00-05:00', '2027-03-13T14:00-05:00'],
  ['12:00', '14:00', '2027-03-13T15:00-05:00', null],
])('quiet hours from %s to %s, at %s, end at %s', (from, to, now, end) => {
  expect(quietUntil({ from, to }, Date.parse(now), 'America/New_York')).toBe(
    end && Date.parse(end),
  );
});

test('only the notice of a task that an agent made offers to undo', () => {
  const notice = {
    id: 'n',
    title: verbatim('Made'),
    body: verbatim(''),
    taskId: 't',
    raisedAt: '',
  };
  expect(alertForNotice({ ...notice, kind: 'agent-task' }).button).toBe('undo');
  expect(alertForNotice({ ...notice, kind: 'task-paused' }).button).toBeNull();
});

test("a task's end is told unless the user wants no notification at all", () => {
  const ending = { notes: ['ended-task'], excerpt: null };
  expect(alertFor(ending, { notify: 'never' })).toBeNull();
  expect(alertFor(ending, { notify: 'problems' })).toMatchObject({
    title: { en: 'Report · It has happened' },
    body: { en: expect.stringContaining('the task has ended') },
  });
  expect(alertFor({ ...ending, reason: 'check-says-done', detail: 'v2' }).body.en).toBe('v2');
  expect(alertFor(RUNS.delivered, { untilDone: true })).toBeNull();
});
