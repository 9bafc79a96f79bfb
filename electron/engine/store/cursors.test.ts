import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { DEFAULT_OPTIONS, type Task } from '../../../shared/task';
import { HOUR, MINUTE, toIso } from '../../../shared/time';
import { Cursors, isOnHold } from './cursors';
import { openStores, type Stores } from './stores';

const T = Date.parse('2127-01-01T00:00Z');
const task: Task = {
  ...DEFAULT_OPTIONS,
  id: 'a',
  revision: 1,
  name: 'Hourly',
  prompt: 'Stretch.',
  rule: { kind: 'hourly', minute: 0, zone: 'UTC' },
  target: { kind: 'notification' },
  origin: { kind: 'user' },
  proposed: false,
  pausedUntil: null,
  activeSince: toIso(T),
  createdAt: toIso(T),
  updatedAt: toIso(T),
};

let home: string;
let stores: Stores;
let cursors: Cursors;
beforeEach(() => {
  home = mkdtempSync(join(tmpdir(), 'belfry-cursors-'));
  stores = openStores(home);
  cursors = new Cursors(stores);
  cursors.update(task, T, {});
});
afterEach(() => {
  stores.close();
  rmSync(home, { recursive: true });
});

const LATER = T + 5 * HOUR;
const edited = (change: Partial<Task>): Task => ({ ...task, revision: 2, ...change });

test('an occurrence stays due until the cursor is moved past it, whatever else is edited', () => {
  expect(cursors.of(edited({ name: 'Other' }), LATER).nextDueAt).toBe(T + HOUR);
  cursors.advance(task, LATER, LATER);
  expect(new Cursors(stores).of(task, LATER).nextDueAt).toBe(LATER + HOUR);
});

test('resuming catches nothing up, and forgives the failures', () => {
  cursors.update(task, T, { failures: 3, pausedByFailures: true });
  expect(isOnHold(task, cursors.of(task, LATER), LATER)).toBe(true);
  expect(cursors.of(edited({ activeSince: toIso(LATER) }), LATER)).toMatchObject({
    nextDueAt: LATER + HOUR,
    failures: 0,
    pausedByFailures: false,
  });
});

test('a rule edited by hand counts from the edit, and the old one is owed its record', () => {
  const rule = { kind: 'hourly', minute: 30, zone: 'UTC' } as const;
  const byHand = edited({ rule, updatedAt: toIso(LATER) });
  cursors.advance(task, T + 4 * HOUR, T + 4 * HOUR);
  expect(cursors.of(byHand, LATER + HOUR).nextDueAt).toBe(LATER + 30 * MINUTE);
  expect(cursors.replacedRule(byHand)).toEqual({ rule: task.rule, nextDueAt: LATER });
});

test('a clock set back leaves a mark of how far the task had got', () => {
  cursors.advance(task, LATER, LATER);
  expect(cursors.of(task, T + HOUR)).toMatchObject({
    nextDueAt: T + 2 * HOUR,
    rewoundFrom: [LATER],
  });
});

test('an event has no due time, and is not on hold for that', () => {
  const atBoot = edited({ rule: { kind: 'reboot' }, activeSince: toIso(LATER) });
  const cursor = cursors.of(atBoot, LATER);
  expect([cursor.nextDueAt, isOnHold(atBoot, cursor, LATER)]).toEqual([null, false]);
});

test('a move is undone with the transaction that made it', () => {
  const failing = () => {
    cursors.advance(task, LATER, LATER);
    throw new Error('The claim failed');
  };
  expect(() => stores.ledger.transaction(failing)).toThrow('The claim failed');
  expect(cursors.of(task, LATER).nextDueAt).toBe(T + HOUR);
});
