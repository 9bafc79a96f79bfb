/** What happens when the user, the host or the clock acts at an awkward moment of a run. */
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { DAY, HOUR, MINUTE, SECOND } from '../../shared/time';
import { Machine } from './machine';

const WRITES = { permission: 'workspace-write' } as const;
const approval = (id: string) => ({ kind: 'approval', id, tool: 'bash', detail: 'rm' }) as const;

let machine: Machine;
const setUp = async () => void (machine = await Machine.reliable('2027-03-01T08:59:00Z'));
beforeEach(setUp);
afterEach(() => machine.dispose());

const permissionUsed = (run = machine.runs()[0]!) =>
  machine.dsh.disk.get(run.conversationId!)!.permission;

/** Every run spends a minute between admission and sending, as with a slow check. */
function slowBriefing() {
  briefing.isSlow = true;
  onTestFinished(() => void (briefing.isSlow = false));
}
const briefing = vi.hoisted(() => ({ isSlow: false }));
vi.mock(import('../../electron/engine/features'), async (original) => {
  const { createFeatures } = await original();
  const slow = {
    appliesTo: () => briefing.isSlow,
    decidesTarget: true,
    brief: () => new Promise<object>((resolve) => setTimeout(() => resolve({}), MINUTE)),
  };
  return {
    createFeatures(parts) {
      const features = createFeatures(parts);
      return { ...features, extensions: [...features.extensions, slow] };
    },
  };
});

describe('until the model has the instruction', () => {
  test('an edit reaches a run that is being made ready', async () => {
    slowBriefing();
    const { id } = await machine.add('daily 09:00', WRITES);
    await machine.waitUntil('2027-03-01T09:00:30Z');
    await machine.call('tasks.update', { id, permission: 'read-only' });
    await machine.wait(5 * MINUTE);
    expect(machine.runs()).toMatchObject([{ state: 'done', taskRevision: 2 }]);
    expect(permissionUsed()).toBe('read-only');
  });

  test('a pause holds a run that is being made ready', async () => {
    slowBriefing();
    await machine.add('daily 09:00');
    await machine.waitUntil('2027-03-01T09:00:30Z');
    await machine.call('schedule.pause', {});
    await machine.wait(5 * MINUTE);
    expect([machine.outcomes(), machine.dsh.modelSaw]).toEqual([['waiting paused'], []]);
  });

  test('an edit frees a run that waits for a busy conversation', async () => {
    machine.dsh.turnMs = () => 5 * HOUR;
    machine.dsh.type('theirs');
    const { id } = await machine.add('daily 09:00', {
      target: { kind: 'existing', conversationId: 'theirs' },
    });
    await machine.wait(2 * MINUTE);
    expect(machine.outcomes()).toEqual(['waiting conversation-busy']);
    await machine.call('tasks.update', {
      id,
      target: { kind: 'new', workspace: machine.workspace },
    });
    await machine.wait(SECOND);
    expect(machine.outcomes()).toEqual(['running']);
  });

  test('a prompt that DSH lost is sent as the task now stands, and not during a pause', async () => {
    const { id } = await machine.add('daily 09:00', WRITES);
    machine.dsh.beforeCall = (name) => name === 'prompt' && machine.stopHost();
    await machine.wait(2 * MINUTE);
    machine.dsh.beforeCall = () => {};
    await machine.call('tasks.update', { id, prompt: 'Only look.', permission: 'read-only' });
    await machine.call('schedule.pause', {});
    machine.startHost();
    await machine.wait(MINUTE);
    expect(machine.outcomes()).toEqual(['waiting paused']);

    await machine.call('schedule.resume', {});
    await machine.wait(MINUTE);
    expect(machine.dsh.modelSaw).toEqual([expect.stringContaining('Only look.')]);
    expect(permissionUsed()).toBe('read-only');
  });

  test.each(['queue', 'sleep'])(
    'a prepared conversation is not trusted after a %s, in which the user took it over',
    async (delay) => {
      await machine.call('settings.update', { maxConcurrentRuns: 1 });
      machine.dsh.turnMs = () => 10 * MINUTE;
      const other = await machine.add('daily 20:00');
      const { id } = await machine.add('daily 09:00');
      await machine.waitUntil('2027-03-01T08:59:59Z');
      const prepared = machine.dsh.conversations()[0]!.id;
      if (delay === 'queue') await machine.call('tasks.run', { id: other.id });
      await machine.wait(100);
      machine.dsh.turnMs = () => 100;
      machine.dsh.type(prepared);
      await machine.wait(500);
      if (delay === 'sleep') machine.jump(HOUR);
      await machine.wait(15 * MINUTE);
      expect(machine.outcomes(id)).toEqual(['done']);
      expect(machine.runs(id)[0]!.conversationId).not.toBe(prepared);
      expect(machine.dsh.archived).not.toContain(prepared);
    },
  );
});

describe('deleting', () => {
  test('tasks deleted together send nothing more', async () => {
    await machine.call('settings.update', { maxConcurrentRuns: 1 });
    machine.dsh.turnMs = () => HOUR;
    const ids = [];
    for (let n = 0; n < 3; n++) ids.push((await machine.add('daily 20:00')).id);
    // Tasks are purged in the order of their ids, so the first frees its slot for the others.
    for (const id of ids.sort()) await machine.call('tasks.run', { id });
    await machine.wait(SECOND);
    const calls = vi.fn();
    machine.dsh.beforeCall = calls;
    await machine.call('tasks.bulk', { action: 'remove', ids });
    await machine.wait(MINUTE);
    expect(calls).not.toHaveBeenCalledWith('prompt');
    expect(machine.dsh.conversations()).toHaveLength(1);
    expect(machine.runs()).toEqual([]);
  });

  test('a deletion that a crash cut short sends nothing at the next start', async () => {
    machine.stopHost();
    const { id } = await machine.add('daily 09:00');
    await machine.wait(2 * MINUTE);
    machine.engine.history.intendPurge([id]);
    machine.engine.tasks.remove([id]);
    machine.kill();
    machine.startHost();
    await machine.wait(MINUTE);
    expect([machine.runs(), machine.dsh.modelSaw]).toEqual([[], []]);
  });
});

describe('retries', () => {
  const FAILS = { end: { kind: 'error', cause: 'model-error', message: 'No.' } } as const;

  test('none follows a cancel, even if the turn fails just then', async () => {
    const { id, conversationId } = await machine.longRun({ retries: 1 });
    machine.dsh.beforeCall = (name) =>
      name === 'cancelTurn' && machine.dsh.changeTurn(conversationId, FAILS);
    await machine.call('runs.cancel', { id });
    expect(machine.outcomes()).toEqual(['cancelled cancelled-by-user']);
  });

  test('a Continue that fails does not start the half-done instruction afresh', async () => {
    const { id, conversationId } = await machine.longRun({ ...WRITES, retries: 1 });
    machine.stopHost();
    machine.startHost();
    await machine.wait(SECOND);
    await machine.call('runs.continue', { id });
    await machine.wait(SECOND);
    machine.dsh.changeTurn(conversationId, FAILS);
    await machine.wait(5 * MINUTE);
    expect(machine.outcomes()).toEqual(['interrupted host-interrupted', 'failed model-error']);
  });

  test('one that is late gives the real cause', async () => {
    const { conversationId } = await machine.longRun({ retries: 1 });
    machine.dsh.changeTurn(conversationId, FAILS);
    await machine.wait(SECOND);
    machine.stopHost();
    await machine.wait(5 * MINUTE);
    expect(machine.runs()[1]).toMatchObject({ lateReason: 'host-unreachable' });
  });
});

describe('needs you', () => {
  test('each further request is announced', async () => {
    const { conversationId } = await machine.longRun();
    const announced: unknown[] = [];
    machine.engine.events.on('run', ({ requests }) => announced.push(requests[0]?.id));
    for (const id of ['one', 'two']) {
      machine.dsh.changeTurn(conversationId, { requests: [approval(id)] });
      await machine.wait(2 * MINUTE);
    }
    expect(announced).toEqual(['one', 'two']);
  });

  test('a request can be answered the moment that DSH is back', async () => {
    const { id, conversationId } = await machine.longRun();
    machine.dsh.changeTurn(conversationId, { requests: [approval('one')] });
    await machine.wait(SECOND);
    machine.disconnect();
    await machine.wait(SECOND);
    machine.startHost();
    await machine.call('runs.answer', { id, request: 'one', answer: { kind: 'approve' } });
    expect(machine.dsh.answered).toEqual(['one']);
  });

  test('a lost connection does not restart the wait', async () => {
    const { conversationId } = await machine.longRun();
    machine.dsh.changeTurn(conversationId, { requests: [approval('one')] });
    await machine.wait(20 * MINUTE);
    machine.disconnect();
    await machine.wait(SECOND);
    machine.startHost();
    await machine.wait(11 * MINUTE);
    expect(machine.dsh.answered).toEqual(['one']);
  });

  test('in a turn that the user has joined, the run ends and the request is left to them', async () => {
    const { conversationId } = await machine.longRun({ retries: 1 });
    machine.dsh.changeTurn(conversationId, { shared: true, requests: [approval('theirs')] });
    await machine.wait(31 * MINUTE);
    expect([machine.outcomes()[0], machine.dsh.answered]).toEqual(['timed-out timeout', []]);
    expect(machine.dsh.conversations()[0]!.prompts[0]!.end).toBeNull();
  });
});

test.each([
  ['a retry', { retries: 1 }],
  ['finish-by', { timing: { mode: 'finish-by', time: '08:00' } }],
] as const)(
  'a wait for %s, set by a clock that was a year fast, does not hold the task up',
  async (_, more) => {
    machine.dsh.failureRate = 1;
    await machine.add('daily 09:00', more);
    machine.jump(365 * DAY + HOUR);
    await machine.wait(40 * SECOND);
    const waiting = machine.runs().at(-1)!;
    expect(waiting.state).toBe('waiting');
    machine.dsh.failureRate = 0;
    machine.jump(-365 * DAY);
    await machine.wait(DAY);
    expect(await machine.call('runs.get', { id: waiting.id })).toMatchObject({ state: 'done' });
  },
);

test('a reminder at boot is not shown before anyone listens', async () => {
  await machine.add('@reboot', { target: { kind: 'notification' } });
  await machine.quit();
  machine.jump(HOUR);
  machine.bootedAt = Date.now() - MINUTE;
  const heard: string[] = [];
  machine.onBoot = ({ events }) => events.on('run', ({ state }) => heard.push(state));
  await machine.wait(SECOND);
  expect(heard).toContain('done');
});

test('a boot during a pause has a record, and is not caught up afterwards', async () => {
  await machine.add('@reboot');
  await machine.call('schedule.pause', {});
  await machine.quit();
  machine.jump(HOUR);
  machine.bootedAt = Date.now() - MINUTE;
  await machine.wait(SECOND);
  await machine.call('schedule.resume', {});
  await machine.quit();
  await machine.wait(MINUTE);
  expect(machine.outcomes()).toEqual(['skipped paused']);
});

test('an occurrence that falls due while the holidays are being saved is not lost', async () => {
  await machine.add('', {
    name: 'Workdays',
    rule: { kind: 'daily', time: '09:00', zone: 'UTC', days: 'weekdays' },
  });
  const { events, settings } = machine.engine;
  events.once('settings', () => machine.jump(MINUTE));
  await machine.call('settings.update', { calendar: { ...settings.current.calendar, years: {} } });
  await machine.wait(MINUTE);
  expect(machine.outcomes()).toEqual(['done']);
});

test('misses are recorded even where the last of them was skipped ahead', async () => {
  const { id } = await machine.add('0 * * * *');
  await machine.call('tasks.pause', { id, until: '2027-03-01T10:30:00Z' });
  await machine.call('tasks.skipNext', { id });
  await machine.call('tasks.resume', { id });
  machine.jump(3.5 * HOUR);
  await machine.wait(MINUTE);
  expect(machine.runs().filter(({ state }) => state === 'missed')).toMatchObject([
    { firstDueAt: '2027-03-01T09:00:00.000Z' },
  ]);
});

test('a pause holds a run that waits out an outage', async () => {
  machine.dsh.turnMs = () => MINUTE;
  const { id } = await machine.add('daily 09:00');
  await machine.waitUntil('2027-03-01T09:00:01Z');
  const end = { kind: 'error', cause: 'rate-limit', message: 'Slow down.' } as const;
  machine.dsh.changeTurn(machine.runs()[0]!.conversationId!, { end });
  await machine.call('tasks.pause', { id });
  await machine.wait(HOUR);
  expect([machine.outcomes(), machine.dsh.modelSaw.length]).toEqual([['waiting paused'], 1]);
  await machine.call('tasks.resume', { id });
  await machine.wait(2 * MINUTE);
  expect(machine.outcomes()).toEqual(['done']);
});
