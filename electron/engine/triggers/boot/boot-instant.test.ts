import { expect, test } from 'vitest';
import { HOUR } from '../../../../shared/time';
import { readBootId } from './boot-id';
import { sightBoot } from './boot-instant';

const last = { bootedAt: 100 * HOUR, bootId: 'a', uptimeMs: HOUR, seenAt: 101 * HOUR };

test('this system names its boot, and the same each time', () => {
  expect(readBootId()).toMatch(/\w/);
  expect(readBootId()).toBe(readBootId());
});

test.each([
  ['time passes', 'a', 2, 102, 100],
  ['the clock is stepped forward', 'a', 2, 110, 100],
  ['the clock is stepped back', 'a', 2, 50, 100],
  ['it reboots, and is seen sooner after', 'b', 0.5, 110, 109.5],
  ['it reboots, and is seen later after', 'b', 2, 110, 108],
  ['it reboots with a clock that is behind', 'b', 2, 50, 48],
  ['time passes, on a system that names no boot', null, 2, 102.01, 100],
  ['it reboots, on a system that names no boot', null, 2, 110, 108],
])('the boot when %s', (_, bootId, uptime, seenAt, bootedAt) => {
  const seen = { bootId, uptimeMs: uptime * HOUR, seenAt: seenAt * HOUR };
  expect(sightBoot(last, seen).bootedAt).toBe(bootedAt * HOUR);
});
