// From https://api-docs.deepseek.com/quick_start/pricing and its Chinese page.
import type { ModelPrice, Rates } from './prices';

/** The list is known to have held on this day. */
export const DEEPSEEK_PRICES_AS_OF = '2026-12-14';

/** DSH's routes to DeepSeek itself. Others who serve the same models have prices of their own. */
export const DEEPSEEK_PROVIDERS = ['deepseek-official', 'deepseek-account'];

/** Retired names, which DeepSeek serves and bills as another model. */
export const BILLED_AS = new Map([
  ['deepseek-v4-flash', 'deepseek-flash'],
  ['deepseek-v4-flash-vision-exp', 'deepseek-flash'],
]);

const list = (flash: Rates, pro: Rates): ModelPrice[] => [
  { model: 'deepseek-flash', ...flash, offPeakFactor: 0.5 },
  { model: 'deepseek-v4-pro', ...pro, offPeakFactor: 0.5 },
];

/** By currency. DeepSeek publishes both lists, and neither is a conversion of the other. */
export const DEEPSEEK_PRICES = new Map([
  ['CNY', list({ input: 2, cached: 0.04, output: 8 }, { input: 9, cached: 0.3, output: 27 })],
  [
    'USD',
    list({ input: 0.3, cached: 0.006, output: 1.2 }, { input: 1.32, cached: 0.044, output: 3.96 }),
  ],
]);
