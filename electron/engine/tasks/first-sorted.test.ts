import fc from 'fast-check';
import { expect, test } from 'vitest';
import { firstSorted } from './first-sorted';

test('it gives what a whole sort would, with equal items in their order', () => {
  const ranks = fc.array(fc.nat(9), { maxLength: 100, size: 'max' });
  fc.assert(
    fc.property(ranks, fc.nat(30), (given, count) => {
      const items = given.map((rank, place) => ({ rank, place }));
      const byRank = (a: { rank: number }, b: { rank: number }) => a.rank - b.rank;
      expect(firstSorted(items, count, byRank)).toEqual(items.toSorted(byRank).slice(0, count));
    }),
  );
});
