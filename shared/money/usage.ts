import * as z from 'zod';
import { END_STATES, type EndState } from '../run';
import { DAY, toIso } from '../time';
import { tokenUsageSchema } from '../schemas';
import { addTokens, NO_TOKENS, scaleTokens, totalTokens } from '../token-usage';
import { chargeOf, chargeSchema, type Charge } from './cost';

export const usageRowSchema = z.object({
  runs: z.number().describe('Records that have ended.'),
  outcomes: z.record(z.enum(END_STATES), z.number()),
  done: z.number(),
  failed: z.number().describe('Failed, timed out, interrupted or blocked.'),
  notRun: z.number().describe('Skipped, missed or cancelled.'),
  /** From start to finish, summed over the `timedRuns` that had both. */
  durationMs: z.number(),
  timedRuns: z.number(),
  tokens: tokenUsageSchema,
  /** The part of `tokens` that was spent off-peak. */
  offPeakTokens: tokenUsageSchema,
  cost: chargeSchema.shape.amount,
  saved: chargeSchema.shape.saved,
  unpricedTokens: chargeSchema.shape.unpricedTokens,
});
export type UsageRow = z.output<typeof usageRowSchema>;

/** The part of a row that the rows by model have too. */
export type Spent = Pick<
  UsageRow,
  'tokens' | 'offPeakTokens' | 'cost' | 'saved' | 'unpricedTokens'
>;

export const asCost = ({ amount, ...rest }: Charge): Omit<Spent, 'tokens' | 'offPeakTokens'> => ({
  cost: amount,
  ...rest,
});

const eachOutcome = (count: (state: EndState) => number): UsageRow['outcomes'] =>
  Object.fromEntries(END_STATES.map((state) => [state, count(state)])) as UsageRow['outcomes'];

export const NO_USAGE: UsageRow = {
  runs: 0,
  outcomes: eachOutcome(() => 0),
  done: 0,
  failed: 0,
  notRun: 0,
  durationMs: 0,
  timedRuns: 0,
  tokens: NO_TOKENS,
  offPeakTokens: NO_TOKENS,
  cost: 0,
  saved: 0,
  unpricedTokens: 0,
};

function combineSpent(a: Spent, b: Spent, sign: 1 | -1): Spent {
  const tokens = addTokens(a.tokens, scaleTokens(b.tokens, sign));
  const all = totalTokens(tokens);
  const charge = chargeOf(all, {
    priced: all - (a.unpricedTokens + sign * b.unpricedTokens),
    amount: Math.max(0, (a.cost ?? 0) + sign * (b.cost ?? 0)),
    saved: Math.max(0, a.saved + sign * b.saved),
  });
  const offPeakTokens = addTokens(a.offPeakTokens, scaleTokens(b.offPeakTokens, sign));
  return { tokens, offPeakTokens, ...asCost(charge) };
}

function combine(a: UsageRow, b: UsageRow, sign: 1 | -1): UsageRow {
  return {
    runs: a.runs + sign * b.runs,
    outcomes: eachOutcome((state) => a.outcomes[state] + sign * b.outcomes[state]),
    done: a.done + sign * b.done,
    failed: a.failed + sign * b.failed,
    notRun: a.notRun + sign * b.notRun,
    durationMs: a.durationMs + sign * b.durationMs,
    timedRuns: a.timedRuns + sign * b.timedRuns,
    ...combineSpent(a, b, sign),
  };
}

export const addUsage = (a: UsageRow, b: UsageRow): UsageRow => combine(a, b, 1);
export const subtractUsage = (a: UsageRow, b: UsageRow): UsageRow => combine(a, b, -1);
export const subtractSpent = (a: Spent, b: Spent): Spent => combineSpent(a, b, -1);

/** From 0 to 1, or null when no tokens were spent. */
export function offPeakShare({ tokens, offPeakTokens }: Spent): number | null {
  const total = totalTokens(tokens);
  return total === 0 ? null : totalTokens(offPeakTokens) / total;
}

/** Days summed into weeks, in the same order. Each week is named by its Monday. */
export function usageByWeek(days: (UsageRow & { day: string })[]): (UsageRow & { week: string })[] {
  const weeks = new Map<string, UsageRow>();
  for (const usage of days) {
    const day = new Date(usage.day);
    const monday = toIso(day.getTime() - ((day.getUTCDay() + 6) % 7) * DAY).slice(0, 10);
    weeks.set(monday, addUsage(weeks.get(monday) ?? NO_USAGE, usage));
  }
  return [...weeks].map(([week, usage]) => ({ week, ...usage }));
}
