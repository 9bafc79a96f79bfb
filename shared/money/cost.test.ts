import { expect, test } from 'vitest';
import { DEFAULT_CALENDAR } from '../calendar/calendar-data';
import { peakSpans } from '../calendar/peak';
import { resolveSchedule } from '../calendar/resolve-schedule';
import { DAY, MINUTE } from '../time';
import { NO_TOKENS } from '../token-usage';
import { costOf, useOfCall } from './cost';
import { costOfStarts, startsInMonth } from './estimate';
import { chargeText, formatMoney } from './format';
import { priceOf, pricesSchema } from './prices';
import { addUsage, NO_USAGE, usageByWeek } from './usage';

const yuan = pricesSchema.parse({ currency: '￥' });
const tokens = { input: 1_000_000, cached: 5_000_000, output: 500_000 };
const flash = { provider: 'deepseek-official', model: 'deepseek-flash', tokens };
const pro = { ...flash, model: 'deepseek-v4-pro' };
const foreign = { provider: 'acme', model: 'large', tokens };
const atPeak = (use: typeof flash) => ({ ...use, offPeakTokens: NO_TOKENS });

test('each call is priced by its own model, and by its side of the off-peak boundary', () => {
  const noon = Date.parse('2027-03-01T12:00+08:00');
  const peaks = peakSpans(noon - DAY, noon + DAY, DEFAULT_CALENDAR);
  const calls = [
    { ...flash, at: noon - 1 },
    { ...flash, at: noon },
    { ...pro, at: noon },
  ];
  expect(
    costOf(
      calls.map((call) => useOfCall(call, peaks)),
      yuan,
    ),
  ).toMatchObject({
    currency: 'CNY',
    amount: 21.3,
    saved: 15.1,
    models: [
      { model: 'deepseek-flash', amount: 9.3, saved: 3.1, offPeakTokens: tokens },
      { model: 'deepseek-v4-pro', amount: 12, saved: 12 },
    ],
  });
});

test('what has no price is not free, and a price of 0 is', () => {
  const read = (uses: (typeof flash)[], prices = yuan) =>
    chargeText(costOf(uses.map(atPeak), prices)!, 'CNY').en;
  const models = [{ model: '*', input: 0, cached: 0, output: 0, offPeakFactor: 1 }];
  expect(read([foreign])).toBe('No price');
  expect(read([foreign, flash])).toBe('≥ ¥6.20');
  expect(read([flash], { ...yuan, currency: 'EUR' })).toBe('No price');
  expect(read([foreign], { ...yuan, models })).toBe('¥0.00');
  const unpriced = { ...NO_USAGE, tokens, cost: null, unpricedTokens: 6_500_000 };
  expect(addUsage(NO_USAGE, unpriced).cost).toBeNull();
});

test.each([
  ['acme', 'Large', 101],
  ['other', 'large', 102],
  ['deepseek-official', 'deepseek-v4-flash', 103],
  ['deepseek-account', 'deepseek-v4-pro', 9],
  ['reseller', 'deepseek-v4-pro', 100],
])('%s/%s has the input price %d', (provider, model, input) => {
  const names = ['*', 'acme/large', 'large', 'deepseek-flash'];
  const models = names.map((name, at) => ({ model: name, input: 100 + at, cached: 0, output: 0 }));
  expect(priceOf({ provider, model }, pricesSchema.parse({ ...yuan, models }))?.input).toBe(input);
});

test.each([
  [1234.5, 'CNY', '¥1,234.50'],
  [0.00042, 'USD', '$0.00042'],
  [0.05, 'USD', '$0.05'],
  [0.0999, 'USD', '$0.10'],
  [3, 'EUR', '3.00 EUR'],
  [0, '€', '€0.00'],
])('%d in %s reads %s', (amount, currency, expected) => {
  expect(formatMoney(amount, currency)).toBe(expected);
});

// The 30 days from this Monday hold 22 weekdays and no holiday.
test.each([
  ['daily 10:00', { mode: 'on-time' }, { peak: 22, offPeak: 8 }],
  ['daily 12:00', { mode: 'on-time' }, { peak: 0, offPeak: 30 }],
  ['0 * * * *', { mode: 'on-time' }, { peak: 154, offPeak: 566 }],
  ['daily 10:00', { mode: 'off-peak' }, { peak: 0, offPeak: 30 }],
  ['daily 10:00', { mode: 'finish-by', time: '17:00' }, { peak: 0, offPeak: 30 }],
] as const)('a month of %s, %j', (text, timing, expected) => {
  const [now, zone] = [Date.parse('2027-03-01T00:00+08:00'), 'Asia/Shanghai'];
  const rule = resolveSchedule(
    { kind: 'text', text },
    { now, deviceZone: zone, calendar: DEFAULT_CALENDAR },
  );
  expect(
    startsInMonth(rule, timing, { now, zone, expectedMs: 30 * MINUTE }, DEFAULT_CALENDAR),
  ).toEqual(expected);
});

test('an estimate prices the average run at the hours of the starts', () => {
  const cost = costOfStarts([[flash], [pro]], { peak: 2, offPeak: 4 }, yuan);
  expect(cost).toMatchObject({ amount: 60.4, saved: 30.2 });
});

test('weeks run from Monday to Sunday, across the new year', () => {
  const days = ['2026-12-27', '2026-12-28', '2027-01-03', '2027-01-04'].map((day) => ({
    ...NO_USAGE,
    day,
    runs: 1,
  }));
  expect(usageByWeek(days).map(({ week, runs }) => [week, runs])).toEqual([
    ['2026-12-21', 1],
    ['2026-12-28', 2],
    ['2027-01-04', 1],
  ]);
});
