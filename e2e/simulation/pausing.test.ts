import { afterEach, describe, expect, test, vi } from 'vitest';
import { DAY, HOUR, MINUTE, SECOND } from '../../shared/time';
import { Machine } from './machine';

let machine: Machine;
afterEach(() => machine.dispose());

const bootAt = async (instant: string) => void (machine = await Machine.reliable(instant));
const told = (taskId?: string) => machine.told(taskId);

describe('pausing, skipping and editing', () => {
  test('resuming one task or all catches nothing up', async () => {
    await bootAt('2027-03-01T08:00:30Z');
    const { id } = await machine.add('*/10 * * * *');
    const once = await machine.add('in 45m');
    await machine.call('tasks.pause', { id });
    await machine.wait(25 * MINUTE);
    await machine.call('tasks.resume', { id });
    await machine.wait(10 * MINUTE);
    await machine.call('schedule.pause', {});
    await machine.wait(20 * MINUTE);
    await machine.call('schedule.resume', {});
    await machine.wait(10 * MINUTE);
    expect(told(id)).toEqual(['03-01T08:30 done  1', '03-01T09:00 done  1']);
    expect(told(once.id)).toEqual(['03-01T08:45 skipped paused 1']);
  });

  test('a timed pause ends by itself, even while the app is off', async () => {
    await bootAt('2027-03-01T08:00:30Z');
    const { id } = await machine.add('0 * * * *');
    expect(await machine.call('tasks.pause', { id, until: '2027-03-01T10:30:00Z' })).toMatchObject({
      status: 'paused',
      nextDueAt: '2027-03-01T11:00:00.000Z',
    });
    await machine.call('schedule.pause', { until: '2027-03-01T11:30:00Z' });
    await machine.quit();
    machine.jump(4.5 * HOUR);
    await machine.wait(10 * SECOND);
    expect(told()).toEqual(['03-01T12:00 done app-not-running 1']);
  });

  test('skip next leaves a record, and the one after runs', async () => {
    await bootAt('2027-03-01T08:00:30Z');
    const { id } = await machine.add('*/10 * * * *');
    await machine.call('tasks.skipNext', { id, requestId: 'once' });
    await machine.call('tasks.skipNext', { id, requestId: 'once' });
    await machine.wait(21 * MINUTE);
    expect(told()).toEqual(['03-01T08:10 skipped skipped-by-user 1', '03-01T08:20 done  1']);
  });

  test('only a changed interval restarts', async () => {
    await bootAt('2027-03-01T08:00:00Z');
    const { id, nextDueAt } = await machine.add('every 1h');
    await machine.wait(10 * MINUTE);
    const same = await machine.call('tasks.update', {
      id,
      name: 'New',
      rule: { kind: 'text', text: 'EVERY 60m', zone: 'UTC' },
    });
    expect(same).toMatchObject({ nextDueAt, revision: 2 });
    const changed = await machine.call('tasks.update', {
      id,
      rule: { kind: 'text', text: 'every 2h', zone: 'UTC' },
    });
    expect(changed.nextDueAt).toMatch(/^2027-03-01T10:10/);
  });

  test('an overlap is skipped with a record, or one is queued', async () => {
    await bootAt('2027-03-01T08:00:30Z');
    machine.dsh.turnMs = () => 150 * SECOND;
    const skip = await machine.add('* * * * *');
    const queue = await machine.add('* * * * *', { overlap: 'queue' });
    await machine.waitUntil('2027-03-01T08:03:45Z');
    expect(machine.runs(skip.id).map(({ state }) => state)).toEqual(['done', 'skipped', 'skipped']);
    expect(machine.runs(queue.id).map(({ state }) => state)).toEqual([
      'done',
      'running',
      'skipped',
    ]);
  });

  test('a run that ended while Belfry was down does not cost the next occurrence', async () => {
    await bootAt('2027-03-01T08:59:59Z');
    machine.dsh.turnMs = () => 5 * SECOND;
    await machine.add('daily 09:00');
    await machine.wait(2 * SECOND);
    machine.kill();
    await vi.advanceTimersByTimeAsync(MINUTE);
    machine.jump(DAY);
    await machine.wait(MINUTE);
    expect(machine.runs().map(({ state }) => state)).toEqual(['done', 'done']);
  });

  test('retries back off, and a task that keeps failing pauses until it is resumed', async () => {
    await bootAt('2027-03-01T08:59:00Z');
    machine.dsh.failureRate = 1;
    await machine.call('settings.update', { failuresBeforePause: 2 });
    const { id } = await machine.add('*/30 * * * *', { retries: 2 });
    await machine.wait(2 * HOUR);
    expect(machine.runs().map((run) => `${run.dueAt.slice(11, 16)} ${run.attempt}`)).toEqual([
      '09:00 1',
      '09:01 2',
      '09:03 3',
      '09:30 1',
      '09:31 2',
      '09:33 3',
    ]);
    expect(await machine.call('tasks.get', { id })).toMatchObject({
      status: 'paused',
      pausedByFailures: true,
    });
    expect(machine.engine.notices.all()).toMatchObject([{ kind: 'task-paused', taskId: id }]);

    expect(await machine.call('tasks.resume', { id })).toMatchObject({
      status: 'active',
      nextDueAt: '2027-03-01T11:00:00.000Z',
    });
    expect(machine.engine.notices.all()).toEqual([]);
  });

  test('old records are pruned down to the number kept, and the page says so', async () => {
    await bootAt('2027-03-01T08:00:30Z');
    await machine.call('settings.update', { historyRuns: 3 });
    const { id } = await machine.add('* * * * *', { target: { kind: 'notification' } });
    await machine.wait(10 * MINUTE);
    await machine.call('tasks.pause', { id });
    machine.jump(91 * DAY);
    await machine.wait(MINUTE);
    const page = await machine.call('runs.browse', { taskId: id });
    expect(page.items.map(({ dueAt }) => dueAt.slice(11, 16))).toEqual(['08:10', '08:09', '08:08']);
    expect(page.prunedBefore).toMatch(/^2027-03-02/);
  });
});
