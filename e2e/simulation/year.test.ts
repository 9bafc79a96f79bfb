import { afterEach, expect, test } from 'vitest';
import { isOpen } from '../../shared/run';
import { PERMISSIONS, type Task } from '../../shared/task';
import { DAY, HOUR, MINUTE, SECOND } from '../../shared/time';
import { Machine } from './machine';
import { PINNED } from './paper-host';
import {
  expectAccountedFor,
  expectHonestRecords,
  expectHostAsFound,
  expectNothingTwice,
  expectSetUpAsAsked,
} from './promises';

let machine: Machine;
afterEach(() => machine.dispose());

/** Worked out here by arithmetic, so that the calendar does not mark its own work. */
function occurrencesOf({ rule }: Task, after: number, through: number) {
  const [period, phase] =
    rule.kind === 'interval'
      ? [rule.seconds * SECOND, Date.parse(rule.anchor)]
      : rule.kind === 'daily'
        ? [DAY, Date.parse(`1970-01-01T${rule.time}Z`)]
        : [Infinity, rule.kind === 'once' ? Date.parse(rule.at) : NaN];
  if (period === Infinity) return phase > after && phase <= through ? [phase] : [];
  const found = [];
  for (
    let at = phase + Math.max(1, Math.floor((after - phase) / period) + 1) * period;
    at <= through;
    at += period
  )
    found.push(at);
  return found;
}

test.each([['the engine'], ['both engine and host']])(
  'a crash of %s at every write loses nothing and repeats nothing',
  async (victims) => {
    for (let moment = 1; ; moment++) {
      machine = new Machine('2027-03-01T08:58:00Z', moment);
      await machine.boot();
      await machine.wait(100);
      const tasks = [
        await machine.add('daily 09:00', { model: PINNED }),
        await machine.add('2027-03-01T09:00:00Z'),
      ];
      machine.crashAt = machine.moments + moment;
      machine.onCrash = () => {
        if (victims === 'the engine') return;
        machine.stopHost();
        machine.startHost();
      };
      await machine.wait(4 * MINUTE);

      for (const { id } of tasks) {
        expect(
          machine.runs(id).map((run) => [run.dueAt, ['done', 'failed'].includes(run.state)]),
        ).toEqual([['2027-03-01T09:00:00.000Z', true]]);
      }
      expect(machine.dsh.modelSaw.filter((text) => text.includes('\nWork.'))).toHaveLength(2);
      expectNothingTwice(machine);
      expectHonestRecords(machine);
      expectHostAsFound(machine);
      expectSetUpAsAsked(machine);
      if (machine.crashes === 0) return expect(moment).toBeGreaterThan(20);
      await machine.dispose();
    }
  },
);

test(
  'a year of sleeps, clock jumps, edits, cancels, outages and crashes keeps the promises',
  { timeout: 240_000 },
  async () => {
    machine = new Machine('2027-01-04T00:00:00Z', Number(process.env.SEED ?? 2027));
    const { random } = machine;
    const upTo = (limit: number) => Math.ceil(random() * limit);
    const pick = <Item>(items: readonly Item[]) => items[upTo(items.length) - 1]!;
    await machine.boot();
    await machine.call('settings.update', { failuresBeforePause: 1000, maxConcurrentRuns: 2 });
    await machine.wait(100);
    machine.dsh.type('theirs');
    const repeating = [
      await machine.add('daily 09:00'),
      await machine.add('every 3h', { target: { kind: 'existing', conversationId: 'theirs' } }),
      await machine.add('every 2h', { model: PINNED }),
      await machine.add('every 20m', { overlap: 'queue' }),
      await machine.add('every 5h', { catchUp: 'skip' }),
      await machine.add('every 7h', { permission: 'workspace-write' }),
    ];
    // A command may die half-way like anything else. The stores then say whether it took effect.
    const attempt = (command: Promise<unknown>) => command.catch(() => undefined);

    let checkedThrough = Date.now();
    let occurrences = 0;
    async function checkpoint() {
      do {
        await machine.boot();
        machine.engine.tick();
      } while (machine.dead);
      for (const task of machine.engine.tasks.all()) {
        if (task.pausedUntil === 'resumed-by-hand') continue;
        const due = occurrencesOf(
          task,
          Math.max(checkedThrough, Date.parse(task.activeSince)),
          Date.now(),
        );
        expectAccountedFor(machine, task.id, due);
        occurrences += due.length;
      }
      checkedThrough = Date.now();
    }
    const untilJustAfterNextDue = async () => {
      const [next] = (await machine.engine.call('overview', {})).upcoming;
      await machine.wait(
        Math.min(HOUR, Date.parse(next?.dueAt ?? '') - Date.now() || 0) + upTo(60) - 10,
      );
    };

    const happenings = [
      () => machine.wait(upTo(40 * MINUTE)),
      () => machine.jump(upTo(30 * HOUR)),
      async () => {
        await machine.quit();
        machine.jump(upTo(3 * DAY));
      },
      async () => {
        machine.jump(-upTo(3 * HOUR));
        machine.engine.tick();
        await machine.boot();
        checkedThrough = Date.now();
      },
      async () => {
        await untilJustAfterNextDue();
        machine.stopHost();
        await machine.wait(upTo(10 * MINUTE));
        machine.startHost();
      },
      async () => {
        await untilJustAfterNextDue();
        machine.kill();
      },
      async () => {
        await untilJustAfterNextDue();
        machine.disconnect();
        await machine.wait(upTo(5 * SECOND));
        machine.startHost();
      },
      async () => {
        await untilJustAfterNextDue();
        if (machine.dsh.up) machine.dsh.type('theirs');
        await machine.wait(upTo(40));
        for (const { run } of machine.engine.openRuns.all())
          await attempt(machine.call('runs.cancel', { id: run.id }));
      },
      async () => {
        await untilJustAfterNextDue();
        // An engine that died now could not start again.
        machine.crashAt = Infinity;
        machine.fullAt = machine.moments + upTo(20);
        await machine.wait(upTo(MINUTE));
        machine.fullAt = Infinity;
      },
      async () => {
        await untilJustAfterNextDue();
        const permission = pick(PERMISSIONS);
        await attempt(
          machine.call('tasks.update', { id: pick(repeating.slice(2)).id, permission }),
        );
      },
      () =>
        attempt(
          machine.call('tasks.update', {
            id: pick(repeating.slice(1)).id,
            rule: { kind: 'interval', seconds: 600 * upTo(12) },
          }),
        ),
      () =>
        attempt(
          machine.call('tasks.pause', {
            id: pick(repeating).id,
            until: random() < 0.7 ? new Date(Date.now() + upTo(DAY)).toISOString() : undefined,
          }),
        ),
      () =>
        attempt(
          machine.call('tasks.bulk', { action: 'resume', ids: repeating.map(({ id }) => id) }),
        ),
      () => attempt(machine.add(`in ${upTo(600)}m`, { name: `Once ${machine.moments}` })),
    ];

    while (Date.now() < Date.parse('2028-01-04T00:00:00Z')) {
      if (machine.crashAt <= machine.moments || machine.crashAt === Infinity)
        machine.crashAt = machine.moments + upTo(200);
      await pick(happenings)();
      await checkpoint();
      await machine.wait(upTo(5 * SECOND));
      await checkpoint();
    }

    machine.crashAt = Infinity;
    await machine.call('schedule.pause', {});
    await machine.wait(MINUTE);
    expect(machine.runs().filter((run) => isOpen(run) && run.reason !== 'paused')).toEqual([]);
    expectNothingTwice(machine);
    expectHonestRecords(machine);
    expectHostAsFound(machine);
    expectSetUpAsAsked(machine);
    expect(machine.dsh.followers).toBe(0);
    expect(occurrences).toBeGreaterThan(5000);
    expect(machine.dsh.modelSaw.length).toBeGreaterThan(1000);
    expect(machine.crashes).toBeGreaterThan(200);
  },
);
