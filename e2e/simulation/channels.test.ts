// What takes minutes or hours: a DSH that stays down, and a channel that keeps failing.
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { SERVICES } from '../../electron/engine/features/channels/services';
import type { Part, SendFailure } from '../../electron/engine/features/channels/services/service';
import { verbatim } from '../../shared/text';
import { DAY, HOUR, MINUTE } from '../../shared/time';
import { Machine } from './machine';

let machine: Machine;
let sent: Part[];
let failure: SendFailure | null;
let id: string;
const CHANNEL = { name: 'Phone', kind: 'json', url: 'http://127.0.0.1:0/a' } as const;

beforeEach(async () => {
  machine = new Machine('2027-03-01T08:00:00Z');
  [sent, failure] = [[], null];
  vi.spyOn(SERVICES, 'json').mockResolvedValue({
    limits: [],
    divide: (message) => [{ ...message, tree: { type: 'root', children: [] } }],
    send: async (part) => failure ?? (sent.push(part), null),
  });
  await machine.wait(100);
  await machine.call('settings.update', { language: 'en' });
  ({ id } = await machine.call('channels.save', { ...CHANNEL, allTasks: true }));
});
afterEach(() => machine.dispose());

const run = async (name: string) =>
  machine.call('tasks.run', { id: (await machine.add('every 1000h', { name })).id });
const alarms = () => sent.filter(({ event }) => event === 'run.waiting');
const notices = () => machine.engine.notices.all().filter(({ kind }) => kind === 'send-failed');

it('tells once of each outage of DSH that keeps runs waiting for five minutes', async () => {
  machine.stopHost();
  await machine.wait(HOUR);
  await run('Digest');
  await run('Triage');
  await machine.wait(3 * MINUTE);
  expect(alarms()).toEqual([]);
  await machine.wait(4 * MINUTE);
  expect(alarms()).toMatchObject([{ title: 'DSH cannot be reached' }]);
  expect(alarms()[0]!.sections[0]!.text).toBe('Waiting for it: Digest, Triage.');

  await machine.quit();
  await machine.wait(20 * MINUTE);
  expect(alarms()).toHaveLength(1);

  machine.startHost();
  await machine.wait(30 * MINUTE);
  machine.stopHost();
  await run('Again');
  await machine.wait(7 * MINUTE);
  expect(alarms()).toHaveLength(2);
});

it('shows a failing channel within minutes, and still delivers once it is mended', async () => {
  failure = { problem: verbatim('Down.'), final: false, retryAfterMs: 0 };
  const task = await machine.add('every 1000h', { target: { kind: 'notification' } });
  await machine.call('tasks.run', { id: task.id });
  await machine.wait(MINUTE / 2);
  expect(await machine.call('channels.list', {})).toMatchObject([{ pending: 1, failure: {} }]);
  expect(notices()).toEqual([]);
  await machine.wait(2 * MINUTE);
  expect(notices()).toMatchObject([{ body: { en: 'Down.' } }]);

  await machine.wait(DAY);
  await machine.quit();
  await machine.boot();
  expect(machine.runs()[0]!.sends).toMatchObject([{ state: 'failed', attempts: 12 }]);
  failure = null;
  await machine.call('channels.save', { ...CHANNEL, id, url: `${CHANNEL.url}b` });
  await machine.wait(100);
  expect(machine.runs()[0]!.sends).toMatchObject([{ state: 'sent' }]);
  expect([sent.length, notices()]).toEqual([1, []]);
});
