import { afterEach, describe, expect, test, vi } from 'vitest';
import { DAY, HOUR, MINUTE, SECOND } from '../../shared/time';
import { Machine } from './machine';

let machine: Machine;
afterEach(() => machine.dispose());

const bootAt = async (instant: string) => void (machine = await Machine.reliable(instant));
const told = (taskId?: string) => machine.told(taskId);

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
