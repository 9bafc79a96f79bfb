// Storing how a run ended, and what follows from that: a retry, or a pause.
import { engineMessages } from '../../../shared/messages/engine';
import { reasonMessages } from '../../../shared/messages/reasons';
import { FAILURE_STATES, followsOn, type Reason, type RunSummary } from '../../../shared/run';
import type { Task } from '../../../shared/task';
import { SECOND } from '../../../shared/time';
import type { Cursors } from '../store/cursors';
import type { Stores } from '../store/stores';
import type { RunExtension } from './extension';
import { sequelId } from './ids';
import type { Leftovers } from './leftovers';
import type { OpenRun, Outcome } from './open-run';
import { ended, type OpenRuns } from './open-runs';
import { isOutage } from './outages';
import { unheardSteps } from './steer';

export interface EndingParts extends Pick<
  Stores,
  'ledger' | 'tasks' | 'settings' | 'notices' | 'log'
> {
  openRuns: Pick<OpenRuns, 'start' | 'end'>;
  cursors: Cursors;
  leftovers: Leftovers;
}

/** The failures that another try could mend. */
const PASSING: readonly (Reason | null)[] = [
  'rate-limit',
  'model-outage',
  'model-error',
  'host-refused',
  'conversation-held',
  'host-interrupted',
  'timeout',
  'check-failed',
  'fetch-failed',
  'setup-failed',
];

/** Unless it is `settled`, DSH has not confirmed that the work of the run's prompt is over. */
export async function endRun(
  parts: EndingParts,
  open: OpenRun,
  outcome: Outcome,
  { extensions, settled }: { extensions: RunExtension[]; settled: boolean },
): Promise<void> {
  const { ledger, openRuns, leftovers, tasks, log } = parts;
  const { task } = open;
  const { sending, mayWrite } = open.progress;
  const abandoned = settled ? null : sending;
  const answer = outcome.answer ?? null;
  const current = (): RunSummary => {
    // A stop outranks any failure that comes with it, so no retry can follow a cancel.
    const stop = outcome.state === 'done' ? null : open.progress.stop;
    const isUncertain = outcome.state !== 'done' && !settled && !open.unseen;
    const known = { ...outcome, ...stop, ...(isUncertain && { uncertainEffects: mayWrite }) };
    return ended({ ...(ledger.runs.get(open.run.id) ?? open.run), ...open.unsaved }, known);
  };

  const added: Partial<RunSummary> = {};
  for (const extension of extensions) {
    try {
      Object.assign(
        added,
        await extension.conclude?.({ run: { ...current(), ...added }, task, answer }),
      );
    } catch (error) {
      log.error('concluding a run', error);
    }
  }

  const run = { ...current(), ...added };
  const unheard = unheardSteps(open.progress, Date.now());
  if (unheard.length > 0) run.notes = [...run.notes, 'steer-unheard'];
  ledger.transaction(() => {
    open.saveSteps();
    ledger.steps.append(run.id, unheard);
    if (abandoned && run.conversationId)
      leftovers.abandon({ ...abandoned, conversationId: run.conversationId });
    openRuns.end(open, run, answer);
    const dueAt = tasks.get(task.id) ? retryAt(run, task, Date.now()) : null;
    if (dueAt === null) return trackStreak(parts, run, Date.now());
    const id = sequelId(run.id);
    openRuns.start(task, {
      id,
      trigger: 'retry',
      parentRunId: run.id,
      attempt: run.attempt + 1,
      dueAt,
    });
  });
}

/** When the task's settings want an ended run tried again. Never where it may have half-written. */
export function retryAt(run: RunSummary, task: Task, now: number): number | null {
  // After a Continue or a reply, the instruction would start afresh on work that is half done.
  const repeatable = run.trigger !== 'test' && !followsOn(run);
  const wanted = repeatable && run.attempt <= task.retries && PASSING.includes(run.reason);
  return wanted && !run.uncertainEffects
    ? now + task.retryDelaySeconds * SECOND * 2 ** (run.attempt - 1)
    : null;
}

/** Counts failures in a row, and pauses the task when there are too many. */
function trackStreak(parts: EndingParts, run: RunSummary, now: number): void {
  const { tasks, cursors, settings, ledger, notices } = parts;
  const task = tasks.get(run.taskId);
  const failed = FAILURE_STATES.includes(run.state);
  if (!task || isOutage(run.reason) || (!failed && run.state !== 'done')) return;

  const cursor = cursors.of(task, now);
  const failures = failed ? cursor.failures + 1 : 0;
  const pauses = failures >= settings.current.failuresBeforePause && !cursor.pausedByFailures;
  cursors.update(task, now, {
    failures,
    pausedByFailures: cursor.pausedByFailures || pauses,
    lastDeliveredAt: run.deliveredAt ?? cursor.lastDeliveredAt,
  });
  if (!pauses) return;
  const body = engineMessages.pausedByFailures(
    failures,
    reasonMessages[run.reason ?? 'internal-error'],
  );
  ledger.afterCommit(() =>
    notices.raise({
      id: pausedNoticeId(task.id),
      kind: 'task-paused',
      title: engineMessages.taskPaused(task.name),
      body,
      taskId: task.id,
    }),
  );
}

export const pausedNoticeId = (taskId: string): string => `task-paused:${taskId}`;
