import { expect, test } from 'vitest';
import type { Task } from '../../../../shared/task';
import { lookAhead } from './look-ahead';

function plan(dueAts: number[], slots: number, now: number) {
  const soon = dueAts.map((dueAt) => ({ task: {} as Task, dueAt }));
  const { prepare, againAt } = lookAhead(soon, slots, now);
  return [prepare.map(({ dueAt }) => dueAt), againAt];
}

test('with nothing to come there is no reason to wake', () => {
  expect(plan([], 4, 0)).toEqual([[], Infinity]);
});

test('it asks to be woken at the very instant when it would prepare', () => {
  expect(plan([10_000], 4, 7879)).toEqual([[], 7880]);
  expect(plan([10_000], 4, 7880)).toEqual([[10_000], Infinity]);
});

test('more conversations get a longer lead', () => {
  expect(plan([10_000, 10_000, 10_000], 4, 0)).toEqual([[], 7640]);
});

test('only the soonest are prepared, as many as may run at once', () => {
  expect(plan([300, 100, 200], 2, 0)).toEqual([[100, 200], Infinity]);
  expect(plan([30_000, 100], 2, 0)).toEqual([[100], 27_760]);
});
