import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import * as z from 'zod';
import { startLocalEngine, type LocalEngine } from '../../../e2e/rig/local-engine';
import { verbatim } from '../../../shared/text';
import { HOUR } from '../../../shared/time';
import { followNotices } from './notice-alerts';
import { Notifier } from './notifier';
import { followRuns } from './run-alerts';

let local: LocalEngine;
let shown: string[];

beforeEach(async () => {
  local = await startLocalEngine();
  shown = [];
});
afterEach(() => local.stop());

function openDesktop(isQuiet = () => false) {
  const notifier = new Notifier(
    { show: ({ body }) => shown.push(body.en), withdraw() {} },
    (now) => (isQuiet() ? now + HOUR : null),
  );
  followRuns(local.engine, notifier);
  followNotices(local.engine, notifier);
  return notifier;
}
const owed = () => local.engine.ledger.shelf('jobs', z.unknown()).entries().length;
const allTold = () => vi.waitFor(() => expect(owed()).toBe(0), { timeout: 10_000 });

test('an outcome that was stored and never shown is shown at the next start, once', async () => {
  // This desktop dies before its notifier can do anything.
  vi.spyOn(openDesktop(), 'tell').mockImplementation(() => {});
  await local.run('Tea');
  expect([shown, owed()]).toEqual([[], 1]);

  await local.restart();
  openDesktop();
  await allTold();
  expect(shown).toEqual(['Tea']);

  await local.restart();
  openDesktop();
  await local.run('Supper');
  await allTold();
  expect(shown).toEqual(['Tea', 'Supper']);
});

test('what quiet hours hold outlasts a restart, and comes as one summary', async () => {
  openDesktop(() => true);
  for (const name of 'ABCDE') await local.run('Tea', { name });
  await local.restart();
  let quiet = true;
  const notifier = openDesktop(() => quiet);
  await sleep(100);
  expect([shown, owed()]).toEqual([[], 5]);

  quiet = false;
  notifier.release();
  await allTold();
  expect(shown).toEqual(['5 done — A, B, C, D, E']);
});

test('a notice that was never shown is shown at the next start, once, unless dismissed', async () => {
  const raise = (id: string) =>
    local.engine.notices.raise({ id, kind: 'system', title: verbatim(id), body: verbatim(id) });
  openDesktop(() => true);
  raise('Held');
  raise('Seen');
  local.engine.notices.dismiss('Seen');
  await local.restart();
  openDesktop();
  await vi.waitFor(() => expect(shown).toEqual(['Held']));

  await local.restart();
  openDesktop();
  raise('New');
  await vi.waitFor(() => expect(shown).toEqual(['Held', 'New']));
});

test('nothing is owed without a desktop, or for a task that never notifies', async () => {
  await local.run('Headless');
  openDesktop(() => true);
  await local.run('Mute', { notify: 'never' });
  expect(owed()).toBe(0);
  await local.run('Tea');
  expect(owed()).toBe(1);
});

test('the outcome of a task that was deleted meanwhile is dropped', async () => {
  openDesktop(() => true);
  const { taskId } = await local.run('Tea');
  await local.call('tasks.remove', { id: taskId });
  await local.restart();
  openDesktop();
  await allTold();
  expect(shown).toEqual([]);
});
