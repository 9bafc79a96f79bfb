import { useEffect, useEffectEvent, useRef, useState, type ReactNode } from 'react';
import { useShortcut } from '../state/use-shortcut';
import { SearchField } from './text-field';

const PAUSE_MS = 120;

interface ViewSearchProps {
  label: string;
  /** What it begins with. */
  first: string;
  onSearch: (words: string) => void;
}

/** A view's search box. It searches when typing pauses, and never for half-composed text. */
export function ViewSearch({ label, first, onSearch }: ViewSearchProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState(first);
  const [composing, setComposing] = useState(false);
  const focus = (): void => input.current?.select();
  useShortcut('/', focus);
  useShortcut('mod+f', focus);

  const search = useEffectEvent(() => onSearch(typed.trim()));
  useEffect(() => {
    if (composing) return undefined;
    const timer = setTimeout(search, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed, composing]);

  return (
    <SearchField
      label={label}
      shortcut="/"
      inputRef={input}
      maxLength={200}
      value={typed}
      onChange={setTyped}
      onCompositionStart={() => setComposing(true)}
      onCompositionEnd={() => setComposing(false)}
      onSubmit={() => document.querySelector<HTMLElement>('.list')?.focus()}
    />
  );
}
