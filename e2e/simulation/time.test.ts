import { afterEach, describe, expect, test, vi } from 'vitest';
import { DAY, HOUR, MINUTE, SECOND } from '../../shared/time';
import { Machine } from './machine';

let machine: Machine;
afterEach(() => machine.dispose());

async function bootAt(instant: string) {
  machine = new Machine(instant);
  machine.dsh.failureRate = 0;
  await machine.boot();
  await machine.wait(100);
}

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

describe('clocks', () => {
  test('far-off tasks cause no busy loop and no writes', async () => {
    await bootAt('2027-03-01T08:00:00Z');
    for (const when of ['in 30d', 'in 400d', 'in 1m']) await machine.add(when);
    await machine.wait(5 * MINUTE);
    expect(told()).toEqual(['03-01T08:01 done  1']);
    const ticks = vi.spyOn(machine.engine.scheduler, 'tick');
    const writes = machine.moments;
    await machine.wait(HOUR);
    expect(ticks.mock.calls.length).toBeLessThanOrEqual(121);
    expect(machine.moments).toBe(writes);
  });

  test('a clock set back repeats nothing', async () => {
    await bootAt('2027-03-01T08:58:30Z');
    await machine.add('* * * * *');
    await machine.wait(3 * MINUTE);
    machine.jump(-3 * MINUTE);
    await machine.wait(4 * MINUTE);
    expect(told().map((line) => line.slice(6, 16))).toEqual([
      '08:59 done',
      '09:00 done',
      '09:01 done',
      '09:02 done',
    ]);
  });

  test('a clock that was a year fast does not silence a task once it is put right', async () => {
    await bootAt('2027-03-01T08:00:00Z');
    const { id } = await machine.add('daily 09:00');
    machine.jump(365 * DAY);
    await machine.wait(MINUTE);
    machine.jump(-365 * DAY);
    await machine.wait(HOUR);
    expect(told(id)[0]).toBe('03-01T09:00 done  1');
  });

  test('a clock set back a year and put right fires nothing early, and misses no day that ran', async () => {
    await bootAt('2027-03-01T08:00:00Z');
    const { id } = await machine.add('daily 09:00');
    await machine.wait(2 * DAY);
    machine.setClock(-365 * DAY);
    await machine.wait(DAY + 2 * HOUR);
    expect(machine.engine.notices.all()).toMatchObject([{ id: 'clock-behind' }]);
    machine.setClock(364 * DAY);
    await machine.wait(15 * MINUTE);
    expect(told(id)).toEqual([
      '03-01T09:00 done  1',
      '03-02T09:00 done  1',
      '03-03T09:00 done asleep 1',
    ]);
    expect(machine.engine.notices.all()).toEqual([]);
  });

  test('a clock that is put right does not count again what was missed before', async () => {
    await bootAt('2027-03-01T08:00:00Z');
    const { id } = await machine.add('daily 09:00', { catchUp: 'skip' });
    machine.jump(10 * DAY);
    await machine.wait(2 * HOUR);
    const before = ['03-10T09:00 missed asleep 10', '03-11T09:00 done  1'];
    expect(told(id)).toEqual(before);
    for (const days of [-5, -2, 9]) {
      machine.setClock(days * DAY);
      await machine.wait(MINUTE);
    }
    expect(told(id)).toEqual([...before, '03-13T09:00 missed asleep 2']);
  });

  test('a task made under a clock that was fast says so, and runs once it is resumed', async () => {
    await bootAt('2028-03-01T08:00:00Z');
    const { id } = await machine.add('daily 09:00');
    machine.setClock(-366 * DAY);
    await machine.wait(15 * MINUTE);
    expect(machine.engine.notices.all()).toMatchObject([{ id: 'clock-behind' }]);
    await machine.call('tasks.pause', { id });
    await machine.call('tasks.resume', { id });
    await machine.wait(HOUR);
    expect([told(id), machine.engine.notices.all()]).toEqual([['03-01T09:00 done  1'], []]);
  });

  test('an off-peak run waits, says why, and holds to that when it is caught up or queued', async () => {
    await bootAt('2026-10-12T00:50:00Z');
    await machine.call('settings.update', { maxConcurrentRuns: 1 });
    machine.dsh.turnMs = () => 15 * MINUTE;
    await machine.add('daily 08:55', { name: 'First' }, 'Asia/Shanghai');
    const queued = await machine.add(
      'daily 08:56',
      { timing: { mode: 'off-peak' } },
      'Asia/Shanghai',
    );
    await machine.wait(30 * MINUTE);
    expect(machine.runs(queued.id)).toMatchObject([
      { state: 'waiting', reason: 'off-peak', waitingUntil: '2026-10-12T04:00:00.000Z' },
    ]);
    await machine.waitUntil('2026-10-12T04:20:00Z');
    expect(machine.runs(queued.id)).toMatchObject([
      { state: 'done', lateReason: 'off-peak', offPeak: true },
    ]);
    expect(machine.runs(queued.id)[0]!.sentAt).toMatch(/^2026-10-12T04:00:00/);
  });

  test('finish-by learns how long the task takes', async () => {
    await bootAt('2027-03-01T05:59:00Z');
    machine.dsh.turnMs = () => 2 * MINUTE;
    await machine.add('daily 06:00', { timing: { mode: 'finish-by', time: '06:50' } }, 'UTC');
    await machine.call('settings.update', {
      calendar: { peak: { zone: 'UTC', weekdays: [], windows: [] }, years: {} },
    });
    await machine.wait(HOUR);
    machine.jump(23 * HOUR);
    await machine.wait(HOUR);
    const [first, second] = machine
      .runs()
      .map(({ sentAt, finishedAt }) => [sentAt!.slice(11, 16), finishedAt!.slice(11, 16)]);
    expect(second![0]! > first![0]!).toBe(true);
    expect(second![1]! <= '06:50').toBe(true);
  });

  test('finish-by that sleeps through its start takes the cheapest one that is left', async () => {
    await bootAt('2026-10-11T21:59:00Z');
    const timing = { mode: 'finish-by', time: '12:25' } as const;
    await machine.add('daily 06:00', { timing }, 'Asia/Shanghai');
    await machine.wait(2 * MINUTE);
    expect(machine.runs()).toMatchObject([{ waitingUntil: '2026-10-12T00:30:00.000Z' }]);
    machine.jump(3.5 * HOUR);
    await machine.wait(3 * HOUR);
    expect(machine.runs()[0]!.sentAt).toMatch(/^2026-10-12T03:55/);
  });

  test('@reboot fires once for each boot, and not for each start', async () => {
    await bootAt('2027-03-01T08:00:00Z');
    await machine.add('@reboot');
    const restart = async () => {
      await machine.quit();
      machine.jump(HOUR);
      await machine.wait(10 * SECOND);
      return machine.runs().length;
    };
    expect(await restart()).toBe(0);
    machine.bootedAt = Date.now() + MINUTE;
    expect([await restart(), await restart()]).toEqual([1, 1]);
    for (const step of [DAY, -3 * DAY, 5 * DAY]) {
      machine.setClock(step);
      expect(await restart()).toBe(1);
    }
  });
});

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
