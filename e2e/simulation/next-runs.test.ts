/** The list, the preview, the timeline, the tray and Skip agree on what runs next, and it then does. */
import { afterEach, beforeEach, expect, test } from 'vitest';
import { DAY, HOUR, MINUTE, SECOND } from '../../shared/time';
import { newTask } from '../../electron/engine/tasks/revisions';
import { contentOf } from '../../shared/task';
import { Machine } from './machine';

const FINISH_BY = { timing: { mode: 'finish-by', time: '23:00' } } as const;
const REMINDER = { target: { kind: 'notification' } } as const;
const when = (text: string) => ({ kind: 'text', text, zone: 'UTC' }) as const;

let machine: Machine;
beforeEach(async () => {
  // A Monday, in the morning's peak hours in Beijing.
  machine = await Machine.steady('2027-03-01T01:30:00Z');
});
afterEach(() => machine.dispose());

/** The next start, which every front must give alike. */
async function nextStart(id: string) {
  const { next, rule, timing } = await machine.call('tasks.get', { id });
  const { entries } = await machine.call('tasks.preview', { rule, timing, taskId: id });
  const answers = [
    (await machine.call('overview', {})).upcoming[0]?.startsAt,
    (await machine.call('status', {})).nextStartsAt,
    (await machine.call('timeline', {})).rows[0]?.starts[0],
    entries.find(({ startsAt }) => startsAt)?.startsAt,
  ];
  expect(answers).toEqual(answers.map(() => next?.startsAt));
  return next!.startsAt;
}

test.each([{ mode: 'off-peak' } as const, FINISH_BY.timing])(
  'with $mode timing all show the start, before and while the run waits',
  async (timing) => {
    const { id, nextDueAt } = await machine.add('daily 02:00', { timing });
    const start = await nextStart(id);
    expect(start > nextDueAt!).toBe(true);
    await machine.wait(HOUR);
    expect(await nextStart(id)).toBe(start);
    await machine.waitUntil(start);
    await machine.wait(MINUTE);
    expect(machine.runs()[0]!.sentAt!.slice(0, 16)).toBe(start.slice(0, 16));
  },
);

test('the timeline plans no start for what falls due while a run waits', async () => {
  await machine.add('0 2,3 * * *', { timing: { mode: 'off-peak' }, overlap: 'skip' });
  expect((await machine.call('timeline', {})).rows[0]!.starts.slice(0, 2)).toEqual([
    '2027-03-01T04:00:00.000Z',
    '2027-03-02T04:00:00.000Z',
  ]);
});

test('a skip and a pause of all tasks move the next run everywhere', async () => {
  const { id } = await machine.add('daily 09:00');
  await machine.call('tasks.skipNext', { id });
  expect(await nextStart(id)).toBe('2027-03-02T09:00:00.000Z');
  await machine.call('schedule.pause', { until: '2027-03-03T10:00:00Z' });
  expect(await nextStart(id)).toBe('2027-03-04T09:00:00.000Z');
  await machine.call('tasks.skipNext', { id });
  expect(await nextStart(id)).toBe('2027-03-05T09:00:00.000Z');
  await machine.call('schedule.pause', {});
  expect((await machine.call('tasks.get', { id })).next).toBeNull();
  expect((await machine.call('overview', {})).upcoming).toEqual([]);
  await machine.call('schedule.resume', {});
  expect(await nextStart(id)).toBe('2027-03-02T09:00:00.000Z');
});

test('Skip takes the run that waits, once, and can be taken back', async () => {
  const { id } = await machine.add('daily 02:00', FINISH_BY);
  await machine.wait(HOUR);
  const { next } = await machine.call('tasks.get', { id });
  await machine.call('tasks.skipNext', { id, dueAt: next!.dueAt });
  const after = await machine.call('tasks.skipNext', { id, dueAt: next!.dueAt });
  expect(machine.outcomes()).toEqual(['skipped skipped-by-user']);
  expect(after.next!.dueAt).toBe('2027-03-02T02:00:00.000Z');

  expect((await machine.call('tasks.undoSkip', { id })).next).toEqual(next);
  await machine.wait(22 * HOUR);
  expect(machine.outcomes()).toEqual(['done']);
});

test('Skip refuses when the run that was meant has gone', async () => {
  const { id, next } = await machine.add('daily 02:00');
  await machine.wait(HOUR);
  await expect(machine.call('tasks.skipNext', { id, dueAt: next!.dueAt })).rejects.toThrow(
    'no longer the next',
  );
});

test('a one-time task that a skip ended comes back, through a restart too', async () => {
  const { id } = await machine.add('in 2h', REMINDER);
  expect(await machine.call('tasks.skipNext', { id })).toMatchObject({ status: 'ended' });
  await machine.quit();
  await machine.boot();
  expect(await machine.call('tasks.undoSkip', { id })).toMatchObject({ status: 'active' });
  await machine.wait(3 * HOUR);
  expect(machine.outcomes()).toEqual(['done']);
  expect((await machine.call('runs.usage', {})).days).toMatchObject([{ runs: 1, notRun: 0 }]);
  await expect(machine.call('tasks.undoSkip', { id })).rejects.toThrow('no skipped run');
});

test.each(['for its time', 'for DSH'])(
  'a one-time task that is moved while its run waits %s runs once',
  async (what) => {
    const { id } = await machine.add('in 10m', what === 'for DSH' ? {} : FINISH_BY);
    machine.stopHost();
    await machine.wait(HOUR);
    await machine.call('tasks.update', { id, rule: when('in 5h'), timing: { mode: 'on-time' } });
    machine.startHost();
    await machine.wait(DAY);
    expect(machine.outcomes()).toEqual(['skipped rescheduled', 'done']);
  },
);

test.each([
  ['daily 02:00', 'daily 11:00'],
  ['every 20h', 'every 1h'],
  ['every 20h', 'daily 05:00'],
])('a count of 4 holds when "%s" becomes "%s"', async (before, after) => {
  const { id } = await machine.add('', {
    ...REMINDER,
    name: 'Four',
    rule: { ...when(before), count: 4 },
  });
  await machine.wait(30 * HOUR);
  const { rule } = await machine.call('tasks.update', { id, rule: { ...when(after), count: 4 } });
  // As the editor sends it, and as a task file does each time that it is applied.
  for (const again of [rule, { ...when(after), count: 4 }])
    expect((await machine.call('tasks.update', { id, rule: again })).revision).toBe(2);
  await machine.wait(5 * DAY);
  expect(machine.outcomes()).toEqual(['done', 'done', 'done', 'done']);
});

test('the timeline keeps a task behind many newer records, and leaves out a far-off skip', async () => {
  await machine.add('in 1m', { ...REMINDER, name: 'Early' });
  await machine.add('every 1m', { ...REMINDER, name: 'Often' });
  await machine.call('tasks.skipNext', { id: (await machine.add('in 30d')).id });
  await machine.wait(210 * MINUTE);
  const { rows } = await machine.call('timeline', {});
  expect(rows.map(({ name, moreBefore }) => [name, moreBefore])).toEqual([
    ['Often', true],
    ['Early', false],
  ]);
});

test('a crowd is claimed in slices, and a pause in its midst loses none', async () => {
  const content = contentOf(await machine.add('daily 02:00', REMINDER));
  machine.engine.tasks.put(Array.from({ length: 349 }, () => newTask(content, {}, Date.now())));
  await machine.wait(SECOND);
  machine.jump(30 * MINUTE);
  machine.engine.tick();
  expect(machine.runs().length).toBeLessThan(350);
  await machine.call('schedule.pause', {});
  await machine.call('schedule.resume', {});
  await machine.wait(SECOND);
  expect(machine.outcomes()).toEqual(Array(350).fill('done'));
});
