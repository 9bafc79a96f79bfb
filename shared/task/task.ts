import * as z from 'zod';
import { LIMITS } from '../limits';
import { identifier, instant } from '../schemas';
import { taskOptionsSchema } from './options';
import { ruleSchema } from './rule';
import { targetSchema } from './target';
import { written } from './written';

/** All that a user writes about a task. */
export const taskContentSchema = z.strictObject({
  name: written(LIMITS.nameLength),
  prompt: written(LIMITS.promptLength),
  rule: ruleSchema,
  target: targetSchema,
  ...taskOptionsSchema.shape,
});
export type TaskContent = z.output<typeof taskContentSchema>;

export const originSchema = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('user') }),
  z.strictObject({ kind: z.literal('agent'), conversationId: identifier.nullable() }),
  z.strictObject({ kind: z.literal('import'), source: z.string(), sourceId: z.string() }),
]);

export const pausedUntilSchema = z.union([instant, z.literal('resumed-by-hand')]).nullable();
export type PausedUntil = z.output<typeof pausedUntilSchema>;

/** A task as `tasks.json` holds it. */
export const taskSchema = z.strictObject({
  id: identifier,
  revision: z.int().min(1),
  ...taskContentSchema.shape,
  origin: originSchema,
  proposed: z.boolean(),
  pausedUntil: pausedUntilSchema,
  /** Only later occurrences count. Creating, resuming and changing the rule all move it. */
  activeSince: instant,
  createdAt: instant,
  updatedAt: instant,
});
export type Task = z.output<typeof taskSchema>;

const CONTENT_FIELDS = taskContentSchema.keyof().options;

/** The part of a task that a user writes. */
export const contentOf = (task: TaskContent): TaskContent =>
  Object.fromEntries(CONTENT_FIELDS.map((field) => [field, task[field]])) as TaskContent;

export function isPaused(pausedUntil: PausedUntil, now: number): boolean {
  return (
    pausedUntil === 'resumed-by-hand' || (pausedUntil !== null && Date.parse(pausedUntil) > now)
  );
}
