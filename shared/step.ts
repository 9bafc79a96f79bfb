import * as z from 'zod';
import { tokenUsageSchema } from './run';
import { instant } from './schemas';

/**
 * `told`: by Belfry, after the instruction. `steer`: the user's words, as the agent read them.
 * `unheard`: words that the run ended before. `start` and `end` are a subagent's.
 */
export const STEP_KINDS = [
  'text',
  'call',
  'result',
  'start',
  'end',
  'compaction',
  'told',
  'steer',
  'unheard',
] as const;

export const stepSchema = z.object({
  number: z.number().describe('From 1. A gap stands for steps that were not kept.'),
  at: instant,
  kind: z.enum(STEP_KINDS),
  subagent: z.string().nullable().describe("Its label. Null for the run's own agent."),
  depth: z.number().describe("0 for the run's own agent, 1 for its subagents, and so on."),
  tool: z.string().nullable(),
  text: z.string(),
  outcome: z.enum(['ok', 'failed', 'denied', 'declined', 'stopped']).nullable(),
  tokens: tokenUsageSchema.nullable().describe('Of the request to the model that it begins.'),
});
export type Step = z.output<typeof stepSchema>;
export type NewStep = Omit<Step, 'number'>;

export const BLANK_STEP = {
  subagent: null,
  depth: 0,
  tool: null,
  text: '',
  outcome: null,
  tokens: null,
} satisfies Partial<Step>;
