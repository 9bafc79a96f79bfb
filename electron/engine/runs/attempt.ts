import { HostGone, HostRefusal, type Host } from '../dsh/host';
import { storageRefusal } from '../store/storage-errors';
import { RunStop } from './extension';
import type { OpenRun } from './open-run';
import type { Outcome } from './outcome';
import type { RunParts } from './parts';

/** One attempt at moving a run forward, on one connection. */
export interface Attempt {
  parts: RunParts;
  open: OpenRun;
  host: Host;
  signal: AbortSignal;
}

/** Calls an attempt off and leaves its run open: for an edit, a pause, or quitting. */
export class Recall extends Error {}

/** Null where the run is none the worse, and goes back to admission. A failing disk is rethrown. */
export function outcomeOfError({ home, log }: RunParts, error: unknown): Outcome | null {
  if (error instanceof HostGone || error instanceof Recall) return null;
  if (error instanceof RunStop)
    return { state: error.state, reason: error.reason, detail: error.detail };
  if (error instanceof HostRefusal && error.code === 'session-writer-held')
    return { state: 'blocked', reason: 'conversation-held' };
  if (error instanceof HostRefusal)
    return { state: 'failed', reason: 'host-refused', detail: error.message };
  if (storageRefusal(error, home)) throw error;
  log.told('in a run', error);
  return { state: 'failed', reason: 'internal-error' };
}
