import { afterEach, describe, expect, test } from 'vitest';
import { DAY, HOUR, MINUTE, SECOND } from '../../shared/time';
import { Machine } from './machine';

let machine: Machine;
afterEach(() => machine.dispose());

const bootAt = async (instant: string) => void (machine = await Machine.reliable(instant));
const told = (taskId?: string) => machine.told(taskId);

describe('missed runs and sleep', () => {
  test('three days off give one catch-up and one record of the rest, or under "skip" only the record', async () => {
    await bootAt('2027-03-01T10:00:00Z');
    const latest = await machine.add('daily 09:00');
    const skip = await machine.add('daily 09:00', { catchUp: 'skip' });
    const strict = await machine.add('daily 09:00', { graceSeconds: 3600 });
    await machine.quit();
    machine.jump(3 * DAY + HOUR);
    await machine.wait(10 * SECOND);
    expect(told(latest.id)).toEqual([
      '03-03T09:00 missed app-not-running 2',
      '03-04T09:00 done app-not-running 1',
    ]);
    expect(told(skip.id)).toEqual(['03-04T09:00 missed app-not-running 3']);
    expect(told(strict.id)).toEqual(told(skip.id));
  });

  test('a one-time task is delivered however late, and then has ended', async () => {
    await bootAt('2027-03-01T10:00:00Z');
    const { id } = await machine.add('in 1h');
    machine.jump(30 * DAY);
    await machine.wait(MINUTE);
    expect(told()).toEqual(['03-01T11:00 done asleep 1']);
    expect(await machine.call('tasks.get', { id })).toMatchObject({
      status: 'ended',
      nextDueAt: null,
    });
    await expect(machine.call('tasks.update', { id, name: 'Other' })).rejects.toThrow('read-only');
  });

  test('a short wake with DSH not answering leaves the occurrence pending, and it runs once', async () => {
    await bootAt('2027-03-01T08:00:00Z');
    const { id } = await machine.add('daily 09:00', { catchUp: 'latest' });
    machine.stopHost();
    machine.jump(2 * HOUR);
    machine.engine.scheduler.resumed();
    await machine.wait(2 * SECOND);
    machine.jump(5 * HOUR);
    await machine.wait(90 * SECOND);
    expect(told()).toEqual(['03-01T09:00 waiting host-unreachable 1']);
    expect(await machine.call('tasks.get', { id })).toMatchObject({
      lastDeliveredAt: null,
      health: { state: 'queued' },
    });

    machine.startHost();
    await machine.wait(10 * SECOND);
    expect(told()).toEqual(['03-01T09:00 done asleep 1']);
    expect(machine.dsh.modelSaw).toHaveLength(1);
    expect((await machine.call('tasks.get', { id })).lastDeliveredAt).toMatch(/^2027-03-01T15:01/);
  });

  test('37 tasks on three slots all run once, and queueing is never a miss', async () => {
    await bootAt('2027-03-01T08:00:00Z');
    machine.dsh.turnMs = () => 8 * MINUTE;
    await machine.call('settings.update', { maxConcurrentRuns: 3 });
    for (let n = 0; n < 37; n++)
      await machine.add('daily 08:05', { name: `Task ${n}`, catchUp: 'skip' });
    let most = 0;
    machine.engine.events.on('run', () => {
      most = Math.max(
        most,
        machine.runs().filter(({ state }) => state === 'running' || state === 'delivering').length,
      );
    });
    await machine.wait(2 * HOUR);
    expect(machine.runs().map(({ state }) => state)).toEqual(Array(37).fill('done'));
    expect(machine.runs().filter(({ lateReason }) => lateReason === 'queue')).toHaveLength(34);
    expect([machine.dsh.modelSaw.length, most]).toEqual([37, 3]);
  });

  test('sleep does not count towards the timeout, and awake time does', async () => {
    await bootAt('2027-03-01T08:59:00Z');
    machine.dsh.turnMs = () => 5 * HOUR;
    await machine.add('daily 09:00');
    await machine.wait(6 * MINUTE);
    machine.jump(2 * HOUR);
    await machine.wait(24 * MINUTE);
    expect(machine.runs()[0]!.state).toBe('running');
    await machine.wait(2 * MINUTE);
    expect(told()).toEqual(['03-01T09:00 timed-out timeout 1']);
    expect((await machine.call('timeline', {})).absences).toMatchObject([{ reason: 'asleep' }]);
  });
});
