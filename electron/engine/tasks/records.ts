import { setImmediate as afterDispatch } from 'node:timers/promises';
import { refusals } from '../../../shared/messages/engine';
import { Refusal } from '../../../shared/refusal';
import type { Run, RunSummary } from '../../../shared/run';
import type { Stores } from '../store/stores';

type Parts = Pick<Stores, 'ledger'>;

export function requireRun({ ledger }: Parts, id: string): RunSummary {
  const run = ledger.runs.get(id);
  if (!run) throw new Refusal('not-found', refusals.noRun(id), 'id');
  return run;
}

export const wholeRun = ({ ledger }: Parts, run: RunSummary): Run => ({
  ...run,
  ...ledger.runs.text(run.id),
});

/** A run is claimed as queued. Only once it has been dispatched does its record say what it awaits. */
export async function dispatched(parts: Parts, claimed: RunSummary): Promise<Run> {
  await afterDispatch();
  return wholeRun(parts, parts.ledger.runs.get(claimed.id) ?? claimed);
}

export const markRead = ({ ledger }: Parts, ids: string[], read = true): void =>
  ledger.transaction(() => ids.forEach((id) => ledger.runs.update(id, { unread: !read })));
