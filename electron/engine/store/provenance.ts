import * as z from 'zod';
import type { Ledger } from './ledger';

/** Where the ledger's knowledge has gaps. A folder that was simply copied back shows none. */
export interface Provenance {
  /** It knows nothing of earlier occurrences, which a lost ledger may have seen delivered. */
  beganAt: number;
  /** It came from a backup, and knows nothing of what happened between these two instants. */
  restored: { takenAt: number; at: number } | null;
}

const marksOf = (ledger: Ledger) => ledger.shelf('marks', z.number());

/** `onBlank` is called for a ledger that has never been used, or has been emptied. */
export function provenanceOf(ledger: Ledger, now: number, onBlank: () => void): Provenance {
  const marks = marksOf(ledger);
  const { began, backedUp, restored } = Object.fromEntries(marks.entries());
  if (began === undefined) {
    onBlank();
    marks.put('began', now);
  }
  return {
    beganAt: began ?? now,
    restored: backedUp && restored ? { takenAt: backedUp, at: restored } : null,
  };
}

export function markRestored(ledger: Ledger, takenAt: number, now: number): void {
  ledger.transaction(() => {
    marksOf(ledger).put('backedUp', takenAt);
    marksOf(ledger).put('restored', now);
  });
}
