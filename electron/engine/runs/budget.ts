import { peakSpans } from '../../../shared/calendar/peak';
import { engineMessages } from '../../../shared/messages/engine';
import { moneyWords } from '../../../shared/messages/money';
import { reasonMessages } from '../../../shared/messages/reasons';
import { costOf, tidyAmount, useOfCall, type RunCost } from '../../../shared/money/cost';
import { COST_LIMITS, fullName, priceOf, type ModelName } from '../../../shared/money/prices';
import type { Reason, RunSummary } from '../../../shared/run';
import type { Task } from '../../../shared/task';
import type { Text } from '../../../shared/text';
import { totalTokens, type TokenUsage } from '../../../shared/token-usage';
import type { PromptTrace } from '../dsh/host';
import type { Stores } from '../store/stores';
import { localDay } from '../store/usage/days';
import type { Spending } from '../store/usage/usage-table';
import type { Progress } from './open-run';

type Limit = Exclude<Extract<Reason, `${string}-limit`>, 'rate-limit' | 'output-limit'>;
type Spent = Record<'task' | 'all', Spending>;
/** What a limit leaves. Null if it is not set. */
type Left = [limit: Limit, left: number | null];

/** What runs cost, and the limits in tokens and money. Totals include runs that are still going. */
export class Budget {
  constructor(
    private readonly stores: Pick<Stores, 'ledger' | 'settings' | 'notices'>,
    private readonly running: () => RunSummary[],
  ) {}

  /** Each call is priced by its own model and moment. */
  costOf({ modelCalls: calls }: PromptTrace, { earlier }: Progress): RunCost | null {
    const { prices, calendar } = this.stores.settings.current;
    const times = calls.map(({ at }) => at).sort((a, b) => a - b);
    const peaks = peakSpans(times[0] ?? 0, (times.at(-1) ?? -1) + 1, calendar);
    return costOf(
      [...(earlier.models ?? []), ...calls.map((call) => useOfCall(call, peaks))],
      prices,
    );
  }

  /** How many more tokens a run that has `used` these may use. */
  allowance(used: TokenUsage, task: Task, now: number): number {
    const left = this.#tokensLeft(used, task, this.#spent(task, now));
    return Math.min(...left.map(([, tokens]) => tokens));
  }

  /** Why the run may spend no more, if so. All but a run's own limits also raise a notice. */
  reached(run: RunSummary, task: Task, now: number): Limit | 'no-price' | null {
    const spent = this.#spent(task, now);
    const all = [
      ...this.#tokensLeft(run.tokens, task, spent),
      ...this.#moneyLeft(run, task, spent),
    ];
    const [limit] = all.find(([, left]) => left !== null && left <= 0) ?? [];
    if (!limit) return this.tellOfMissingPrice(run.cost, task, now) ? 'no-price' : null;
    if (limit.startsWith('run-')) return limit;

    const period = localDay(now).slice(0, limit.includes('monthly') ? 'YYYY-MM'.length : undefined);
    if (!limit.startsWith('task-')) this.#tell(limit, `${period}:`, reasonMessages[limit].label);
    else {
      const title =
        limit === 'task-token-limit' ? engineMessages.taskTokenLimit : moneyWords.taskCostLimit;
      this.#tell(limit, `${period}:${task.id}`, title(task.name), task.id);
    }
    return limit;
  }

  /** True, with a notice a day, if a limit in money applies and cannot count one of the models. */
  tellOfMissingPrice(cost: RunCost | null, task: Task, now: number): boolean {
    const settings = this.stores.settings.current;
    if (COST_LIMITS.every((name) => (task[name] ?? settings[name]) === null)) return false;
    const models: ModelName[] = [...(cost?.models ?? []), ...(task.model ? [task.model] : [])];
    const missing = models.find((model) => !priceOf(model, settings.prices));
    if (!missing) return false;
    const name = fullName(missing);
    this.#tell('no-price', `${localDay(now)}:${name}`, moneyWords.noPriceFor(name));
    return true;
  }

  #spent(task: Task, now: number): Spent {
    const { ledger, settings } = this.stores;
    const ended = ledger.usage.spending(task.id, settings.current.prices.currency, now);
    const running = this.running();
    return {
      all: running.reduce(withRun, ended.all),
      task: running.filter(({ taskId }) => taskId === task.id).reduce(withRun, ended.task),
    };
  }

  #tokensLeft(used: TokenUsage, task: Task, spent: Spent): [Limit, number][] {
    const { tokensPerRun, tokensPerTaskPerDay, tokensPerDay } = this.stores.settings.current;
    return [
      ['run-token-limit', (task.tokensPerRun ?? tokensPerRun) - totalTokens(used)],
      ['daily-token-limit', tokensPerDay - spent.all.tokensToday],
      ['task-token-limit', (task.tokensPerDay ?? tokensPerTaskPerDay) - spent.task.tokensToday],
    ];
  }

  #moneyLeft({ cost }: RunSummary, task: Task, spent: Spent): Left[] {
    const { costPerRun, costPerDay, costPerMonth } = this.stores.settings.current;
    const left = (limit: number | null, used: number): number | null =>
      limit && tidyAmount(limit - used);
    return [
      ['run-cost-limit', left(task.costPerRun ?? costPerRun, cost?.amount ?? 0)],
      ['monthly-cost-limit', left(costPerMonth, spent.all.costThisMonth)],
      ['task-monthly-cost-limit', left(task.costPerMonth, spent.task.costThisMonth)],
      ['daily-cost-limit', left(costPerDay, spent.all.costToday)],
      ['task-daily-cost-limit', left(task.costPerDay, spent.task.costToday)],
    ];
  }

  #tell(reason: Limit | 'no-price', key: string, title: Text, taskId?: string): void {
    const kind =
      reason === 'no-price' ? reason : reason.includes('token') ? 'token-limit' : 'cost-limit';
    const body = reasonMessages[reason].advice;
    this.stores.notices.raise({ id: `${reason}:${key}`, kind, title, body, taskId });
  }
}

const withRun = (spent: Spending, { tokens, cost }: RunSummary): Spending => ({
  tokensToday: spent.tokensToday + totalTokens(tokens),
  costToday: spent.costToday + (cost?.amount ?? 0),
  costThisMonth: spent.costThisMonth + (cost?.amount ?? 0),
});
