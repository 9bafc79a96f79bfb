/** What the user asks for twice happens once. */
import { afterEach, beforeEach, expect, test } from 'vitest';
import type { TaskDraft } from '../../shared/commands/tasks';
import { DAY, HOUR, MINUTE, SECOND } from '../../shared/time';
import { Machine } from './machine';

const RETRIES = { retries: 1, retryDelaySeconds: 3600 };

let machine: Machine;
beforeEach(async () => {
  machine = await Machine.steady('2027-03-01T01:30:00Z');
});
afterEach(() => machine.dispose());

const told = () => machine.runs().map(({ trigger, state }) => `${trigger} ${state}`);
const twice = (name: 'runs.retry' | 'runs.continue', id: string) =>
  machine.settle(Promise.all([1, 2].map(() => machine.engine.call(name, { id }))));

async function timedOut(more: Partial<TaskDraft> = {}) {
  const task = await machine.add('manual', { timeoutSeconds: 60, ...more });
  machine.dsh.turnMs = () => HOUR;
  const { id } = await machine.call('tasks.run', { id: task.id });
  await machine.wait(2 * MINUTE);
  machine.dsh.turnMs = () => SECOND;
  return id;
}

test.each(['retry', 'continue'] as const)('a %s asked for again is the same run', async (kind) => {
  const id = await timedOut();
  const [first, second] = await twice(`runs.${kind}`, id);
  expect(second!.id).toBe(first!.id);
  await machine.wait(MINUTE);
  expect((await machine.call(`runs.${kind}`, { id })).id).toBe(first!.id);
  expect(told()).toEqual(['manual timed-out', `${kind} done`]);
});

test('a retry that went wrong can be followed by another', async () => {
  const id = await timedOut();
  await machine.call('runs.cancel', { id: (await machine.call('runs.retry', { id })).id });
  expect(await machine.call('runs.retry', { id })).toMatchObject({ attempt: 3 });
});

test('Retry brings forward the automatic one that waits', async () => {
  await twice('runs.retry', await timedOut(RETRIES));
  await machine.wait(MINUTE);
  expect(told()).toEqual(['manual timed-out', 'retry done']);
  await machine.wait(2 * HOUR);
  expect(told()).toHaveLength(2);
});

test('Continue takes the place of the automatic retry that waits', async () => {
  await twice('runs.continue', await timedOut(RETRIES));
  await machine.wait(2 * HOUR);
  expect(told().sort()).toEqual(['continue done', 'manual timed-out', 'retry cancelled']);
});

test('Run now brings forward the run that waits for its price', async () => {
  const { id } = await machine.add('in 1m', { timing: { mode: 'off-peak' } });
  await machine.wait(5 * MINUTE);
  await machine.call('tasks.run', { id });
  await machine.wait(MINUTE);
  expect(told()).toEqual(['schedule done']);
});

test('a second snooze moves the first, and a later one is its own', async () => {
  await machine.add('in 1m', { target: { kind: 'notification' } });
  await machine.wait(2 * MINUTE);
  const { id } = machine.runs()[0]!;
  await machine.call('runs.snooze', { id, seconds: 600 });
  const { waitingUntil } = await machine.call('runs.snooze', { id, seconds: 3600 });
  await machine.quit();
  await machine.wait(DAY);
  expect(told()).toEqual(['schedule done', 'snooze done']);
  expect(machine.runs()[1]!.deliveredAt!.slice(0, 16)).toBe(waitingUntil!.slice(0, 16));
  await machine.call('runs.snooze', { id, seconds: 60 });
  expect(told().at(-1)).toBe('snooze waiting');
});
