import './overlay.css';
import { Check, ChevronsUpDown } from 'lucide-react';
import { useContext, type ReactNode } from 'react';
import * as Aria from 'react-aria-components';
import { useText } from '../state/use-text';
import { FieldParts, fieldRoot, type FieldProps } from './field';
import { common } from './messages';

export interface Option<Id extends string | number = string> {
  id: Id;
  label: string;
  /** A second, quieter line. */
  description?: string;
  disabled?: boolean;
}

interface ChoiceProps<Id extends string | number> extends FieldProps {
  options: readonly Option<Id>[];
  value: Id | null;
  onChange: (id: Id) => void;
  placeholder?: string;
  isDisabled?: boolean;
}

function OptionItem({ id, label, description, disabled }: Option<string | number>): ReactNode {
  return (
    <Aria.ListBoxItem id={id} textValue={label} isDisabled={disabled} className="option">
      <span className="option-words">
        <Aria.Text slot="label" className="truncate">
          {label}
        </Aria.Text>
        {description && (
          <Aria.Text slot="description" className="truncate small faint">
            {description}
          </Aria.Text>
        )}
      </span>
      <Check className="option-check" />
    </Aria.ListBoxItem>
  );
}

function OptionList({ options }: { options?: readonly Option<string | number>[] }): ReactNode {
  const t = useText();
  return (
    <Aria.Popover className="popover" offset={4} maxHeight={320} placement="bottom start">
      <Aria.ListBox
        className="options"
        items={options}
        renderEmptyState={() => <p className="option faint">{t(common.noMatches)}</p>}
      >
        {(option) => <OptionItem {...option} />}
      </Aria.ListBox>
    </Aria.Popover>
  );
}

export function Select<Id extends string | number>(props: ChoiceProps<Id>): ReactNode {
  const { options, value, onChange, placeholder, isDisabled } = props;
  return (
    <Aria.Select
      {...fieldRoot(props)}
      value={value}
      onChange={(id) => id !== null && onChange(id as Id)}
      placeholder={placeholder}
      isDisabled={isDisabled}
    >
      <FieldParts {...props}>
        <Aria.Button className="control">
          <Aria.SelectValue className="grow truncate">
            {({ isPlaceholder, selectedText }) => (isPlaceholder ? placeholder : selectedText)}
          </Aria.SelectValue>
          <ChevronsUpDown />
        </Aria.Button>
      </FieldParts>
      <OptionList options={options} />
    </Aria.Select>
  );
}

interface ComboBoxProps<Id extends string> extends ChoiceProps<Id> {
  /** Given this, the caller filters `options`; otherwise their labels are searched. */
  onInputChange?: (typed: string) => void;
  inputValue?: string;
  allowsCustomValue?: boolean;
  /** Only typing opens the list, and it stays open when it is empty. */
  isSearch?: boolean;
  onFocusChange?: (focused: boolean) => void;
}

export function ComboBox<Id extends string>(props: ComboBoxProps<Id>): ReactNode {
  const { options, value, onChange, placeholder, onInputChange } = props;
  return (
    <Aria.ComboBox
      {...fieldRoot(props)}
      {...(onInputChange ? { items: options } : { defaultItems: options })}
      value={value}
      onChange={(id) => id !== null && onChange(id as Id)}
      inputValue={props.inputValue}
      onInputChange={onInputChange}
      allowsCustomValue={props.allowsCustomValue}
      isDisabled={props.isDisabled}
      allowsEmptyCollection={props.isSearch}
      // Left to itself, the list also opens when the text becomes that of the choice.
      menuTrigger={props.isSearch ? 'manual' : 'input'}
      onFocusChange={props.onFocusChange}
    >
      <FieldParts {...props}>
        <Aria.Group className="control">
          <ComboInput placeholder={placeholder} opensList={props.isSearch} />
          <Aria.Button className="control-button">
            <ChevronsUpDown />
          </Aria.Button>
        </Aria.Group>
      </FieldParts>
      <OptionList />
    </Aria.ComboBox>
  );
}

function ComboInput(props: { placeholder?: string; opensList?: boolean }): ReactNode {
  const list = useContext(Aria.ComboBoxStateContext);
  return (
    <Aria.Input
      placeholder={props.placeholder}
      spellCheck={false}
      onChange={() => props.opensList && list?.open(null, 'input')}
      // React Aria sends focus events of its own as the list changes, in the middle of a word.
      onFocus={(event) => event.isTrusted && event.target.select()}
    />
  );
}
