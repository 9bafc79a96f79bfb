import { afterEach, beforeEach, expect, test } from 'vitest';
import { BLANK_STEP } from '../../shared/step';
import { MINUTE, SECOND } from '../../shared/time';
import { Machine } from './machine';
import { expectHonestRecords } from './promises';

let machine: Machine;
const setUp = async () => void (machine = await Machine.reliable('2027-03-01T08:59:00Z'));
beforeEach(setUp);
afterEach(() => machine.dispose());

test.each(['cancel', 'timeout'])('on a full disk a %s still stops the agent', async (how) => {
  const { id } = await machine.longRun({ timeoutSeconds: 60 });
  machine.fullAt = machine.moments;
  if (how === 'cancel') await machine.call('runs.cancel', { id }).catch(() => undefined);
  await machine.wait(how === 'cancel' ? SECOND : 2 * MINUTE);
  expect(machine.dsh.conversations()).toMatchObject([
    { prompts: [{ end: { kind: 'cancelled' } }] },
  ]);
  machine.fullAt = Infinity;
  await machine.wait(MINUTE);
  expect(machine.outcomes()).toEqual([
    how === 'cancel' ? 'cancelled cancelled-by-user' : 'timed-out timeout',
  ]);
});

test.each(['goes on', 'has ended'])('steps outlast a full disk if the run %s', async (how) => {
  const { id, conversationId } = await machine.longRun();
  const say = async (seq: number, text: string) => {
    const step = { ...BLANK_STEP, at: new Date().toISOString(), kind: 'text', text } as const;
    const steps = [{ sessionId: conversationId, seq, time: Date.now(), step }];
    machine.dsh.changeTurn(conversationId, { steps });
    await machine.wait(SECOND);
  };
  await say(1, 'One');
  machine.fullAt = machine.moments;
  await say(2, 'Two');
  await say(3, 'Three');
  if (how === 'has ended') machine.dsh.changeTurn(conversationId, { end: { kind: 'completed' } });
  await machine.wait(SECOND);
  machine.fullAt = Infinity;
  await machine.wait(2 * MINUTE);
  const { items } = await machine.call('runs.steps', { id });
  expect(items.map(({ text }) => text)).toEqual(['One', 'Two', 'Three']);
});

test('a disk that fills at any write is reported, and the run is done once when there is room', async () => {
  for (let moment = 1; ; moment++) {
    await machine.add('daily 09:00');
    machine.fullAt = machine.moments + moment;
    await machine.wait(3 * MINUTE);
    const filled = machine.outcomes()[0] !== 'done';
    if (filled) expect(machine.engine.notices.all()).toMatchObject([{ kind: 'storage' }]);
    expect(machine.dsh.conversations().length).toBeLessThan(2);
    machine.fullAt = Infinity;
    await machine.wait(MINUTE);

    expect([machine.outcomes(), machine.dsh.modelSaw.length]).toEqual([['done'], 1]);
    expect(machine.engine.notices.all()).toEqual([]);
    expectHonestRecords(machine);
    if (!filled) return expect(moment).toBeGreaterThan(8);
    await machine.dispose();
    await setUp();
  }
});
