import { useState, type ReactNode } from 'react';
import { secondsIn } from '../../shared/duration';
import { numberIn } from '../../shared/typed-number';
import { useText } from '../state/use-text';
import type { FieldProps } from '../ui/field';
import { Select } from '../ui/select';
import { fieldWords } from './messages';
import { NumberField } from './number-field';
import { optionsOf } from './options';

const SECONDS_IN = { seconds: 1, minutes: 60, hours: 3600, days: 86_400 };
type Unit = keyof typeof SECONDS_IN;
const UNITS = Object.keys(SECONDS_IN) as Unit[];

interface Length {
  amount: number;
  unit: Unit;
}

/** A third of an hour is rounded to the second. Half a second is left to be refused. */
const secondsOf = ({ amount, unit }: Length): number =>
  unit === 'seconds' ? amount : Math.round(amount * SECONDS_IN[unit]);

function lengthOf(seconds: number): Length {
  const unit = UNITS.findLast((each) => seconds % SECONDS_IN[each] === 0) ?? 'seconds';
  return { amount: seconds / SECONDS_IN[unit], unit };
}

/** Here `30m` is minutes and `2w` weeks, where a plain number would have millions and 万. */
function amountIn(typed: string, unit: Unit): number {
  if (!/\p{L}/u.test(typed)) return numberIn(typed);
  return (secondsIn(typed) ?? NaN) / SECONDS_IN[unit];
}

interface DurationProps extends FieldProps {
  seconds: number;
  /** As `NumberField` calls it: at each key, and with NaN for what is no number. */
  onChange: (seconds: number) => void;
  /** Follows `onChange` when it was the unit that changed. */
  onUnitChosen?: () => unknown;
}

/** An amount, which may be a fraction, and its unit. Choosing another unit keeps the amount. */
export function DurationField(props: DurationProps): ReactNode {
  const { seconds, onChange, onUnitChosen, ...field } = props;
  const t = useText();
  const [typed, setTyped] = useState<Length | null>(null);
  const length = typed && Object.is(secondsOf(typed), seconds) ? typed : lengthOf(seconds);
  const change = (changed: Length): void => {
    setTyped(changed);
    onChange(secondsOf(changed));
  };
  return (
    <>
      <NumberField
        className="narrow"
        {...field}
        value={length.amount}
        reader={(words) => amountIn(words, length.unit)}
        onChange={(amount) => change({ ...length, amount })}
      />
      <Select
        hideLabel
        className="short"
        label={t(fieldWords.unitOf(field.label))}
        options={optionsOf(fieldWords.units(length.amount), t)}
        value={length.unit}
        onChange={(unit) => {
          change({ ...length, unit });
          onUnitChosen?.();
        }}
      />
    </>
  );
}
