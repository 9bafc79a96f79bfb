import { expect, test } from 'vitest';
import type { RunSummary } from '../../../shared/run';
import { follows } from './chain';

const done = { taskId: 'leader', trigger: 'schedule', state: 'done' } as RunSummary;

test.each<[Partial<RunSummary>, string[]]>([
  [{}, ['done', 'any']],
  [{ trigger: 'manual' }, ['done', 'any']],
  [{ state: 'failed' }, ['any']],
  [{ state: 'timed-out' }, ['any']],
  [{ state: 'skipped' }, []],
  [{ state: 'missed' }, []],
  [{ state: 'cancelled' }, []],
  [{ trigger: 'test' }, []],
  [{ trigger: 'snooze' }, []],
  [{ taskId: 'another' }, []],
])('a run with %j is followed on %j', (fields, expected) => {
  const started = (['done', 'any'] as const).filter((on) =>
    follows({ rule: { kind: 'after-task', taskId: 'leader', on } }, { ...done, ...fields }),
  );
  expect(started).toEqual(expected);
});
