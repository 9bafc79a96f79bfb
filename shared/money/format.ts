import { text, type Text } from '../text';
import type { Charge } from './cost';

const SIGNS = new Map([
  ['CNY', '¥'],
  ['USD', '$'],
]);

export const NO_PRICE = text('No price', '未定价');

/** English and Chinese write numbers alike. */
export function formatMoney(amount: number, currency: string): string {
  // One run often costs less than a cent, which must not read as nothing.
  const digits =
    amount > 0 && amount < 0.1
      ? { maximumSignificantDigits: 2, minimumSignificantDigits: 2 }
      : { minimumFractionDigits: 2, maximumFractionDigits: 2 };
  const number = amount.toLocaleString('en', digits).replace(/(\.\d{2,}?)0$/, '$1');
  const sign = SIGNS.get(currency) ?? currency;
  return /^\p{L}+$/u.test(sign) ? `${number} ${sign}` : `${sign}${number}`;
}

/** What has no price never reads as free, and what is priced in part reads as a least amount. */
export function chargeText(
  { amount, unpricedTokens }: Pick<Charge, 'amount' | 'unpricedTokens'>,
  currency: string,
): Text {
  if (amount === null) return NO_PRICE;
  const money = `${unpricedTokens > 0 ? '≥ ' : ''}${formatMoney(amount, currency)}`;
  return text(money, money);
}
