import { FAILURE_STATES, type RunSummary } from '../../../shared/run';
import type { Task } from '../../../shared/task';
import { currentLanguage } from '../store/language';
import { isOnHold } from '../store/cursors';
import type { Services } from '../services';
import { retryAt } from '../runs/ending';
import type { RunExtension } from '../runs/extension';
import { idFrom } from '../runs/ids';
import { carriedText } from '../features/carried-text';
import { promptWords } from '../features/messages';

/** A run that was skipped, missed, cancelled or only a test has finished no work. */
export function startsFollower(run: RunSummary, on: 'done' | 'any'): boolean {
  if (run.trigger === 'test' || run.trigger === 'snooze') return false;
  return run.state === 'done' || (on === 'any' && FAILURE_STATES.includes(run.state));
}

/** Starts the tasks that follow a task. */
export function chainStarts(services: Services): RunExtension {
  let index: { of: readonly Task[]; followers: Map<string | null, Task[]> } | undefined;

  function followersOf(taskId: string): Task[] {
    const all = services.tasks.all();
    if (index?.of !== all) {
      const leaderOf = ({ rule }: Task): string | null =>
        rule.kind === 'after-task' ? rule.taskId : null;
      index = { of: all, followers: Map.groupBy(all, leaderOf) };
    }
    return index.followers.get(taskId) ?? [];
  }

  return {
    appliesTo: (task) => followersOf(task.id).length > 0,
    ended({ run, task: leader }) {
      const now = Date.now();
      // Only the last attempt counts.
      if (retryAt(run, leader, now) !== null) return;
      for (const task of followersOf(leader.id)) {
        if (task.rule.kind !== 'after-task' || !startsFollower(run, task.rule.on)) continue;
        if (isOnHold(task, services.cursors.of(task, now), now)) continue;
        const id = idFrom(run.id, task.id);
        services.runner.start(task, { trigger: 'chain', parentRunId: run.id, id });
      }
    },
  };
}

/** Gives a follower the outcome of the run that started it. */
export function chainInput(services: Services): RunExtension {
  const { runs } = services.ledger;

  /** A retry is given what the run that it repeats was given. */
  function leaderOf(run: RunSummary): RunSummary | undefined {
    const parent = run.parentRunId === null ? undefined : runs.get(run.parentRunId);
    return parent && run.trigger !== 'chain' ? leaderOf(parent) : parent;
  }

  return {
    appliesTo: (task) => task.rule.kind === 'after-task',
    brief({ run }) {
      const leader = leaderOf(run);
      if (!leader) return Promise.resolve({});
      const outcome = [leader.state, leader.reason, leader.attention].filter(Boolean).join(', ');
      const answer = runs.text(leader.id).answer ?? leader.detail ?? leader.excerpt ?? '';
      const words = `${leader.taskName}\n${outcome}\n\n${answer}`;
      const language = currentLanguage(services);
      return Promise.resolve({
        sections: [carriedText(promptWords.parentOutcome, words, language)],
      });
    },
  };
}
