import { expect, test } from 'vitest';
import { ACCOUNT_REASONS, OUTAGE_REASONS } from '../../../shared/run';
import { DAY, MINUTE, SECOND } from '../../../shared/time';
import type { WaitingOut } from './open-run';
import { nextWait } from './outages';

/** The waits of a run whose every try fails at once, for three days or until it gives up. */
function waitsThrough(reason: WaitingOut['reason']): number[] {
  const waits: number[] = [];
  let wait: WaitingOut | null = null;
  for (let now = 0; now < 3 * DAY; now = wait.until) {
    wait = nextWait(wait, { reason, provider: 'deepseek' }, now);
    if (!wait) break;
    waits.push(wait.until - now);
  }
  return waits;
}
const sum = (waits: number[]): number => waits.reduce((a, b) => a + b);

test.each([...OUTAGE_REASONS, ...ACCOUNT_REASONS])('the waits for %s grow to a cap', (reason) => {
  const waits = waitsThrough(reason);
  expect([waits[0], waits.at(-1)]).toEqual([5 * SECOND, 30 * MINUTE]);
  expect(waits).toEqual(waits.toSorted((a, b) => a - b));
});

test.each(OUTAGE_REASONS)('%s is given up at the first try after a day', (reason) => {
  const waits = waitsThrough(reason);
  expect(sum(waits)).toBeGreaterThanOrEqual(DAY);
  expect(sum(waits.slice(0, -1))).toBeLessThan(DAY);
});

test.each(ACCOUNT_REASONS)('%s is never given up', (reason) => {
  expect(sum(waitsThrough(reason))).toBeGreaterThanOrEqual(3 * DAY);
});

test('time spent asleep or on a bad key does not count toward giving up', () => {
  const fault = { reason: 'model-outage', provider: 'a' } as const;
  expect(nextWait(nextWait(null, fault, 0), fault, 2 * DAY)).toMatchObject({ tries: 2 });
  const held = { reason: 'bad-key', provider: 'a', tries: 500, until: 0 } as const;
  expect(nextWait(held, fault, 0)).toMatchObject({ tries: 1 });
});

test('a wait names the latest fault', () => {
  const first = nextWait(null, { reason: 'model-outage', provider: 'a' }, 0);
  const fault = { reason: 'no-balance', provider: 'b' } as const;
  expect(nextWait(first, fault, 2 * DAY)).toMatchObject(fault);
});
