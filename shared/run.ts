import * as z from 'zod';
import { modelChoiceSchema } from './host';
import { landingSchema } from './landing';
import { LIMITS } from './limits';
import { runCostSchema } from './money/cost';
import { reviewSchema } from './review';
import { RUN_STATES } from './run-states';
import { instant, textSchema, tokenUsageSchema } from './schemas';

export type { Review } from './review';
export * from './run-states';
export { tokenUsageSchema } from './schemas';
export * from './token-usage';

/** Faults of the model's service that pass by themselves, and those that the user must mend. */
export const OUTAGE_REASONS = ['rate-limit', 'model-outage'] as const;
export const ACCOUNT_REASONS = ['bad-key', 'signed-out', 'no-balance'] as const;

export const WAIT_REASONS = [
  'host-unreachable',
  'off-peak',
  'finish-by',
  'queue',
  'conversation-busy',
  'retry',
  'snoozed',
  'paused',
  'folder-busy',
  'bridge-missing',
  ...OUTAGE_REASONS,
  ...ACCOUNT_REASONS,
] as const;
export type WaitReason = (typeof WAIT_REASONS)[number];

export const ABSENCE_REASONS = ['asleep', 'app-not-running'] as const;
export type AbsenceReason = (typeof ABSENCE_REASONS)[number];

export const BLOCK_REASONS = [
  'workspace-missing',
  'workspace-too-wide',
  'conversation-missing',
  'conversation-archived',
  'preset-missing',
  'preset-not-read-only',
  'model-missing',
  'permission-unconfirmed',
  'worktree-unavailable',
] as const;
export type BlockReason = (typeof BLOCK_REASONS)[number];

export const REASONS = [
  ...WAIT_REASONS,
  ...ABSENCE_REASONS,
  ...BLOCK_REASONS,
  'model-error',
  'tool-call-as-text',
  'tool-not-allowed',
  'agent-gave-up',
  'output-limit',
  'host-refused',
  'conversation-held',
  'may-have-run',
  'host-interrupted',
  'timeout',
  'cancelled-by-user',
  'stopped-in-dsh',
  'stopped-by-plugin',
  'run-token-limit',
  'task-token-limit',
  'daily-token-limit',
  'run-cost-limit',
  'task-daily-cost-limit',
  'task-monthly-cost-limit',
  'daily-cost-limit',
  'monthly-cost-limit',
  'no-price',
  'overlap',
  'skipped-by-user',
  'rescheduled',
  'task-ended',
  'earlier-step-failed',
  'nothing-to-do',
  'check-says-done',
  'check-failed',
  'fetch-failed',
  'setup-failed',
  'worktrees-full',
  'verify-failed',
  'verify-unavailable',
  'internal-error',
  'records-lost',
] as const;
export type Reason = (typeof REASONS)[number];

export const ATTENTION_FLAGS = [
  'request-unanswered',
  'no-sandbox',
  'tool-refused',
  'tools-denied',
  'tools-failed',
  'empty-answer',
  'answered-the-user',
  'background-job',
] as const;
export type Attention = (typeof ATTENTION_FLAGS)[number];

/** What a record says beside its outcome, without making it a problem. */
export const RUN_NOTES = [
  'jobs-stopped',
  'request-lost',
  'outage-passed',
  'ended-task',
  'steer-unheard',
] as const;
export type RunNote = (typeof RUN_NOTES)[number];

/** A `job` is one that the agent waits for. It has left a `background-job` to itself. `waking`: nothing is at work, but DSH may yet wake the agent. */
export const WAITING_FOR = ['turn', 'subagent', 'job', 'background-job', 'waking'] as const;
export type WaitingFor = (typeof WAITING_FOR)[number];

/** One thing that a run set going. A subagent's own follow it, one level deeper. */
export const workItemSchema = z.object({
  kind: z.enum(['goal', 'subagent', 'job']),
  label: z.string(),
  depth: z.number(),
  state: z.enum(['running', 'done', 'failed', 'stopped']),
  tokens: z.number().nullable(),
});
export type WorkItem = z.output<typeof workItemSchema>;

/** `failed` includes the denied calls. */
export const toolTallySchema = z.object({
  calls: z.number(),
  failed: z.number(),
  denied: z.number(),
});
export type ToolTally = z.output<typeof toolTallySchema>;

export const addTools = (a: ToolTally, b: ToolTally): ToolTally => ({
  calls: a.calls + b.calls,
  failed: a.failed + b.failed,
  denied: a.denied + b.denied,
});

const questionSchema = z.object({
  id: z.string(),
  text: z.string(),
  options: z.array(z.string()),
  /** What each option means, in the same order. */
  descriptions: z.array(z.string()).optional(),
  multiple: z.boolean(),
});
export type Question = z.output<typeof questionSchema>;

/** Requests wait in turn, so only the first has a time at which it is denied. */
const asked = { id: z.string(), deniedAt: instant.optional() };

export const pendingRequestSchema = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('approval'),
    ...asked,
    tool: z.string(),
    detail: z.string(),
    /** The lines that a write or an edit names, each after a - or a +. */
    diff: z.string().optional(),
  }),
  z.object({ kind: z.literal('question'), ...asked, questions: z.array(questionSchema) }),
]);
export type PendingRequest = z.output<typeof pendingRequestSchema>;

export const requestAnswerSchema = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('approve') }),
  z.strictObject({ kind: z.literal('deny') }),
  z.strictObject({
    kind: z.literal('reply'),
    answers: z.array(
      z.strictObject({
        id: z.string(),
        selected: z.array(z.string()),
        custom: z.string().optional(),
      }),
    ),
  }),
]);
export type RequestAnswer = z.output<typeof requestAnswerSchema>;

/** How the task's verify command last ended. */
export const verificationSchema = z.object({
  command: z.string(),
  passed: z.boolean(),
  /** How often the agent had been told to mend a failure by then. */
  fixes: z.number(),
  /** The end of what it printed. */
  output: z.string(),
});
export type Verification = z.output<typeof verificationSchema>;

export const sendStatusSchema = z.object({
  channelId: z.string(),
  channelName: z.string(),
  state: z.enum(['pending', 'sent', 'failed']),
  attempts: z.number(),
  error: z.string().nullable(),
  /** `error` in each language. */
  errorText: textSchema.optional(),
});
export type SendStatus = z.output<typeof sendStatusSchema>;

/** A run without its long texts, as lists and pushes carry it. */
export const runSummarySchema = z.object({
  id: z.string(),
  taskId: z.string(),
  taskName: z.string(),
  taskRevision: z.number(),
  trigger: z.enum([
    'schedule',
    'boot',
    'chain',
    'hook',
    'files',
    'commit',
    'manual',
    'test',
    'retry',
    'continue',
    'reply',
    'snooze',
  ]),
  /** The run that this one retries, continues, replies to, snoozes or was started by. */
  parentRunId: z.string().nullable(),
  /** In a chain, the further runs whose answers were merged into this one, oldest first. */
  mergedRunIds: z.array(z.string()),
  state: z.enum(RUN_STATES),
  reason: z.enum(REASONS).nullable(),
  /** Words from DSH, the model's service or a check, beside the reason. */
  detail: z.string().nullable(),
  /** `detail` in each language, where Belfry's own words are in it. */
  detailText: textSchema.nullable(),
  attention: z.enum(ATTENTION_FLAGS).nullable(),
  lateReason: z.enum([...ABSENCE_REASONS, ...WAIT_REASONS]).nullable(),
  /** A `missed` or `skipped` record can stand for many occurrences, of which `dueAt` is the last. A run can stand for many events. */
  occurrences: z.number(),
  firstDueAt: instant.nullable(),
  attempt: z.number(),
  /** The host died mid-turn, and the agent was told to carry on. */
  carriedOn: z.boolean(),
  /** It could write and was cut short, so some of its changes may have been made. */
  uncertainEffects: z.boolean(),
  dueAt: instant,
  claimedAt: instant,
  waitingUntil: instant.nullable(),
  sentAt: instant.nullable(),
  deliveredAt: instant.nullable(),
  startedAt: instant.nullable(),
  finishedAt: instant.nullable(),
  conversationId: z.string().nullable(),
  conversationTitle: z.string().nullable(),
  conversationArchived: z.boolean(),
  /** The id under which DSH's log holds the prompt. */
  requestId: z.string().nullable(),
  model: modelChoiceSchema.nullable(),
  /** What its conversation allowed when it was sent, in DSH's words. */
  permission: z.string().nullable(),
  /** Both count its subagents too. */
  tokens: tokenUsageSchema,
  tools: toolTallySchema,
  /** How many of `tokens` are estimated, for requests that were cut off. */
  estimatedTokens: z.number(),
  cost: runCostSchema
    .nullable()
    .describe('Fixed when it ends. Null if it used no tokens, or ended before costs were kept.'),
  work: z.array(workItemSchema),
  /** The tools outside its task's list that it called, or said that it needs. */
  refusedTools: z.array(z.string()),
  /** While it runs. */
  waitingFor: z.enum(WAITING_FOR).nullable(),
  notes: z.array(z.enum(RUN_NOTES)),
  /** Whether it was sent in off-peak hours. */
  offPeak: z.boolean(),
  requests: z.array(pendingRequestSchema),
  /** The start of the answer, or a plain reminder's text. */
  excerpt: z.string().nullable(),
  unread: z.boolean(),
  /** It found nothing to report, so nobody was told. */
  silent: z.boolean(),
  verification: verificationSchema.nullable(),
  review: reviewSchema.nullable(),
  landing: landingSchema.nullable(),
  sends: z.array(sendStatusSchema),
});
export type RunSummary = z.output<typeof runSummarySchema>;

export const tidyInput = (given: string): string =>
  given
    .replace(/^\uFEFF/, '')
    .replaceAll('\r\n', '\n')
    .toWellFormed();

export const runInputSchema = z.string().max(LIMITS.inputLength).overwrite(tidyInput);

export const runSchema = runSummarySchema.extend({
  /** What its event brought, or the user gave it. For a reply, the user's words. */
  input: z.string().nullable(),
  /** The instruction as it was sent. */
  prompt: z.string().nullable(),
  answer: z.string().nullable(),
});
export type Run = z.output<typeof runSchema>;
