import { engineMessages } from '../../../shared/messages/engine';
import { reasonMessages } from '../../../shared/messages/reasons';
import { FAILURE_STATES, type Reason, type RunState, type RunSummary } from '../../../shared/run';
import type { Task } from '../../../shared/task';
import { SECOND, toIso } from '../../../shared/time';
import type { Outcome } from './outcome';
import type { RunParts } from './parts';

const EXCERPT_LENGTH = 400;
const DETAIL_LENGTH = 4000;

/** The failures that another try could mend. */
const PASSING: readonly (Reason | null)[] = [
  'rate-limit',
  'model-error',
  'host-refused',
  'conversation-held',
  'host-interrupted',
  'timeout',
  'check-failed',
];

const clip = (words: string, length: number): string =>
  words.length > length ? `${words.slice(0, length).replace(/[\ud800-\udbff]$/, '')}…` : words;

/** The record of a run that has ended this way. */
export function ended(run: RunSummary, { answer, ...outcome }: Outcome, now: number): RunSummary {
  return {
    ...run,
    reason: null,
    waitingUntil: null,
    requests: [],
    finishedAt: toIso(now),
    unread: outcome.state !== 'skipped' && outcome.state !== 'cancelled',
    ...outcome,
    detail: outcome.detail ? clip(outcome.detail, DETAIL_LENGTH) : null,
    excerpt: answer ? clip(answer.trim(), EXCERPT_LENGTH) : null,
  };
}

/** When the task's settings want an ended run tried again. Never where it may have half-written. */
export function retryAt(run: RunSummary, task: Task, now: number): number | null {
  // After a Continue, the instruction would start afresh on work that is half done.
  const repeatable = run.trigger !== 'test' && run.trigger !== 'continue';
  const wanted = repeatable && run.attempt <= task.retries && PASSING.includes(run.reason);
  return wanted && !run.uncertainEffects
    ? now + task.retryDelaySeconds * SECOND * 2 ** (run.attempt - 1)
    : null;
}

/** Stores an ended run and all that follows from it. The caller holds the transaction. */
export function storeEnd(
  parts: RunParts,
  end: { run: RunSummary; task: Task; answer: string | null; before: RunState | null },
): void {
  const { ledger, events } = parts;
  const { task, answer, before } = end;
  const run = ledger.runs.update(end.run.id, {
    ...end.run,
    unread: end.run.unread && !end.run.silent,
  });
  if (!run) return;
  ledger.runs.setProgress(run.id, null);
  if (answer !== null) ledger.runs.setText(run.id, 'answer', answer);
  ledger.runs.index(run, answer);
  ledger.usage.add(run, Date.now());
  ledger.afterCommit(() => events.emit('run', run, task, before));
  for (const extension of parts.extensionsOf(task)) extension.ended?.({ run, task, answer });
}

/** Counts failures in a row, and pauses the task when there are too many. */
export function trackStreak(parts: RunParts, run: RunSummary, now: number): void {
  const { tasks, cursors, settings, ledger, notices } = parts;
  const task = tasks.get(run.taskId);
  const failed = FAILURE_STATES.includes(run.state);
  if (!task || (!failed && run.state !== 'done')) return;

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
