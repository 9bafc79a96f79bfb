import { afterEach, expect, test } from 'vitest';
import { MINUTE, SECOND } from '../../shared/time';
import { Machine } from './machine';

let machine: Machine;
afterEach(() => machine.dispose());

async function setUp(seed = 1) {
  machine = new Machine('2027-03-01T08:58:00Z', seed);
  machine.dsh.failureRate = 0;
  machine.dsh.finalAnswer = 'It is out.\nIT_HAS_HAPPENED';
  await machine.boot();
  await machine.wait(100);
}
const told = (taskId: string) =>
  machine.runs(taskId).map(({ state, reason, notes }) => [state, reason ?? notes].join(' '));
const statusOf = async (id: string) => (await machine.call('tasks.get', { id })).status;

test('a kill at any write ends the task once, with its waiting run and the step after it', async () => {
  for (let moment = 1; ; moment++) {
    await setUp(moment);
    machine.dsh.turnMs = () => 70 * SECOND;
    const { id } = await machine.add('* * * * *', { untilDone: true, overlap: 'queue' });
    const step = await machine.add(`after ${id}`, { target: { kind: 'notification' } });
    machine.crashAt = machine.moments + moment;
    await machine.wait(5 * MINUTE);

    // A third minute can come before the engine is back and has seen the answer.
    const records = told(id).filter((record) => record !== 'skipped overlap');
    expect(records).toEqual(['done ended-task', 'skipped task-ended']);
    expect([machine.dsh.modelSaw.length, machine.runs(step.id).length]).toEqual([1, 1]);
    expect(await statusOf(id)).toBe('ended');
    if (machine.crashes === 0) return expect(moment).toBeGreaterThan(10);
    await machine.dispose();
  }
});

test('a retry that waits is called off, and starting again catches nothing up', async () => {
  await setUp();
  const { id } = await machine.add('hourly', {
    untilDone: true,
    retries: 1,
    retryDelaySeconds: 600,
  });
  machine.dsh.failureRate = 1;
  await machine.wait(3 * MINUTE);
  machine.dsh.failureRate = 0;
  // With no input, this would be the retry itself, brought forward.
  await machine.call('tasks.run', { id, input: 'Look now.' });
  await machine.wait(180 * MINUTE);
  const ended = ['failed model-error', 'done ended-task', 'skipped task-ended'];
  expect(told(id)).toEqual(ended);

  await expect(machine.call('tasks.pause', { id })).rejects.toThrow(/Resume it/);
  await machine.call('tasks.bulk', { ids: [id], action: 'resume' });
  await machine.call('tasks.update', { id, rule: { kind: 'text', text: 'hourly :30' } });
  await machine.wait(60 * MINUTE);
  expect([told(id), await statusOf(id)]).toEqual([ended, 'ended']);

  expect(await machine.call('tasks.resume', { id })).toMatchObject({
    status: 'active',
    doneAt: null,
  });
  await machine.wait(120 * MINUTE);
  expect(told(id)).toEqual([...ended, 'done ended-task']);
});

test('of the runs that I ask for, those before the end are called off and those after it run', async () => {
  await setUp();
  machine.dsh.turnMs = () => 10 * SECOND;
  const { id } = await machine.add('manual', { untilDone: true, overlap: 'queue' });
  for (const wait of [0, MINUTE, MINUTE]) {
    await machine.call('tasks.run', { id });
    await machine.wait(wait);
  }
  expect(told(id)).toEqual(['done ended-task', 'skipped task-ended', 'done ']);
});

test.each([
  ['another instruction', { prompt: 'Watch for v3.' }, 'active'],
  ['no more of the option', { untilDone: false }, 'active'],
  ['another name', { name: 'Renamed' }, 'ended'],
])('a task that is given %s in mid-run', async (_what, change, status) => {
  await setUp();
  machine.dsh.turnMs = () => MINUTE;
  const { id } = await machine.add('daily 20:00', { untilDone: true });
  await machine.call('tasks.run', { id });
  await machine.wait(SECOND);
  await machine.call('tasks.update', { id, ...change });
  await machine.wait(2 * MINUTE);
  expect(await statusOf(id)).toBe(status);
});
