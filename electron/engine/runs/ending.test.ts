import { expect, test } from 'vitest';
import type { RunSummary } from '../../../shared/run';
import type { Task } from '../../../shared/task';
import { MINUTE } from '../../../shared/time';
import { BLANK_RUN } from '../store/run-rows';
import { retryAt } from './ending';

const NOW = 1_000_000;
const failed = { ...BLANK_RUN, trigger: 'schedule', reason: 'model-error' } as RunSummary;
const retryOf = (fields: Partial<RunSummary>, retries = 3) =>
  retryAt({ ...failed, ...fields }, { retries, retryDelaySeconds: 60 } as Task, NOW);

test('the delay doubles, until the retries are used up', () => {
  const times = [1, 2, 3, 4].map((attempt) => retryOf({ attempt }));
  expect(times).toEqual([NOW + MINUTE, NOW + 2 * MINUTE, NOW + 4 * MINUTE, null]);
  expect(retryOf({}, 0)).toBeNull();
});

test.each<Partial<RunSummary>>([
  { reason: 'rate-limit' },
  { reason: 'model-outage' },
  { reason: 'host-refused' },
  { reason: 'conversation-held' },
  { reason: 'host-interrupted' },
  { reason: 'timeout' },
  { reason: 'check-failed' },
  { trigger: 'manual' },
  { trigger: 'retry' },
])('a run with %j is tried again', (fields) => expect(retryOf(fields)).toBe(NOW + MINUTE));

test.each<Partial<RunSummary>>([
  { reason: null },
  { reason: 'cancelled-by-user' },
  { reason: 'stopped-in-dsh' },
  { reason: 'bad-key' },
  { reason: 'agent-gave-up' },
  { reason: 'run-token-limit' },
  { reason: 'workspace-missing' },
  { reason: 'may-have-run' },
  { uncertainEffects: true },
  { trigger: 'test' },
  { trigger: 'continue' },
])('a run with %j is not', (fields) => expect(retryOf(fields)).toBeNull());
