import { useSyncExternalStore } from 'react';
import { inBrowser } from './store';

const narrow = matchMedia('(width < 700px)');

function subscribe(changed: () => void): () => void {
  narrow.addEventListener('change', changed);
  return () => narrow.removeEventListener('change', changed);
}

/** Whether the window has a phone's layout, which `web/phone.css` draws. */
export const useNarrow = (): boolean =>
  useSyncExternalStore(subscribe, () => inBrowser && narrow.matches);
