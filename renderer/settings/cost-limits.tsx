import type { ReactNode } from 'react';
import { COST_LIMITS } from '../../shared/money/prices';
import { NumberField } from '../fields/number-field';
import { OnCommit } from '../fields/on-commit';
import { useOverview } from '../state/store';
import { useText } from '../state/use-text';
import { Group, Line } from './parts';
import { priceWords as words } from './price-messages';
import { useTypedSetting } from './use-setting';

function CostLimit({ name }: { name: (typeof COST_LIMITS)[number] }): ReactNode {
  const t = useText();
  const { settings } = useOverview();
  const { commit, error, ...field } = useTypedSetting(name, settings[name]);
  return (
    <Line label={t(words[name])} error={error}>
      <OnCommit onCommit={commit}>
        <NumberField
          {...field}
          hideLabel
          className="short"
          label={t(words[name])}
          unit={settings.prices.currency}
          placeholder={t(words.noLimit)}
          onClear={() => field.onChange(null)}
        />
      </OnCommit>
    </Line>
  );
}

export function CostLimits(): ReactNode {
  return (
    <Group title={words.limits} about={words.limitsHint}>
      {COST_LIMITS.map((name) => (
        <CostLimit key={name} name={name} />
      ))}
    </Group>
  );
}
