// Changing when a run that waits will go.
import type { RunSummary } from '../../../shared/run';
import { toIso } from '../../../shared/time';
import type { Ledger } from '../store/ledger';
import type { OpenRun } from './open-run';

const PUT_OFF: readonly RunSummary['reason'][] = ['off-peak', 'finish-by', 'retry'];

export const isPutOff = ({ activity, progress, run }: OpenRun): boolean =>
  !activity && (progress.waitingOut !== null || PUT_OFF.includes(run.reason));

/** Gives a retry or a snooze another due time. */
export function moveTo(ledger: Ledger, open: OpenRun, dueAt: number): void {
  open.save({ dueAt: toIso(dueAt) }, {}, () => ledger.runs.move(open.run.id, dueAt));
  open.tryNow();
}

/** The user wants it now, whatever time, pause or outage it waits for. */
export function hurry(ledger: Ledger, open: OpenRun): void {
  if (open.activity) return;
  open.saveIfPossible({}, { byUser: true });
  if (open.unseen && Date.parse(open.run.dueAt) > Date.now()) moveTo(ledger, open, Date.now());
  else open.tryNow();
}
