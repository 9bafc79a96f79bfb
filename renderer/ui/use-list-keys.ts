import './list.css';
import { useId, type ComponentProps, type KeyboardEvent } from 'react';
import { useShortcut } from '../state/use-shortcut';

interface ListKeys {
  count: number;
  cursor: number;
  onMove: (index: number) => void;
  keys?: Record<string, () => void>;
}

const PAGE = 10;

function takeFocus(list: HTMLElement | null): void {
  const busy = document.activeElement?.closest('main, .popover, .modal');
  if (!busy) list?.focus({ preventScroll: true });
}

/** Moves a list's cursor: J and K anywhere in the view, the arrows while the list has the focus. */
export function useListKeys({ count, cursor, onMove, keys }: ListKeys): {
  rowId: (index: number) => string;
  listProps: ComponentProps<'div'>;
} {
  const id = useId();
  const by = (rows: number) => (): void => {
    if (count > 0) onMove(Math.max(0, Math.min(count - 1, cursor + rows)));
  };
  useShortcut('j', by(1));
  useShortcut('k', by(-1));

  const actions: Record<string, () => void> = {
    ArrowDown: by(1),
    ArrowUp: by(-1),
    PageDown: by(PAGE),
    PageUp: by(-PAGE),
    End: by(count),
    Home: by(-count),
    ...keys,
    // Until a row is chosen, the focus shows on the first.
    ...(cursor < 0 && { Enter: by(1) }),
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const action = actions[event.key];
    if (!action || event.target !== event.currentTarget) return;
    event.preventDefault();
    action();
  };
  return {
    rowId: (index) => `${id}-${index}`,
    listProps: { ref: takeFocus, className: 'list', tabIndex: 0, onKeyDown },
  };
}
