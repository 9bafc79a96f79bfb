import * as z from 'zod';
import { timingSchema } from '../calendar/schedule';
import { modelChoiceSchema } from '../host';
import { runCostSchema } from '../money/cost';
import { usageRowSchema } from '../money/usage';
import { identifier } from '../schemas';
import { ruleInputSchema } from '../task/rule';
import { query } from './define';

const modelRowSchema = usageRowSchema
  .pick({ tokens: true, offPeakTokens: true, cost: true, saved: true, unpricedTokens: true })
  .extend({ provider: z.string(), model: z.string().describe('Empty if it was not recorded.') });
export type ModelRow = z.output<typeof modelRowSchema>;

export const costCommands = {
  'runs.usage': query(
    'Outcomes, durations, tokens and cost: by the local day on which runs were due, by model, and for the 100 tasks that used most.',
    { taskId: identifier.optional(), days: z.int().min(1).max(366).default(28) },
    z.object({
      currency: z.string(),
      total: usageRowSchema,
      days: z.array(usageRowSchema.extend({ day: z.iso.date() })),
      models: z.array(modelRowSchema),
      tasks: z.array(usageRowSchema.extend({ taskId: z.string(), taskName: z.string() })),
      deletedTasks: usageRowSchema.nullable(),
      otherTasks: usageRowSchema.nullable().describe('The rest of the total.'),
      otherCurrencies: z
        .array(z.object({ currency: z.string(), cost: z.number() }))
        .describe('What was spent before the currency was changed.'),
    }),
  ),
  'tasks.estimate': query(
    "What a rule would cost in the next 30 days, at today's prices.",
    {
      rule: ruleInputSchema,
      timing: timingSchema.default({ mode: 'on-time' }),
      model: modelChoiceSchema.nullable().default(null),
      taskId: identifier.optional(),
      runId: identifier.optional().describe('A run to go by, such as a test run.'),
    },
    z.object({
      runs: z.number().nullable().describe('Null for an event: the cost is then that of one run.'),
      cost: runCostSchema.nullable(),
      basis: z.enum(['run', 'task', 'other-tasks', 'assumed']),
    }),
  ),
};
