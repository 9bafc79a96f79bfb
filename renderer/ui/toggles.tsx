import './toggles.css';
import { Check, Minus } from 'lucide-react';
import { useId, type ReactNode } from 'react';
import * as Aria from 'react-aria-components';
import { FieldParts, fieldRoot, type FieldProps } from './field';
import type { Option } from './select';

interface OnOffProps extends FieldProps {
  isSelected: boolean;
  onChange: (selected: boolean) => void;
  isDisabled?: boolean;
}

function OnOffWords({ id, ...props }: FieldProps & { id: string }): ReactNode {
  const note = props.error ?? props.description;
  return (
    <span className={props.hideLabel ? 'visually-hidden' : 'on-off-words'}>
      <span id={`${id}-label`}>{props.label}</span>
      <span id={`${id}-note`} className={props.error ? 'field-error' : 'field-description'}>
        {note}
      </span>
    </span>
  );
}

const namedBy = (id: string): Record<string, string> => ({
  'aria-labelledby': `${id}-label`,
  'aria-describedby': `${id}-note`,
});

/** A full-width row: the words on the left, the switch on the right. */
export function Switch(props: OnOffProps): ReactNode {
  const id = useId();
  return (
    <Aria.Switch {...props} {...namedBy(id)} className={`switch ${props.className ?? ''}`}>
      <OnOffWords id={id} {...props} />
      <span className="switch-track" />
    </Aria.Switch>
  );
}

export function Checkbox(
  props: OnOffProps & Pick<Aria.CheckboxProps, 'isIndeterminate' | 'excludeFromTabOrder'>,
): ReactNode {
  const id = useId();
  return (
    <Aria.Checkbox {...props} {...namedBy(id)} className={`checkbox ${props.className ?? ''}`}>
      <span className="checkbox-box">{props.isIndeterminate ? <Minus /> : <Check />}</span>
      <OnOffWords id={id} {...props} />
    </Aria.Checkbox>
  );
}

interface GroupProps<Id extends string | number, Value> extends FieldProps {
  options: readonly Option<Id>[];
  value: Value;
  onChange: (value: Value) => void;
  isDisabled?: boolean;
}

/** One of a few. An option's description is shown beside its label, as a count would be. */
export function Segmented<Id extends string>(props: GroupProps<Id, Id>): ReactNode {
  return (
    <Aria.RadioGroup
      {...fieldRoot(props)}
      orientation="horizontal"
      value={props.value}
      onChange={(id) => props.onChange(id as Id)}
      isDisabled={props.isDisabled}
    >
      <FieldParts {...props}>
        <div className="segmented">
          {props.options.map(({ id, label, description, disabled }) => (
            <Aria.Radio key={id} value={id} isDisabled={disabled} className="segment">
              {label} {description && <span className="segment-note">{description}</span>}
            </Aria.Radio>
          ))}
        </div>
      </FieldParts>
    </Aria.RadioGroup>
  );
}

/** Any of a few, such as the days of the week. The value keeps the order of the options. */
export function ToggleGroup<Id extends string | number>(props: GroupProps<Id, Id[]>): ReactNode {
  const ids = props.options.map((option) => option.id);
  return (
    <Aria.CheckboxGroup
      {...fieldRoot(props)}
      value={props.value.map(String)}
      onChange={(chosen) => props.onChange(ids.filter((id) => chosen.includes(String(id))))}
      isDisabled={props.isDisabled}
    >
      <FieldParts {...props}>
        <div className="toggle-group">
          {props.options.map(({ id, label, disabled }) => (
            <Aria.Checkbox key={id} value={String(id)} isDisabled={disabled} className="toggle">
              {label}
            </Aria.Checkbox>
          ))}
        </div>
      </FieldParts>
    </Aria.CheckboxGroup>
  );
}

/** One of several, each on a line of its own. */
export function RadioList<Id extends string>(
  props: Omit<GroupProps<Id, Id>, 'value'> & { value: Id | null },
): ReactNode {
  const group = useId();
  return (
    <Aria.RadioGroup
      {...fieldRoot(props)}
      value={props.value}
      onChange={(id) => props.onChange(id as Id)}
    >
      <FieldParts {...props}>
        {props.options.map(({ id, label, description }, index) => (
          <Aria.Radio key={id} value={id} {...namedBy(`${group}-${index}`)} className="checkbox">
            <span className="checkbox-box radio-dot" />
            <OnOffWords id={`${group}-${index}`} label={label} description={description} />
          </Aria.Radio>
        ))}
      </FieldParts>
    </Aria.RadioGroup>
  );
}
