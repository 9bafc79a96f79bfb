import * as z from 'zod';
import { ATTENTION_FLAGS, REASONS, RUN_STATES } from '../run';
import { instant, textSchema } from '../schemas';
import { taskSchema } from './task';

export const TASK_STATUSES = ['active', 'paused', 'ended', 'proposed'] as const;
export type TaskStatus = (typeof TASK_STATUSES)[number];

export const healthSchema = z.object({
  state: z.enum(['on-time', 'queued', 'progressing', 'stalled', 'needs-you', 'blocked', 'failing']),
  reason: z.enum(REASONS).nullable(),
});
export type Health = z.output<typeof healthSchema>;

/** It starts later than it is due if it waits for off-peak hours, a finish-by time or a pause's end. */
export const nextRunSchema = z.object({ dueAt: instant, startsAt: instant });
export type NextRun = z.output<typeof nextRunSchema>;

/** A task together with what running it has produced. */
export const taskViewSchema = z.object({
  ...taskSchema.shape,
  status: z.enum(TASK_STATUSES),
  /** Belfry paused it, after too many failures in a row. */
  pausedByFailures: z.boolean(),
  /** When it ended because the thing watched for had happened. Resuming starts it again. */
  doneAt: instant.nullable(),
  /** The name of the task that it follows. */
  leaderName: z.string().nullable(),
  /** The next occurrence of its rule that has no record yet. */
  nextDueAt: instant.nullable(),
  /** What it will run next, which may be a run that waits. Pauses and skips are allowed for. */
  next: nextRunSchema.nullable(),
  /** The due time of the latest skip that can still be taken back. */
  skippedDueAt: instant.nullable(),
  /** When DSH last took one of its prompts. */
  lastDeliveredAt: instant.nullable(),
  health: healthSchema,
  warnings: z.array(textSchema),
  /** Its latest runs, newest first. */
  recent: z.array(
    z.object({
      id: z.string(),
      state: z.enum(RUN_STATES),
      attention: z.enum(ATTENTION_FLAGS).nullable(),
      dueAt: instant,
    }),
  ),
});
export type TaskView = z.output<typeof taskViewSchema>;

/** Lists leave out the instruction, which can be long. */
export const taskSummarySchema = taskViewSchema.omit({ prompt: true });
export type TaskSummary = z.output<typeof taskSummarySchema>;
