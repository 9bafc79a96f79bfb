import './fields.css';
import { useState, type ReactNode } from 'react';
import * as Aria from 'react-aria-components';
import { numberIn } from '../../shared/typed-number';
import { NOT_A_NUMBER } from '../state/unread';
import { useText } from '../state/use-text';
import { FieldParts, fieldRoot, type FieldProps } from '../ui/field';

export interface NumberProps extends FieldProps {
  value: number | null | undefined;
  /** Called at each key. What is no number is NaN, which no command accepts. */
  onChange: (value: number) => void;
  /** Without it, an empty field is NaN too. */
  onClear?: () => void;
  /** Reads and writes `1,500` as thousands. */
  whole?: boolean;
  placeholder?: string;
  unit?: string;
  /** In place of `numberIn`. */
  reader?: (typed: string) => number;
}

/** A number as `numberIn` reads it. No key is swallowed, and nothing is rounded or clamped. */
export function NumberField(props: NumberProps): ReactNode {
  const { value, onChange, onClear, whole = false, placeholder, unit, reader } = props;
  const t = useText();
  const [typed, setTyped] = useState<string | null>(null);
  const read = (words: string): number | null => {
    if (onClear && words.trim() === '') return null;
    return reader ? reader(words) : numberIn(words.replace(unit ?? '', ''), { whole });
  };
  const isUnread = Number.isNaN(value);
  const written = isUnread
    ? ''
    : (value?.toLocaleString('en', { useGrouping: whole, maximumFractionDigits: 10 }) ?? '');
  const parts = { ...props, error: props.error && (isUnread ? t(NOT_A_NUMBER) : props.error) };
  return (
    <Aria.TextField
      {...fieldRoot(parts)}
      value={typed !== null && Object.is(read(typed), value ?? null) ? typed : written}
      onChange={(words) => {
        const number = read(words);
        setTyped(words);
        if (number === null) onClear?.();
        else onChange(number);
      }}
      // Once it is left, the field shows how it was understood.
      onBlur={() => !isUnread && setTyped(null)}
    >
      <FieldParts {...parts}>
        <Aria.Group className="control" role="presentation">
          <Aria.Input inputMode="decimal" placeholder={placeholder} spellCheck={false} />
          {unit && <span className="control-unit">{unit}</span>}
        </Aria.Group>
      </FieldParts>
    </Aria.TextField>
  );
}
