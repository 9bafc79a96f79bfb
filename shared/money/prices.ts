import * as z from 'zod';
import { text } from '../text';
import { saying } from '../validate';
import { BILLED_AS, DEEPSEEK_PRICES, DEEPSEEK_PROVIDERS } from './deepseek-prices';

/** The name of the price for every model that has no other. */
export const ANY_MODEL = '*';

const CODES = new Map([
  ...['¥', '元', 'RMB', '人民币', 'CN¥'].map((sign) => [sign, 'CNY'] as const),
  ...['$', 'US$', '美元'].map((sign) => [sign, 'USD'] as const),
]);

/** One spelling for each currency, since costs are summed by it. */
export function currencyCode(typed: string): string {
  const tidied = typed.normalize('NFKC').trim().toUpperCase();
  return CODES.get(tidied) ?? tidied;
}

const rate = z.number().min(0).max(1e9);

/** For a million tokens, in peak hours. */
export const modelPriceSchema = z.strictObject({
  model: z.string().trim().min(1).max(300).describe('A model, `provider/model`, or `*`.'),
  input: rate,
  cached: rate,
  output: rate,
  offPeakFactor: z.number().min(0).max(1).default(1),
});
export type ModelPrice = z.output<typeof modelPriceSchema>;
export type Rates = Pick<ModelPrice, 'input' | 'cached' | 'output'>;

export const pricesSchema = z.strictObject({
  currency: z.string().overwrite(currencyCode).min(1).max(8),
  /** The user's own, over the built-in ones. */
  models: z
    .array(modelPriceSchema)
    .max(200)
    .refine(
      (models) => new Set(models.map(({ model }) => model.toLowerCase())).size === models.length,
      saying(text('A model can have only one price.', '每个模型只能有一个价格。')),
    )
    .default([]),
});
export type Prices = z.output<typeof pricesSchema>;

/** An amount in the currency of the prices. Null: no limit. */
export const costLimitSchema = z.number().positive().max(1e12).nullable();

/** Their names, in the settings and in a task. */
export const COST_LIMITS = ['costPerRun', 'costPerDay', 'costPerMonth'] as const;

export interface ModelName {
  provider: string;
  model: string;
}

export const fullName = ({ provider, model }: ModelName): string =>
  provider ? `${provider}/${model}` : model;

export const builtInPrices = (currency: string): ModelPrice[] =>
  DEEPSEEK_PRICES.get(currency) ?? [];

export const priceNamed = (list: ModelPrice[], name: string): ModelPrice | undefined =>
  list.find(({ model }) => model.toLowerCase() === name.toLowerCase());

/** The most exact price that fits, the user's before the built-in one. */
export function priceOf(name: ModelName, { currency, models }: Prices): ModelPrice | undefined {
  const own = priceNamed(models, fullName(name)) ?? priceNamed(models, name.model);
  const billedAs = BILLED_AS.get(name.model) ?? name.model;
  const deepSeeks = DEEPSEEK_PROVIDERS.includes(name.provider)
    ? priceNamed([...models, ...builtInPrices(currency)], billedAs)
    : undefined;
  return own ?? deepSeeks ?? priceNamed(models, ANY_MODEL);
}

export const samePrice = (a: ModelPrice, b: ModelPrice): boolean =>
  (['input', 'cached', 'output', 'offPeakFactor'] as const).every((key) => a[key] === b[key]);

/** Every price in force: the built-in ones as the user has edited them, then the user's others. */
export function pricesInForce({ currency, models }: Prices): ModelPrice[] {
  const builtIn = builtInPrices(currency);
  return [
    ...builtIn.map((price) => priceNamed(models, price.model) ?? price),
    ...models.filter(({ model }) => !priceNamed(builtIn, model)),
  ];
}
