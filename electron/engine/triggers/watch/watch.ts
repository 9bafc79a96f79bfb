import type { Task } from '../../../../shared/task';
import type { Text } from '../../../../shared/text';
import type { OpenRuns } from '../../runs/open-runs';
import type { Stores } from '../../store/stores';
import type { Footprints } from './footprints';

export interface WatchParts extends Pick<
  Stores,
  'home' | 'ledger' | 'tasks' | 'settings' | 'provenance' | 'notices' | 'events' | 'log'
> {
  env: NodeJS.ProcessEnv;
  openRuns: Pick<OpenRuns, 'start' | 'ofTask'>;
  /** Whether events start it: it has not ended, and is not only proposed. */
  isListening(task: Task): boolean;
}

/** What one task watches, for as long as its rule and workspace stay the same. */
export interface Subject {
  parts: WatchParts;
  footprints: Footprints;
  taskId: string;
  workspace: string;
  /** The glob or the ref. */
  pattern: string;
  /** Stored with what was seen, which says nothing about any other subject. */
  key: string;
  /** Aborts when the watching is over. Nothing may be stored after that. */
  signal: AbortSignal;
  /** Claims a run for what has come since an instant. Joins the transaction that stores what was seen. */
  start(input: string, since: number): void;
  /** Shows with the task until it is null. One that often `passes` is not announced at once. */
  troubled(trouble: Text | null, passes?: boolean): void;
}

/**
 * Compares what is there with what is stored, and starts a run for the difference. So it finds what
 * came while Belfry was off, and a watcher's news only has to say when to look.
 */
export interface Watch {
  look(): void;
}
