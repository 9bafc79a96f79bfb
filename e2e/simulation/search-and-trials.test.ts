/** What search finds, and what a test run is given. */
import { afterEach, beforeEach, expect, test } from 'vitest';
import { HOUR, MINUTE, SECOND } from '../../shared/time';
import { Machine } from './machine';

let machine: Machine;
beforeEach(async () => {
  machine = await Machine.steady('2027-03-01T01:30:00Z');
});
afterEach(() => machine.dispose());

const found = async (search: string) =>
  (await machine.call('runs.browse', { search })).items.map(({ state }) => state);

test('search finds the instruction, the words of the list, and runs that have not ended', async () => {
  const { id } = await machine.add('manual', {
    name: 'Nightly',
    prompt: 'Water the 仙人掌.',
    timeoutSeconds: 60,
  });
  machine.dsh.turnMs = () => HOUR;
  for (const wait of [2 * MINUTE, SECOND]) {
    await machine.call('tasks.run', { id });
    await machine.wait(wait);
  }
  for (const search of ['night', 'water', '仙人掌'])
    expect(await found(search)).toEqual(['running', 'timed-out']);
  expect(await found('timed out')).toEqual(['timed-out']);
  expect(await found('超时')).toEqual(['timed-out']);
  expect(await found('running water')).toEqual(['running']);
  expect(await found('cactus')).toEqual([]);
});

test("search in tasks finds the rule's sentence, in both languages", async () => {
  const { id } = await machine.add('weekly fri 17:00', { name: 'Build' });
  await machine.add('Report', { rule: { kind: 'after-task', taskId: id, on: 'done' } });
  const count = async (search: string) => (await machine.call('tasks.ids', { search })).length;
  expect(await machine.call('tasks.ids', { search: 'build Friday 17:00' })).toEqual([id]);
  expect(await machine.call('tasks.ids', { search: '每周五' })).toEqual([id]);
  expect([await count('monday'), await count('build')]).toEqual([0, 2]);
  await machine.call('tasks.update', { id, name: 'Compile' });
  expect(await count('compile')).toBe(2);
});

test("a test run has the task's memory and the step before, and leaves the task alone", async () => {
  const leader = await machine.add('manual', { name: 'Build' });
  const more = {
    rememberLastAnswer: true,
    rule: { kind: 'after-task', taskId: leader.id, on: 'done' },
  } as const;
  const { id: taskId, name, prompt, target } = await machine.add('Report', more);
  await machine.call('tasks.run', { id: leader.id });
  await machine.wait(MINUTE);
  const real = await machine.call('runs.get', { id: machine.runs(taskId)[0]!.id });

  const { id } = await machine.call('tasks.test', { name, prompt, target, ...more, taskId });
  await machine.wait(MINUTE);
  const trial = await machine.call('runs.get', { id });
  expect(real.input).toContain('Build');
  expect(trial).toMatchObject({ state: 'done', input: real.input });
  expect(trial.prompt).toContain(`previous run, which ended at ${real.finishedAt}`);
  expect(machine.runs(taskId)).toHaveLength(1);
});
