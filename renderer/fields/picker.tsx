import { useEffect, useEffectEvent, useState, type KeyboardEvent, type ReactNode } from 'react';
import type { FieldProps } from '../ui/field';
import { ComboBox, type Option } from '../ui/select';
import { matches } from './matches';

interface PickerProps extends FieldProps {
  options: readonly Option[];
  value: string;
  /** How the value reads, also when it is not among the options. */
  valueLabel: string;
  onChange: (id: string) => void;
  /** What is being typed, or null while the field shows its value. */
  search: string | null;
  onSearch: (search: string | null) => void;
  placeholder: string;
  /** The value of words that name no one option. By default none, which saving refuses. */
  unlisted?: (typed: string) => string;
}

/** The one option that the words spell in full, or else the only one that they find. */
function namedBy(typed: string, options: readonly Option[]): Option | undefined {
  const spelled = options.filter(({ label }) => matches(typed, label) && matches(label, typed));
  const [first, second] = spelled.length > 0 ? spelled : options;
  return second ? undefined : first;
}

/** One of many, which the caller looks up. Enter takes the best match, leaving a sure one. */
export function Picker({
  valueLabel,
  search,
  onSearch,
  unlisted,
  ...props
}: PickerProps): ReactNode {
  // The caller may need a moment to look up the label of what was chosen.
  const [chosen, setChosen] = useState<Option>();
  const label = chosen?.id === props.value ? chosen.label : valueLabel;
  const choose = (id: string): void => {
    setChosen(props.options.find((option) => option.id === id) ?? chosen);
    onSearch(null);
    props.onChange(id);
  };
  const [isLeft, setLeft] = useState(false);
  const named = search?.trim() ? namedBy(search, props.options) : undefined;
  const leave = (): void => {
    setLeft(true);
    if (!search?.trim()) onSearch(null);
    else if (named) choose(named.id);
    else props.onChange(unlisted?.(search) ?? '');
  };
  // The options may arrive after the field was left.
  const takeNamed = useEffectEvent(() => {
    if (!isLeft || !named) return;
    onSearch(null);
    props.onChange(named.id);
  });
  useEffect(() => takeNamed(), [named?.id]);
  const onKey = (event: KeyboardEvent): void => {
    const best = named ?? props.options[0];
    const highlighted = event.currentTarget.querySelector('[aria-activedescendant]');
    if (event.nativeEvent.isComposing) return;
    if (event.key === 'Escape') onSearch(null);
    if (event.key === 'Enter' && search && best && !highlighted) choose(best.id);
  };
  return (
    <div className="picker" onKeyDownCapture={onKey}>
      <ComboBox
        {...props}
        allowsCustomValue
        isSearch
        onFocusChange={(focused) => (focused ? setLeft(false) : leave())}
        value={props.value || null}
        onChange={choose}
        inputValue={search ?? label}
        onInputChange={onSearch}
      />
    </div>
  );
}
