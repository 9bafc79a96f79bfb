import { FAILURE_STATES, type RunSummary } from '../../../shared/run';
import type { Task } from '../../../shared/task';
import { leaderOf } from '../../../shared/task/events';
import { text } from '../../../shared/text';
import { currentLanguage } from '../store/language';
import { isOnHold, type Cursors } from '../store/cursors';
import { retryAt } from '../runs/ending';
import { idFrom } from '../runs/ids';
import { carriedText } from '../features/carried-text';
import type { Stores } from '../store/stores';
import type { RunStarter, Trigger } from './trigger';

const LEADERS_OUTCOME = text(
  'This run was started by the end of another task. Here are its name, outcome and answer.',
  '本次运行由另一个任务的结束触发。以下是该任务的名称、结果和回答。',
);

/** A run that was skipped, missed, cancelled or only a test or a reply has finished no work. */
export function follows({ rule }: Pick<Task, 'rule'>, run: RunSummary): boolean {
  if (rule.kind !== 'after-task' || rule.taskId !== run.taskId) return false;
  if (['test', 'snooze', 'reply'].includes(run.trigger)) return false;
  return run.state === 'done' || (rule.on === 'any' && FAILURE_STATES.includes(run.state));
}

/** Starts the tasks that follow a task, and gives each the outcome of the run that started it. */
export function chain(
  stores: Pick<Stores, 'tasks' | 'settings' | 'ledger'>,
  cursors: Cursors,
  starter: Pick<RunStarter, 'start'>,
): Trigger {
  const { runs } = stores.ledger;
  let index: { of: readonly Task[]; followers: Map<string | null, Task[]> } | undefined;

  function followersOf(taskId: string): Task[] {
    const all = stores.tasks.all();
    if (index?.of !== all)
      index = { of: all, followers: Map.groupBy(all, ({ rule }) => leaderOf(rule)) };
    return index.followers.get(taskId) ?? [];
  }

  /** A retry is given what the run that it repeats was given. */
  function causeOf(run: RunSummary): RunSummary | undefined {
    const parent = run.parentRunId === null ? undefined : runs.get(run.parentRunId);
    return parent && run.trigger !== 'chain' ? causeOf(parent) : parent;
  }

  return {
    extension: {
      appliesTo: ({ id, rule }) => leaderOf(rule) !== null || followersOf(id).length > 0,
      ended({ run, task: leader }) {
        const now = Date.now();
        // Only the last attempt counts.
        if (retryAt(run, leader, now) !== null) return;
        for (const task of followersOf(leader.id)) {
          if (!follows(task, run) || isOnHold(task, cursors.of(task, now), now)) continue;
          const id = idFrom(run.id, task.id);
          starter.start(task, { trigger: 'chain', parentRunId: run.id, id });
        }
      },
      brief({ run }) {
        const leader = causeOf(run);
        if (!leader) return Promise.resolve({});
        const outcome = [leader.state, leader.reason, leader.attention].filter(Boolean).join(', ');
        const answer = runs.text(leader.id).answer ?? leader.detail ?? leader.excerpt ?? '';
        const words = `${leader.taskName}\n${outcome}\n\n${answer}`;
        const section = carriedText(LEADERS_OUTCOME, words, currentLanguage(stores));
        return Promise.resolve({ sections: [section] });
      },
    },
  };
}
