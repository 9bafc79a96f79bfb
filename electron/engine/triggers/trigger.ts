import { refusals } from '../../../shared/messages/engine';
import { Refusal } from '../../../shared/refusal';
import type { Task } from '../../../shared/task';
import { SECOND } from '../../../shared/time';
import type { RunExtension } from '../runs/extension';
import type { Cause } from '../runs/open-runs';
import type { Outcome } from '../runs/open-run';
import { isOfStorage } from '../store/storage-errors';
import type { Stores } from '../store/stores';

/** Knows when its tasks are due, and ends by asking for a run with a cause. */
export interface Trigger {
  /** Called once, as the engine starts. */
  start?(now: number): void;
  stop?(): void;
  /** Its part in runs: hearing that one has ended, or handing one its input. */
  readonly extension?: RunExtension;
}

/** All that a trigger may ask of runs. */
export interface RunStarter {
  start(task: Task, cause: Cause): unknown;
  record(task: Task, cause: Cause, outcome: Outcome): unknown;
}

export const PAUSED: Outcome = { state: 'skipped', reason: 'paused' };

/** It may have run, so it must not run again. Only a recent one is worth the user's attention. */
export const lost = (task: Task, ageMs: number): Outcome => ({
  state: ageMs <= task.graceSeconds * SECOND ? 'missed' : 'skipped',
  reason: 'records-lost',
});

/** In one commit, unless a task is at fault: that one is set aside, and the others go on. */
export function claimEach(
  stores: Pick<Stores, 'ledger' | 'tasks' | 'log'>,
  some: readonly Task[],
  claim: (task: Task) => void,
): void {
  const [first, second] = some;
  if (!first) return;
  try {
    stores.ledger.transaction(() => some.forEach(claim));
  } catch (error) {
    if (isOfStorage(error)) throw error;
    if (second) return some.forEach((task) => claimEach(stores, [task], claim));
    stores.log.told('claiming an occurrence', error);
    stores.tasks.setAside(first, new Refusal('internal', refusals.internal).problem);
  }
}
