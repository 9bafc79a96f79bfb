import * as z from 'zod';
import { isLanding } from '../../../shared/landing';
import { isOpen, type RunState, type RunSummary } from '../../../shared/run';
import type { Task } from '../../../shared/task';
import type { Engine } from '../../engine/engine';
import { alertForRun, keyOfRun } from './alerts';
import type { Notifier } from './notifier';

/** Its key is the run's id. The words are read from the record, so none outlive a deleted task. */
const OUTCOME = { name: 'notify', schema: z.null() };

export type RunAlertParts = Pick<Engine, 'events' | 'settings' | 'ledger' | 'jobs' | 'openRuns'>;

/**
 * Tells the user of runs. An outcome is stored together with a job that lasts until it has been
 * shown, so neither a kill nor quitting in quiet hours loses it. Only the desktop adds these jobs.
 */
export function followRuns(
  engine: RunAlertParts,
  notifier: Notifier,
  platform = process.platform,
): void {
  const { events, settings, ledger, jobs, openRuns } = engine;
  const alertFor = (run: RunSummary, task: Task, before: RunState | null = null) =>
    alertForRun(run, task, before, settings.current.answersInNotifications);

  function follow(run: RunSummary, task: Task, before: RunState | null = null): void {
    const alert = alertFor(run, task, before);
    if (!alert) notifier.retract(keyOfRun(run.id));
    else if (isOpen(run)) notifier.tell(alert, Date.parse(run.claimedAt));
  }
  events.on('run', follow);
  // A request that outlasted a restart raises no new event, and still waits for its answer.
  // A kill leaves "Running" behind. Telling it again replaces it with one that can be withdrawn,
  // but not on Linux, where a notification has no id of ours.
  const toldAgain: RunState[] = platform === 'linux' ? ['needs-you'] : ['needs-you', 'running'];
  for (const { run, task } of openRuns.all()) if (toldAgain.includes(run.state)) follow(run, task);

  openRuns.onEnded(({ run, task }) => {
    // A lane each, since outcomes must reach the notifier together to become one summary.
    if (alertFor(run, task)) jobs.add(OUTCOME, { key: run.id, lane: keyOfRun(run.id), data: null });
  });
  jobs.define(OUTCOME, {
    isReady: (id) => !isLanding(ledger.runs.get(id)),
    async work(_, { key }) {
      const run = ledger.runs.get(key);
      const alert = run && alertFor(run, ledger.snapshots.of(run));
      if (!alert) return;
      await new Promise<void>((onDone) =>
        notifier.tell({ ...alert, onDone }, Date.parse(run.claimedAt)),
      );
    },
  });
}
