import * as z from 'zod';
import type { Span } from '../calendar/spans';
import { tokenUsageSchema } from '../schemas';
import { addTokens, NO_TOKENS, totalTokens, type TokenUsage } from '../token-usage';
import { fullName, priceOf, type ModelName, type Prices, type Rates } from './prices';

/** What one model was used for. Its name is empty if DSH did not log it. */
export const modelUseSchema = z.object({
  provider: z.string(),
  model: z.string(),
  tokens: tokenUsageSchema,
  /** The part of `tokens` that was spent off-peak. */
  offPeakTokens: tokenUsageSchema,
});
export type ModelUse = z.output<typeof modelUseSchema>;

export const chargeSchema = z.object({
  amount: z.number().nullable().describe('Null if none of the tokens has a price.'),
  saved: z.number().describe('How much more it would have cost in peak hours.'),
  unpricedTokens: z.number().describe('The tokens that `amount` leaves out for want of a price.'),
});
export type Charge = z.output<typeof chargeSchema>;

export const modelCostSchema = modelUseSchema.extend(chargeSchema.shape);
export type ModelCost = z.output<typeof modelCostSchema>;

export const runCostSchema = chargeSchema.extend({
  currency: z.string(),
  models: z.array(modelCostSchema),
});
export type RunCost = z.output<typeof runCostSchema>;

/** One request that a model answered. */
export interface ModelCall extends ModelName {
  at: number;
  tokens: TokenUsage;
}

export const useOfCall = ({ at, ...call }: ModelCall, peaks: Span[]): ModelUse => ({
  ...call,
  offPeakTokens: peaks.some(({ from, to }) => from <= at && at < to) ? NO_TOKENS : call.tokens,
});

/** Rounded far below a cent, so that a sum does not end in 0000004. */
export const tidyAmount = (amount: number): number => Math.round(amount * 1e10) / 1e10;

/** `priced` says how many of all the tokens the amounts cover. */
export function chargeOf(
  all: number,
  part: { priced: number; amount: number; saved: number },
): Charge {
  return {
    amount: part.priced === 0 && all > 0 ? null : tidyAmount(part.amount),
    saved: tidyAmount(part.saved),
    unpricedTokens: all - part.priced,
  };
}

const atPeak = ({ input, cached, output }: TokenUsage, rates: Rates): number =>
  (input * rates.input + cached * rates.cached + output * rates.output) / 1_000_000;

function priced(use: ModelUse, prices: Prices): ModelCost {
  const price = priceOf(use, prices);
  const all = totalTokens(use.tokens);
  if (!price) return { ...use, amount: null, saved: 0, unpricedTokens: all };
  const saved = atPeak(use.offPeakTokens, price) * (1 - price.offPeakFactor);
  return {
    ...use,
    ...chargeOf(all, { priced: all, amount: atPeak(use.tokens, price) - saved, saved }),
  };
}

/** Null if no tokens were used. */
export function costOf(uses: ModelUse[], prices: Prices): RunCost | null {
  const byModel = new Map<string, ModelUse>();
  for (const { provider, model, tokens, offPeakTokens } of uses) {
    if (totalTokens(tokens) === 0) continue;
    const before = byModel.get(fullName({ provider, model }));
    byModel.set(fullName({ provider, model }), {
      provider,
      model,
      tokens: addTokens(before?.tokens ?? NO_TOKENS, tokens),
      offPeakTokens: addTokens(before?.offPeakTokens ?? NO_TOKENS, offPeakTokens),
    });
  }
  if (byModel.size === 0) return null;
  const models = [...byModel.values()].map((use) => priced(use, prices));
  const sum = (part: (cost: ModelCost) => number): number =>
    models.reduce((total, cost) => total + part(cost), 0);
  const all = sum(({ tokens }) => totalTokens(tokens));
  const charge = chargeOf(all, {
    priced: all - sum(({ unpricedTokens }) => unpricedTokens),
    amount: sum(({ amount }) => amount ?? 0),
    saved: sum(({ saved }) => saved),
  });
  return { currency: prices.currency, ...charge, models };
}
