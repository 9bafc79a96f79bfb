import type { ReactNode } from 'react';
import { moneyWords } from '../../shared/messages/money';
import { chargeText, formatMoney, NO_PRICE } from '../../shared/money/format';
import type { RunSummary } from '../../shared/run';
import { useText } from '../state/use-text';

/** Of a run that used tokens. */
export function RunCost({ run: { cost } }: { run: RunSummary }): ReactNode {
  const t = useText();
  if (!cost) return t(NO_PRICE);
  const { currency, saved, models } = cost;
  return (
    <>
      {t(chargeText(cost, currency))}
      {saved > 0 && ` · ${t(moneyWords.saved(formatMoney(saved, currency)))}`}
      {models.length > 1 &&
        models.map((each) => (
          <div key={`${each.provider}/${each.model}`} className="small faint" title={each.provider}>
            {each.model || t(moneyWords.unknownModel)} {t(chargeText(each, currency))}
          </div>
        ))}
    </>
  );
}
