import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { MINUTE } from '../../shared/time';
import { Machine } from './machine';

const DUE = '2027-03-01T09:00:00.000Z';
const JUST_BEFORE = '2027-03-01T08:59:59.990Z';

let machine: Machine;
beforeEach(async () => {
  machine = new Machine('2027-03-01T08:58:00Z');
  machine.dsh.failureRate = 0;
  await machine.boot();
  await machine.wait(100);
});
afterEach(() => machine.dispose());

const prompts = () => machine.dsh.conversations().flatMap((it) => it.prompts);

test('nothing is written between the due instant and the prompt, and nothing is sent early', async () => {
  await machine.add('daily 09:00');
  await machine.waitUntil(JUST_BEFORE);
  expect(prompts()).toEqual([]);
  const { moments } = machine;
  const atPrompt = vi.fn();
  machine.dsh.beforeCall = (name) => name === 'prompt' && atPrompt(machine.moments);

  await machine.wait(MINUTE);
  expect(atPrompt.mock.calls).toEqual([[moments]]);
  expect(machine.runs()).toMatchObject([
    { state: 'done', dueAt: DUE, claimedAt: DUE, sentAt: DUE, lateReason: null },
  ]);
  expect(machine.dsh.modelSaw).toEqual([expect.not.stringContaining('08:59')]);
});

test.each([
  ['Belfry is killed', () => machine.kill()],
  ['the connection is lost', () => machine.disconnect()],
  ['the clock is set back', () => machine.setClock(-10 * MINUTE)],
])('it runs once if %s during the head start', async (_, mishap) => {
  await machine.add('daily 09:00');
  await machine.waitUntil(JUST_BEFORE);
  mishap();
  await machine.wait(1000);
  machine.startHost();
  await machine.wait(20 * MINUTE);
  expect(machine.runs()).toMatchObject([{ state: 'done', dueAt: DUE }]);
  expect(machine.dsh.modelSaw).toHaveLength(1);
});

test.each([
  ['read-only', true],
  ['workspace-write', false],
])('a prepared conversation that the user sets to %s is used: %s', async (permission, isUsed) => {
  await machine.add('daily 09:00');
  await machine.waitUntil('2027-03-01T08:59:59.500Z');
  const prepared = machine.dsh.conversations()[0]!.id;
  machine.dsh.setPermission(prepared, permission);
  await machine.wait(MINUTE);
  expect(prompts()).toMatchObject([{ setup: { permission: 'read-only' } }]);
  expect(machine.runs()[0]!.conversationId === prepared).toBe(isUsed);
});

test('what cannot be prepared has no head start', async () => {
  await machine.add('daily 09:00', { target: { kind: 'notification' } });
  await machine.add('daily 09:00', {
    target: { kind: 'rolling', workspace: machine.workspace, renewAfter: { runs: 5 } },
  });
  await machine.waitUntil(JUST_BEFORE);
  expect(machine.runs()).toEqual([]);
  await machine.wait(MINUTE);
  expect(machine.runs()).toMatchObject([{ state: 'done' }, { state: 'done' }]);
});
