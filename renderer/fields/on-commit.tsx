import './fields.css';
import type { ReactNode } from 'react';

/** Tells when the typing inside is over: all its fields are left, or Enter is pressed outside an IME. */
export function OnCommit(props: { onCommit: () => unknown; children: ReactNode }): ReactNode {
  return (
    <div
      className="on-commit"
      onBlur={({ currentTarget, relatedTarget: next }) => {
        const isWithin = currentTarget.contains(next) || next?.closest('.popover');
        if (!isWithin) props.onCommit();
      }}
      onKeyDown={({ key, nativeEvent }) => {
        if (key === 'Enter' && !nativeEvent.isComposing) props.onCommit();
      }}
    >
      {props.children}
    </div>
  );
}
