import { useState, type ReactNode } from 'react';
import { invalid } from '../../shared/refusal';
import type { Preferences } from '../../shared/settings';
import { NumberField } from '../fields/number-field';
import { useLeaveGuard } from '../state/navigation';
import { same } from '../../shared/same';
import { useOverview } from '../state/store';
import { useAction } from '../state/use-action';
import { useLanguage, useText } from '../state/use-text';
import { Button } from '../ui/button';
import { TextField } from '../ui/text-field';
import { toast } from '../ui/toast';
import { priceWords as words, settingsWords } from './messages';
import { Group, Line } from './parts';
import { updateSettings } from './use-setting';

type Prices = NonNullable<Preferences['prices']>;

const AMOUNTS = ['input', 'cached', 'output'] as const;
const NO_PRICES = { input: NaN, cached: NaN, output: NaN, offPeakFactor: 0.5 };

export function PricesSection(): ReactNode {
  const t = useText();
  const currency = useLanguage() === 'zh' ? 'CNY' : 'USD';
  const stored = useOverview().settings.prices;
  const [typed, setTyped] = useState<Prices | null>(null);
  const base = stored ?? { ...NO_PRICES, currency };
  const prices = typed ?? base;
  useLeaveGuard(!same(prices, base));

  const saving = useAction();
  const save = (wanted: Prices | null): void =>
    saving.run(async () => {
      const missing = wanted && AMOUNTS.find((amount) => Number.isNaN(wanted[amount]));
      if (missing) throw invalid(`prices.${missing}`, words.needed);
      await updateSettings({ prices: wanted });
      setTyped(null);
      toast(settingsWords.saved);
    });
  return (
    <>
      <Group about={words.intro}>
        <Line
          label={t(words.currency)}
          about={t(words.currencyHint)}
          error={saving.error('prices.currency')}
        >
          <TextField
            hideLabel
            className="short"
            label={t(words.currency)}
            value={prices.currency}
            onChange={(code) => setTyped({ ...prices, currency: code })}
          />
        </Line>
        {AMOUNTS.map((amount) => (
          <Line key={amount} label={t(words[amount])} error={saving.error(`prices.${amount}`)}>
            <NumberField
              hideLabel
              className="short"
              label={t(words[amount])}
              value={prices[amount]}
              onChange={(price) => setTyped({ ...prices, [amount]: price })}
            />
          </Line>
        ))}
        <Line
          label={t(words.offPeak)}
          about={t(words.offPeakHint)}
          error={saving.error('prices.offPeakFactor')}
        >
          <NumberField
            hideLabel
            className="short"
            label={t(words.offPeak)}
            unit="%"
            value={Math.round(prices.offPeakFactor * 1e6) / 1e4}
            onChange={(percent) => setTyped({ ...prices, offPeakFactor: percent / 100 })}
          />
        </Line>
      </Group>
      <div className="setting-actions">
        <p className="field-error grow">{!saving.problem?.field && saving.error()}</p>
        {stored && (
          <Button variant="ghost" onPress={() => save(null)}>
            {t(words.clear)}
          </Button>
        )}
        <Button variant="primary" isPending={saving.pending} onPress={() => save(prices)}>
          {t(settingsWords.save)}
        </Button>
      </div>
    </>
  );
}
