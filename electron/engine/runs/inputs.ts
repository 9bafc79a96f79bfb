// What events bring to their runs.
import { LIMITS } from '../../../shared/limits';
import type { RunSummary } from '../../../shared/run';
import type { Ledger } from '../store/ledger';
import type { OpenRun } from './open-run';
import type { Cause } from './open-runs';

const BETWEEN_EVENTS = '\n\n----------\n\n';

/** A run that repeats another is given what that one was. */
export function storeInput({ runs }: Ledger, run: RunSummary, cause: Cause): void {
  const repeated = ['retry', 'snooze'].includes(run.trigger) ? run.parentRunId : null;
  const input = cause.input ?? (repeated && runs.text(repeated).input);
  if (input) runs.setText(run.id, 'input', input);
}

/**
 * Adds an event to a run that waits with others of its kind, and gives that run. Null if it needs
 * its own: the user expects an answer to it alone, the prompt may have been written, or it is full.
 */
export function joinEvent(
  ledger: Ledger,
  open: OpenRun | undefined,
  { trigger, input, byUser, parentRunId }: Cause,
): RunSummary | null {
  if (input === undefined || byUser || open?.run.trigger !== trigger) return null;
  if (open.activity || open.progress.sends > 0 || open.progress.stop) return null;
  const { id } = open.run;
  const merged = [ledger.runs.text(id).input, input].filter(Boolean).join(BETWEEN_EVENTS);
  if (merged.length > LIMITS.inputLength) return null;
  // From the ledger, since `open.run` lags a transaction that joins two events.
  const { occurrences, mergedRunIds } = ledger.runs.get(id) ?? open.run;
  const change = {
    occurrences: occurrences + 1,
    mergedRunIds: parentRunId ? [...mergedRunIds, parentRunId] : mergedRunIds,
  };
  open.save(change, {}, () => merged && ledger.runs.setText(id, 'input', merged));
  return { ...open.run, ...change };
}
