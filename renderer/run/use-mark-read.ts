import { useEffect, useRef } from 'react';
import type { RunSummary } from '../../shared/run';
import { isOpen } from '../../shared/run-states';
import { attempt } from '../state/attempt';
import { mutate } from '../state/mutate';

const SIGNS_OF_A_READER = ['pointermove', 'pointerdown', 'keydown', 'wheel'];

/**
 * Marks a chosen run as read, once, so that marking it unread again holds. One that ends on screen
 * waits for a sign of the user, who may have walked away from it.
 */
export function useMarkRead(run: RunSummary, chosen: boolean): void {
  const { id, unread } = run;
  const hasEnded = !isOpen(run);
  const stage = useRef<'unchosen' | 'watched' | 'read'>('unchosen');

  useEffect(() => {
    if (!chosen || stage.current === 'read') return;
    const listening = new AbortController();
    const read = (): void => {
      listening.abort();
      stage.current = hasEnded ? 'read' : 'watched';
      if (unread) attempt(mutate('runs.markRead', { ids: [id] }));
    };
    if (stage.current === 'unchosen') read();
    else if (hasEnded)
      for (const sign of SIGNS_OF_A_READER)
        window.addEventListener(sign, read, { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, [chosen, id, unread, hasEnded]);
}
