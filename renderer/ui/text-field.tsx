import { Search, X } from 'lucide-react';
import type { ReactNode, Ref } from 'react';
import * as Aria from 'react-aria-components';
import { FieldParts, fieldRoot, type FieldProps } from './field';
import { Kbd } from './kbd';

interface TextProps extends FieldProps, Omit<Aria.TextFieldProps, 'className' | 'children'> {
  placeholder?: string;
  mono?: boolean;
}

export function TextField({ placeholder, mono, ...props }: TextProps): ReactNode {
  return (
    <Aria.TextField {...props} {...fieldRoot(props)}>
      <FieldParts {...props}>
        <Aria.Input
          className={mono ? 'control mono' : 'control'}
          placeholder={placeholder}
          spellCheck={false}
        />
      </FieldParts>
    </Aria.TextField>
  );
}

/** Grows with its text, from `rows` lines. */
export function TextArea({
  placeholder,
  mono,
  rows = 3,
  ...props
}: TextProps & { rows?: number }): ReactNode {
  return (
    <Aria.TextField {...props} {...fieldRoot(props)}>
      <FieldParts {...props}>
        <Aria.TextArea
          className={mono ? 'control mono' : 'control'}
          style={{ minHeight: `calc(${rows}lh + 14px)` }}
          placeholder={placeholder}
          spellCheck={false}
        />
      </FieldParts>
    </Aria.TextField>
  );
}

interface SearchProps extends Omit<Aria.SearchFieldProps, 'className' | 'children'> {
  label: string;
  shortcut?: string;
  inputRef?: Ref<HTMLInputElement>;
}

export function SearchField({ label, shortcut, inputRef, ...props }: SearchProps): ReactNode {
  return (
    <Aria.SearchField {...props} aria-label={label} className="control search-field">
      {({ isEmpty }) => (
        <>
          <Search />
          <Aria.Input ref={inputRef} placeholder={label} spellCheck={false} />
          {isEmpty ? (
            shortcut && <Kbd keys={shortcut} />
          ) : (
            <Aria.Button className="control-button">
              <X />
            </Aria.Button>
          )}
        </>
      )}
    </Aria.SearchField>
  );
}
