import { useEffect, useEffectEvent } from 'react';
import { useApp } from './store';

const TAKES_KEYS = 'input:not([type=checkbox], [type=radio]), textarea, [aria-haspopup=listbox]';

/**
 * Handles a key anywhere in the view: `'o'`, `'escape'`, or with Command or Ctrl `'mod+s'`.
 * Keys meant for a dialog or a menu are left alone, as are plain keys in a field.
 * A null action switches the shortcut off.
 */
export function useShortcut(keys: string, action: (() => void) | null): void {
  const mac = useApp((state) => state.platform === 'darwin');
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (!action || event.defaultPrevented || event.altKey) return;
    // A key that is held down may move a cursor, but must not start run after run.
    if (event.repeat && keys !== 'j' && keys !== 'k') return;
    if (mac ? event.ctrlKey : event.metaKey) return;
    const mod = mac ? event.metaKey : event.ctrlKey;
    if (`${mod ? 'mod+' : ''}${event.key.toLowerCase()}` !== keys) return;
    // A searchable list is open for as long as one types in it, and Save must still work.
    const isSearching = event.target instanceof Element && event.target.role === 'combobox';
    if (document.querySelector(mod && isSearching ? '.modal' : '.modal, .popover')) return;
    if (!mod && event.target instanceof Element && event.target.matches(TAKES_KEYS)) return;
    event.preventDefault();
    action();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKeyDown(event);
    window.addEventListener('keydown', listener);
    return () => window.removeEventListener('keydown', listener);
  }, []);
}
