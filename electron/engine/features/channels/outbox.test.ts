import { expect, it } from 'vitest';
import { text } from '../../../../shared/text';
import { HOUR } from '../../../../shared/time';
import { nextAttemptAt } from './outbox';

it('retries a send ever more slowly, for most of a day', () => {
  const failure = { problem: text('', ''), final: false, retryAfterMs: 0 };
  const waits = Array.from({ length: 11 }, (_, index) => nextAttemptAt(failure, index + 1, 0)!);
  expect(waits).toEqual(waits.toSorted((a, b) => a - b));
  expect(waits.reduce((sum, wait) => sum + wait)).toBeGreaterThan(22 * HOUR);
  expect(nextAttemptAt(failure, 12, 0)).toBeNull();
  expect(nextAttemptAt({ ...failure, final: true }, 1, 0)).toBeNull();
  expect(nextAttemptAt({ ...failure, retryAfterMs: 30_000 }, 1, 0)).toBe(30_000);
});
