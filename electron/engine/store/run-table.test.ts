import { DatabaseSync } from 'node:sqlite';
import { beforeEach, expect, test } from 'vitest';
import { toIso } from '../../../shared/time';
import { Database } from './database';
import { LEDGER_MIGRATIONS } from './ledger-schema';
import { BLANK_RUN } from './run-rows';
import { RunTable } from './run-table';

const T = Date.parse('2027-03-01T09:00:00Z');
let runs: RunTable;
beforeEach(() => {
  const connection = new DatabaseSync(':memory:');
  for (const migration of LEDGER_MIGRATIONS) connection.exec(migration);
  runs = new RunTable(new Database(connection), import.meta.dirname, () => {});
});

function insert(id: string, due: number, taskId = id) {
  const times = { dueAt: toIso(due), claimedAt: toIso(due) };
  const task = { taskId, taskName: id, taskRevision: 1 };
  return runs.insert(
    { ...BLANK_RUN, id, ...task, trigger: 'schedule', state: 'done', ...times },
    due,
  );
}
const ids = (filter = {}) => runs.page({ limit: 10_000, ...filter }).items.map(({ id }) => id);

test.each([1, 19, 20, 21])('runs due together all get a row, with one %i ms later', (gap) => {
  insert('later', T + gap);
  expect(['a', 'b', 'c'].map((id) => insert(id, T))).toEqual([true, true, true]);
  expect(ids()).toEqual(['later', 'c', 'b', 'a']);
  expect(ids({ dueTo: toIso(T) })).toEqual(['c', 'b', 'a']);
});

test('more runs than a millisecond holds spill over, around those that are there', () => {
  for (const gap of [1, 2, 20]) insert(`later ${gap}`, T + gap);
  for (let n = 0; n < 2500; n++) insert(`run ${n}`, T);
  expect(new Set(ids()).size).toBe(2503);
});

test('only the same id, or the same occurrence of the same task, is a duplicate', () => {
  insert('a', T, 'task');
  expect([insert('a', T + 5, 'other'), insert('b', T, 'task')]).toEqual([false, false]);
  expect([insert('c', T + 5, 'task'), insert('d', T, 'other')]).toEqual([true, true]);
});
