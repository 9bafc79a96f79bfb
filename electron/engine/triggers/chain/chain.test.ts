import { expect, test } from 'vitest';
import { sampleRun } from '../../../../e2e/rig/desktop-samples';
import { endOf } from './chain';

test.each([
  [{}, 'Built.', 'done'],
  [{ trigger: 'manual' }, 'Built.', 'done'],
  [{ state: 'failed' }, null, 'failed'],
  [{ state: 'timed-out' }, 'NOTHING_TO_REPORT', 'failed'],
  [{}, 'No changes.\nNOTHING_TO_REPORT', null],
  [{ attention: 'tools-denied' }, 'NOTHING_TO_REPORT', null],
  [{ review: { files: 1 } }, 'NOTHING_TO_REPORT', 'done'],
  [{ state: 'skipped' }, null, null],
  [{ state: 'missed' }, null, null],
  [{ state: 'cancelled' }, null, null],
  [{ trigger: 'test' }, 'Built.', null],
  [{ trigger: 'snooze' }, 'Built.', null],
  [{ trigger: 'reply' }, 'Built.', null],
])('a run with %j that answers %j counts as %j', (fields, answer, expected) => {
  expect(endOf({ run: sampleRun(fields), task: {}, answer })).toBe(expected);
});

test('a watch counts as done only once the thing has happened', () => {
  const ends = [{}, { notes: ['ended-task'] }, { state: 'failed' }].map((fields) =>
    endOf({ run: sampleRun(fields), task: { untilDone: true }, answer: 'A beta is out.' }),
  );
  expect(ends).toEqual([null, 'done', 'failed']);
});
