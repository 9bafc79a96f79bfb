// The summed columns of the tables of totals, and how a run and a row of a report relate to them.
import type { ModelCost, ModelUse } from '../../../../shared/money/cost';
import { chargeOf } from '../../../../shared/money/cost';
import { asCost, type Spent, type UsageRow } from '../../../../shared/money/usage';
import { FAILURE_STATES, type RunSummary } from '../../../../shared/run';
import { addTokens, NO_TOKENS, totalTokens } from '../../../../shared/token-usage';

/** The rows for all tasks together. They outlive a task, so deleting it frees no allowance. */
export const ALL_TASKS = '';
/** No task's id holds a space. */
export const DELETED_TASKS = ' deleted';

const TOKENS = [
  'input',
  'output',
  'cached',
  'off_peak_input',
  'off_peak_output',
  'off_peak_cached',
] as const;
const OUTCOMES = [
  'runs',
  'done',
  'failed',
  'timed_out',
  'interrupted',
  'blocked',
  'cancelled',
  'missed',
] as const;

/** Each table's key after `task_id` and `day`, and the columns that it sums. */
export const TABLES = {
  usage: { key: [], sums: [...OUTCOMES, 'duration_ms', 'timed_runs', ...TOKENS] },
  costs: { key: ['provider', 'model', 'currency'], sums: [...TOKENS, 'priced', 'amount', 'saved'] },
  spending: { key: ['currency'], sums: ['tokens', 'amount'] },
} as const;
export type Table = keyof typeof TABLES;
export type Sums<Of extends Table> = Record<(typeof TABLES)[Of]['sums'][number], number>;

type TokenSums = Record<(typeof TOKENS)[number], number>;
export type MoneySums = Pick<Sums<'costs'>, 'priced' | 'amount' | 'saved'>;

const tokenSums = ({
  tokens,
  offPeakTokens,
}: Pick<ModelUse, 'tokens' | 'offPeakTokens'>): TokenSums => ({
  ...tokens,
  off_peak_input: offPeakTokens.input,
  off_peak_output: offPeakTokens.output,
  off_peak_cached: offPeakTokens.cached,
});

export function usageSums({
  state,
  startedAt,
  finishedAt,
  tokens,
  cost,
}: RunSummary): Sums<'usage'> {
  const duration = startedAt && finishedAt ? Date.parse(finishedAt) - Date.parse(startedAt) : null;
  const offPeakTokens = (cost?.models ?? [])
    .map((use) => use.offPeakTokens)
    .reduce(addTokens, NO_TOKENS);
  return {
    runs: 1,
    done: Number(state === 'done'),
    failed: Number(FAILURE_STATES.includes(state)),
    timed_out: Number(state === 'timed-out'),
    interrupted: Number(state === 'interrupted'),
    blocked: Number(state === 'blocked'),
    cancelled: Number(state === 'cancelled'),
    missed: Number(state === 'missed'),
    duration_ms: Math.max(0, duration ?? 0),
    timed_runs: Number(duration !== null),
    ...tokenSums({ tokens, offPeakTokens }),
  };
}

export const costSums = (cost: ModelCost): Sums<'costs'> => ({
  ...tokenSums(cost),
  priced: totalTokens(cost.tokens) - cost.unpricedTokens,
  amount: cost.amount ?? 0,
  saved: cost.saved,
});

export const tokensIn = (sums: TokenSums): Pick<ModelUse, 'tokens' | 'offPeakTokens'> => ({
  tokens: { input: sums.input, output: sums.output, cached: sums.cached },
  offPeakTokens: {
    input: sums.off_peak_input,
    output: sums.off_peak_output,
    cached: sums.off_peak_cached,
  },
});

export const toSpent = (sums: TokenSums & MoneySums): Spent => ({
  ...tokensIn(sums),
  ...asCost(chargeOf(totalTokens(sums), sums)),
});

export function toUsage(sums: Sums<'usage'> & MoneySums): UsageRow {
  const { runs, done, failed, timed_out: timedOut, interrupted, blocked, cancelled, missed } = sums;
  const notRun = runs - done - failed;
  return {
    runs,
    outcomes: {
      done,
      failed: failed - timedOut - interrupted - blocked,
      'timed-out': timedOut,
      cancelled,
      interrupted,
      blocked,
      skipped: notRun - cancelled - missed,
      missed,
    },
    done,
    failed,
    notRun,
    durationMs: sums.duration_ms,
    timedRuns: sums.timed_runs,
    ...toSpent(sums),
  };
}
