import { RotateCcw, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { samePrice, type ModelPrice } from '../../shared/money/prices';
import { NumberField } from '../fields/number-field';
import { useText } from '../state/use-text';
import { IconButton } from '../ui/button';
import { TextField } from '../ui/text-field';
import { priceWords as words } from './price-messages';

interface PriceRowProps {
  price: ModelPrice;
  /** What it is an edit of, if anything. */
  builtIn?: ModelPrice;
  errorAt: (field: keyof ModelPrice) => string | null;
  onChange: (price: ModelPrice) => void;
  onRemove: () => void;
}

export function PriceRow({
  price,
  builtIn,
  errorAt,
  onChange,
  onRemove,
}: PriceRowProps): ReactNode {
  const t = useText();
  return (
    <div className="price-row" role="group" aria-label={price.model || t(words.add)}>
      <div className="row">
        {builtIn ? (
          <strong className="grow">{price.model}</strong>
        ) : (
          <TextField
            hideLabel
            className="grow"
            label={t(words.model)}
            placeholder={t(words.modelHint)}
            value={price.model}
            error={errorAt('model')}
            onChange={(model) => onChange({ ...price, model })}
          />
        )}
        {!builtIn && <IconButton icon={Trash2} label={t(words.remove)} onPress={onRemove} />}
        {builtIn && !samePrice(price, builtIn) && (
          <IconButton icon={RotateCcw} size="small" label={t(words.restore)} onPress={onRemove} />
        )}
      </div>
      <div className="price-rates">
        {(['input', 'cached', 'output'] as const).map((rate) => (
          <NumberField
            key={rate}
            label={t(words[rate])}
            value={price[rate]}
            error={errorAt(rate)}
            onChange={(amount) => onChange({ ...price, [rate]: amount })}
          />
        ))}
        <NumberField
          label={t(words.offPeak)}
          unit="%"
          value={Math.round(price.offPeakFactor * 1e6) / 1e4}
          error={errorAt('offPeakFactor') && t(words.percent)}
          onChange={(percent) => onChange({ ...price, offPeakFactor: percent / 100 })}
        />
      </div>
    </div>
  );
}
