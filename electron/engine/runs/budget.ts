import { engineMessages } from '../../../shared/messages/engine';
import { reasonMessages } from '../../../shared/messages/reasons';
import { totalTokens, type RunSummary } from '../../../shared/run';
import type { Task } from '../../../shared/task';
import type { Stores } from '../store/stores';
import { localDay } from '../store/usage-table';

type Limit = 'run-token-limit' | 'task-token-limit' | 'daily-token-limit';

/** The limits on tokens. The day's totals include runs that are still going. */
export class Budget {
  constructor(
    private readonly stores: Stores,
    private readonly running: () => RunSummary[],
  ) {}

  /** The limit that the run has reached, if any. A daily one also raises one notice a day. */
  reached(run: RunSummary, task: Task, now: number): Limit | null {
    const { ledger, settings } = this.stores;
    const { tokensPerRun, tokensPerTaskPerDay, tokensPerDay } = settings.current;
    const day = localDay(now);
    const spent = (taskId?: string): number =>
      this.running()
        .filter((other) => taskId === undefined || other.taskId === taskId)
        .reduce(
          (sum, other) => sum + totalTokens(other.tokens),
          ledger.usage.tokensOn(day, taskId),
        );

    if (totalTokens(run.tokens) >= (task.tokensPerRun ?? tokensPerRun)) return 'run-token-limit';
    if (spent() >= tokensPerDay) return this.#alert('daily-token-limit', day, null);
    if (spent(task.id) >= (task.tokensPerDay ?? tokensPerTaskPerDay))
      return this.#alert('task-token-limit', day, task);
    return null;
  }

  #alert(limit: Limit, day: string, task: Task | null): Limit {
    const { label, advice } = reasonMessages[limit];
    this.stores.notices.raise({
      id: `${limit}:${day}:${task?.id ?? ''}`,
      kind: 'token-limit',
      title: task ? engineMessages.taskTokenLimit(task.name) : label,
      body: advice,
      taskId: task?.id,
    });
    return limit;
  }
}
