import { moneyWords } from '../../../shared/messages/money';
import { chargeText, formatMoney, NO_PRICE } from '../../../shared/money/format';
import type { RunSummary } from '../../../shared/run';
import { totalTokens } from '../../../shared/token-usage';
import { say } from '../language';

/** A run's cost on one line. Null if it used no tokens. */
export function costLine({ cost, tokens }: RunSummary): string | null {
  if (!cost) return totalTokens(tokens) > 0 ? say(NO_PRICE) : null;
  const { currency, saved, models } = cost;
  const each = models.map(
    (it) => `${it.model || say(moneyWords.unknownModel)} ${say(chargeText(it, currency))}`,
  );
  const whole = say(chargeText(cost, currency)) + (each.length > 1 ? ` (${each.join(', ')})` : '');
  return saved > 0 ? `${whole}; ${say(moneyWords.saved(formatMoney(saved, currency)))}` : whole;
}
