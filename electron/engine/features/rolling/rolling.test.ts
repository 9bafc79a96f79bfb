import { expect, it } from 'vitest';
import { DAY } from '../../../../shared/time';
import { isWornOut } from './rolling';

it('wears a conversation out at the first limit that it reaches', () => {
  const limits = { runs: 6, days: 7, tokens: 1000 };
  const almost = { runs: 5, ageMs: 7 * DAY - 1, tokens: 999 };
  expect(isWornOut(almost, limits)).toBe(false);
  for (const reached of [{ runs: 6 }, { ageMs: 7 * DAY }, { tokens: 1000 }]) {
    expect(isWornOut({ ...almost, ...reached }, limits)).toBe(true);
    expect(isWornOut({ ...almost, ...reached }, {})).toBe(false);
  }
});
