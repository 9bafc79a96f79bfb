import { expect, test } from 'vitest';
import { numberIn } from './typed-number';

test.each([
  ['0.5', 0.5],
  ['0,5', 0.5],
  ['０。５', 0.5],
  ['.5', 0.5],
  ['2.', 2],
  ['0,125', 0.125],
  [' 007 ', 7],
  ['-3', -3],
  ['$0.28', 0.28],
  ['￥2', 2],
  ['1,000,000', 1e6],
  ['1.000.000', 1e6],
  ['1\u202f000', 1000],
  ['1,234.5', 1234.5],
  ['1.234,5', 1234.5],
  ['500k', 500_000],
  ['1.1 K', 1100],
  ['1,5M', 1_500_000],
  ['1.125m', 1_125_000],
  ['50万', 500_000],
  ['2千万', 2e7],
])('%j is %d', (typed, number) => {
  expect([numberIn(typed), numberIn(typed, { whole: true })]).toEqual([number, number]);
});

test.each(['', ' ', '.', 'k', 'ten', '1.2.3', '1,00,0', '1 5', '5kk', '1e3', '0x10', '1,500k'])(
  '%j is no number',
  (typed) => expect([numberIn(typed), numberIn(typed, { whole: true })]).toEqual([NaN, NaN]),
);

test('one mark before three digits makes thousands only of a whole number', () => {
  expect(['1,500', '1.500'].map((typed) => numberIn(typed, { whole: true }))).toEqual([1500, 1500]);
  expect(['1,500', '1.500'].map((typed) => numberIn(typed))).toEqual([NaN, 1.5]);
});
