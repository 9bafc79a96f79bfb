import { LIMITS } from '../../../../shared/limits';
import { FAILURE_STATES, hasEndedTask, type RunSummary } from '../../../../shared/run';
import type { Task } from '../../../../shared/task';
import { leaderOf } from '../../../../shared/task/events';
import { followersOf } from '../../../../shared/task/followers';
import { hasNoNews } from '../../features/silence/silence';
import { retryAt } from '../../runs/ending';
import type { EndContext } from '../../runs/extension';
import { idFrom } from '../../runs/ids';
import type { Cause } from '../../runs/open-runs';
import { isOnHold, type Cursors } from '../../store/cursors';
import type { Stores } from '../../store/stores';
import type { RunStarter, Trigger } from '../trigger';
import { earlierSteps, reportOf, type EarlierStepParts } from './earlier-steps';

interface Parts extends EarlierStepParts, Pick<Stores, 'tasks'> {
  cursors: Cursors;
  openRuns: EarlierStepParts['openRuns'] & RunStarter;
}

/** Null if the steps after it have nothing to go on: it has finished no work, or found no news. */
export function endOf({ run, task, answer }: EndContext): 'done' | 'failed' | null {
  if (['test', 'snooze', 'reply'].includes(run.trigger)) return null;
  if (FAILURE_STATES.includes(run.state)) return 'failed';
  // What follows a watch is meant for the thing watched for, and not for a report on the way.
  if (task.untilDone && !hasEndedTask(run)) return null;
  return run.state === 'done' && !hasNoNews({ run, answer }) ? 'done' : null;
}

const startsOn = ({ rule }: Task, end: 'done' | 'failed'): boolean =>
  rule.kind === 'after-task' && (rule.on === 'any' || rule.on === end);

const causeBy = (run: RunSummary, step: Task): Cause => ({
  trigger: 'chain',
  parentRunId: run.id,
  id: idFrom(run.id, step.id),
});

const inputFrom = ({ run, answer }: EndContext): string =>
  reportOf(run, answer).slice(0, LIMITS.inputLength).toWellFormed();

const RECORDS_SEARCHED = 20;

/** What the step would have been given by the latest run that starts it, if there is one. */
export function latestCause(
  { ledger }: Pick<Stores, 'ledger'>,
  step: Task,
): Pick<Cause, 'parentRunId' | 'input'> {
  const taskId = leaderOf(step.rule);
  if (!taskId) return {};
  const states = ['done' as const, ...FAILURE_STATES];
  for (const run of ledger.runs.page({ taskId, states, limit: RECORDS_SEARCHED }).items) {
    const ended = { run, task: ledger.snapshots.of(run), answer: ledger.runs.text(run.id).answer };
    const end = endOf(ended);
    if (end && startsOn(step, end)) return { parentRunId: run.id, input: inputFrom(ended) };
  }
  return {};
}

/** Starts the tasks that follow a task, or records that its failure kept them from starting. */
export function chain(parts: Parts): Trigger {
  const { tasks, cursors, openRuns } = parts;
  const after = ({ id }: Task): Task[] => followersOf(tasks.all(), id);
  const isLive = (step: Task): boolean => !isOnHold(step, cursors.of(step, Date.now()), Date.now());

  function start(step: Task, ended: EndContext): void {
    const { run } = ended;
    // A refusal here would undo the end of the run before it.
    if (openRuns.ofTask(step.id).length >= LIMITS.unfinishedRunsOfTask)
      return void openRuns.record(step, causeBy(run, step), {
        state: 'skipped',
        reason: 'overlap',
      });
    openRuns.start(step, { ...causeBy(run, step), input: inputFrom(ended) });
  }

  function skipFrom(first: Task, { run }: EndContext): void {
    const steps = new Set([first]);
    for (const step of steps) {
      if (step.id === run.taskId) continue;
      for (const next of after(step)) steps.add(next);
      const outcome = {
        state: 'skipped',
        reason: 'earlier-step-failed',
        detail: run.taskName,
      } as const;
      if (isLive(step)) openRuns.record(step, causeBy(run, step), outcome);
    }
  }

  return {
    extension: {
      appliesTo: (task) => leaderOf(task.rule) !== null || after(task).length > 0,
      brief: earlierSteps(parts),
      ended(context) {
        const end = endOf(context);
        // Only the last attempt counts.
        if (end === null || retryAt(context.run, context.task, Date.now()) !== null) return;
        for (const step of after(context.task)) {
          if (startsOn(step, end) && isLive(step)) start(step, context);
          else if (end === 'failed' && !startsOn(step, end)) skipFrom(step, context);
        }
      },
    },
  };
}
