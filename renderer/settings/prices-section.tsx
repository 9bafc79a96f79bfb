import { Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { DEEPSEEK_PRICES_AS_OF } from '../../shared/money/deepseek-prices';
import {
  builtInPrices,
  currencyCode,
  fullName,
  priceOf,
  samePrice,
  type ModelPrice,
  type Prices,
} from '../../shared/money/prices';
import { same } from '../../shared/same';
import { useLeaveGuard } from '../state/navigation';
import { useOverview } from '../state/store';
import { useAction } from '../state/use-action';
import { useQuery } from '../state/use-query';
import { useText } from '../state/use-text';
import { Button } from '../ui/button';
import { TextField } from '../ui/text-field';
import { toast } from '../ui/toast';
import { settingsWords } from './messages';
import { Group, Line } from './parts';
import { priceWords as words } from './price-messages';
import { PriceRow } from './price-row';
import { updateSettings } from './use-setting';

/** A row that the user added stays theirs, whatever name is typed into it on the way. */
type Row = ModelPrice & { added?: true };

const NEW_ROW = { input: NaN, cached: NaN, output: NaN, offPeakFactor: 1, added: true } as const;

export function PricesSection(): ReactNode {
  const t = useText();
  const stored = useOverview().settings.prices;
  const [typed, setTyped] = useState<(Prices & { models: Row[] }) | null>(null);
  const prices = typed ?? stored;
  const rows: Row[] = prices.models;
  const unsaved = !same(prices, stored);
  useLeaveGuard(unsaved);

  const saving = useAction();
  const save = (): void =>
    saving.run(async () => {
      const models = rows.map(({ added, ...price }) => price);
      await updateSettings({ prices: { ...prices, models } });
      setTyped(null);
      toast(settingsWords.saved);
    });
  const setRows = (models: Row[]): void => setTyped({ ...prices, models });
  const builtIns = builtInPrices(currencyCode(prices.currency));
  const editOf = ({ model }: ModelPrice): Row | undefined =>
    rows.find((row) => !row.added && row.model === model);
  const edits = builtIns.map(editOf);
  const used = useQuery('runs.usage', {}).data?.models ?? [];
  const unpriced = used.filter(
    (use) => use.model && !priceOf(use, { ...prices, currency: currencyCode(prices.currency) }),
  );

  const draw = (
    key: string | number,
    row: Row | undefined,
    price: ModelPrice,
    builtIn?: ModelPrice,
  ): ReactNode => {
    const index = row ? rows.indexOf(row) : rows.length;
    const remove = (): void => setRows(rows.toSpliced(index, 1));
    return (
      <PriceRow
        key={key}
        price={price}
        builtIn={builtIn}
        errorAt={(field) => saving.error(`prices.models.${index}.${field}`)}
        onRemove={remove}
        onChange={(changed) =>
          // An unchanged built-in price is not stored, so that a later release can correct it.
          builtIn && samePrice(changed, builtIn)
            ? remove()
            : setRows(rows.toSpliced(index, 1, { ...changed, ...(!builtIn && { added: true }) }))
        }
      />
    );
  };
  const isNewCurrency = currencyCode(prices.currency) !== stored.currency;
  return (
    <>
      <Group about={words.intro(DEEPSEEK_PRICES_AS_OF)}>
        <Line
          label={t(words.currency)}
          about={t(isNewCurrency ? words.notConverted : words.currencyHint)}
          error={saving.error('prices.currency')}
        >
          <TextField
            hideLabel
            className="narrow"
            label={t(words.currency)}
            value={prices.currency}
            onChange={(currency) => setTyped({ ...prices, currency })}
          />
        </Line>
        {builtIns.map((price, at) => draw(price.model, edits[at], edits[at] ?? price, price))}
        {rows.filter((row) => !edits.includes(row)).map((row, at) => draw(at, row, row))}
        {unpriced.map(fullName).map((model) => (
          <Line key={model} label={model} about={t(words.unpriced)}>
            <Button onPress={() => setRows([...rows, { ...NEW_ROW, model }])}>
              {t(words.setPrice)}
            </Button>
          </Line>
        ))}
      </Group>
      <div className="setting-actions">
        <Button icon={Plus} onPress={() => setRows([...rows, { ...NEW_ROW, model: '' }])}>
          {t(words.add)}
        </Button>
        <p className="field-error grow">
          {[null, 'prices.models'].includes(saving.problem?.field ?? null) && saving.error()}
        </p>
        <Button
          variant={unsaved ? 'primary' : 'secondary'}
          isPending={saving.pending}
          onPress={save}
        >
          {t(settingsWords.save)}
        </Button>
      </div>
    </>
  );
}
