import { engineMessages } from '../../../shared/messages/engine';
import { reasonMessages } from '../../../shared/messages/reasons';
import { totalTokens, type RunSummary, type TokenUsage } from '../../../shared/run';
import type { Task } from '../../../shared/task';
import type { Stores } from '../store/stores';
import { localDay } from '../store/usage-table';

type Limit = 'run-token-limit' | 'task-token-limit' | 'daily-token-limit';

/** The limits on tokens. The day's totals include runs that are still going. */
export class Budget {
  constructor(
    private readonly stores: Pick<Stores, 'ledger' | 'settings' | 'notices'>,
    private readonly running: () => RunSummary[],
  ) {}

  /** How many more tokens a run that has `spent` these may use, and which limit says so. */
  allowance(spent: TokenUsage, task: Task, now: number): { tokens: number; limit: Limit } {
    const { ledger, settings } = this.stores;
    const { tokensPerRun, tokensPerTaskPerDay, tokensPerDay } = settings.current;
    const today = (taskId?: string): number =>
      this.running()
        .filter((other) => taskId === undefined || other.taskId === taskId)
        .reduce(
          (sum, other) => sum + totalTokens(other.tokens),
          ledger.usage.tokensOn(localDay(now), taskId),
        );
    const left: [Limit, number][] = [
      ['run-token-limit', (task.tokensPerRun ?? tokensPerRun) - totalTokens(spent)],
      ['daily-token-limit', tokensPerDay - today()],
      ['task-token-limit', (task.tokensPerDay ?? tokensPerTaskPerDay) - today(task.id)],
    ];
    const [limit, tokens] = left.reduce((least, each) =>
      Math.max(each[1], 0) < least[1] ? each : least,
    );
    return { tokens, limit };
  }

  /** The limit that the run has reached, if any. A daily one also raises one notice a day. */
  reached(run: RunSummary, task: Task, now: number): Limit | null {
    const { tokens, limit } = this.allowance(run.tokens, task, now);
    if (tokens > 0) return null;
    if (limit === 'run-token-limit') return limit;
    return this.#alert(limit, localDay(now), limit === 'task-token-limit' ? task : null);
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
