import { ANY_MODEL, type Prices } from '../../../shared/money/prices';
import type { Found } from './json-store';

/** Version 0.1.0 stored null, or one price for all models, which stays that of any without its own. */
export function withPricesByModel({ fields }: Found, none: () => Prices): Found['fields'] {
  const { prices } = fields;
  if (prices === null) return { ...fields, prices: none() };
  if (typeof prices !== 'object' || !('input' in prices)) return fields;
  const { currency, ...rates } = prices as Record<string, unknown>;
  const models = [{ model: ANY_MODEL, offPeakFactor: 0.5, ...rates }];
  return { ...fields, prices: { currency, models } };
}
