import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import * as z from 'zod';
import { DAY, HOUR, MINUTE, SECOND } from '../../../shared/time';
import { Database } from '../store/database';
import { openStores } from '../store/stores';
import { Alarm } from './alarm';
import type { Worker } from './job';
import { JobQueue } from './queue';

const LETTER = { name: 'letter', schema: z.string() };
class NotNow extends Error {}

let home: string;
let stores: ReturnType<typeof openStores>;
let alarm: Alarm;
let jobs: JobQueue;
let sent: string[];

function start() {
  stores = openStores(home);
  alarm = new Alarm();
  jobs = new JobQueue(stores, alarm, (error) => error instanceof NotNow);
  alarm.start(() => jobs.tick());
}
function stop() {
  alarm.close();
  jobs.close();
  stores.close();
}
const pass = (ms = 0) => vi.advanceTimersByTimeAsync(ms);
const add = (data: string, more = {}) => jobs.add(LETTER, { key: data, data, ...more });
const define = (work: Worker<string>['work'] = () => {}, isReady?: () => boolean) =>
  jobs.define(LETTER, { isReady, work: (...given) => (sent.push(given[0]), work(...given)) });

beforeEach(() => {
  vi.useFakeTimers();
  home = mkdtempSync(join(tmpdir(), 'belfry-jobs-'));
  sent = [];
  start();
});
afterEach(() => {
  stop();
  vi.restoreAllMocks();
  vi.useRealTimers();
  rmSync(home, { recursive: true });
});

test('a job waits quietly for its worker, across a restart, and is done once', async () => {
  add('b');
  await pass(HOUR);
  add('a');
  stop();
  start();
  define();
  await pass();
  expect([sent, stores.notices.all()]).toEqual([['b', 'a'], []]);
  stop();
  start();
  expect(jobs.get(LETTER, 'a')).toBeUndefined();
});

test("a job stands or falls with the caller's transaction", async () => {
  define();
  stores.ledger.transaction(() => add('kept'));
  const failing = () => {
    add('dropped');
    jobs.remove(LETTER, 'kept');
    throw new Error('No.');
  };
  expect(() => stores.ledger.transaction(failing)).toThrow('No.');
  expect(sent).toEqual([]);
  await pass(MINUTE);
  expect(sent).toEqual(['kept']);
});

test('a job is done when it is due, and again when its worker asks', async () => {
  define((_, { number }) => ({ retryAt: number < 3 ? Date.now() + 2 * SECOND : null }));
  add('a', { dueAt: Date.now() + 5 * SECOND });
  await pass(5 * SECOND - 1);
  expect(sent).toHaveLength(0);
  await pass(2 * SECOND + 1);
  expect(sent).toHaveLength(2);
  await pass(HOUR);
  expect(sent).toHaveLength(3);
});

test('a clock that is set back holds up no job', async () => {
  define();
  add('a', { dueAt: Date.now() + MINUTE });
  vi.setSystemTime(Date.now() - 365 * DAY);
  await pass(MINUTE);
  expect(sent).toEqual(['a']);
});

test('a job waits until it is ready, and a passing fault is no news', async () => {
  let isThere = false;
  const work = vi.fn().mockRejectedValueOnce(new NotNow());
  define(work, () => isThere);
  add('a');
  await jobs.finish(LETTER);
  await pass(HOUR);
  expect(sent).toEqual([]);
  isThere = true;
  await expect(jobs.finish(LETTER)).rejects.toThrow(NotNow);
  await pass(SECOND);
  expect([sent, jobs.get(LETTER, 'a'), stores.notices.all()]).toEqual([['a', 'a'], undefined, []]);
});

test('a lane takes turns, and a job that is added again meanwhile is done again', async () => {
  const gate = Promise.withResolvers<void>();
  define(() => gate.promise);
  add('a');
  add('b');
  add('c', { lane: 'other' });
  await pass(MINUTE);
  expect(sent).toEqual(['a', 'c']);
  add('a');
  jobs.remove(LETTER, 'b');
  gate.resolve();
  await pass();
  expect(sent).toEqual(['a', 'c', 'a']);
});

test('a job that throws is told of, tried ever more slowly, and holds up no other', async () => {
  define((data) => (data === 'bad' ? Promise.reject(new Error('Broken.')) : undefined));
  add('bad');
  add('good');
  await pass(15 * MINUTE);
  expect(sent).toEqual(['bad', 'good', 'bad', 'bad', 'bad']);
  expect(stores.notices.all()).toMatchObject([{ kind: 'system' }]);
});

test('on a full disk the work is not repeated, and its result is stored later', async () => {
  const record = vi.fn();
  define(() => ({ record }));
  add('a');
  const writes = vi.spyOn(Database.prototype, 'run').mockImplementation(() => {
    throw Object.assign(new Error('Full.'), { code: 'ENOSPC' });
  });
  await pass(DAY);
  expect(writes.mock.calls.length).toBeLessThan(40);
  writes.mockRestore();
  await pass(HOUR);
  expect([sent, record.mock.calls.length, jobs.get(LETTER, 'a')]).toEqual([['a'], 1, undefined]);
});

test('recurring work lets the launch go first, and writes nothing', async () => {
  const work = vi.fn();
  const writes = vi.spyOn(Database.prototype, 'run');
  const runNow = jobs.every('sweeping', 10 * MINUTE, work);
  jobs.tick();
  expect(work).toHaveBeenCalledTimes(0);
  await pass(HOUR);
  expect(work).toHaveBeenCalledTimes(6);
  runNow();
  expect([work.mock.calls.length, writes.mock.calls]).toEqual([7, []]);
});
