import * as z from 'zod';
import { timingSchema } from '../calendar/schedule';
import { LIMITS } from '../limits';
import { runInputSchema, runSchema } from '../run';
import { identifier, instant, textSchema } from '../schemas';
import { givenOptionsShape, taskContentSchema } from '../task';
import { ruleInputSchema } from '../task/rule';
import { TASK_STATUSES, taskSummarySchema, taskViewSchema } from '../task/view';
import { expectedRevision, mutation, query } from './define';

/** A task as a front hands it in: the rule as typed, and any option left to its default. */
export const taskDraftSchema = taskContentSchema.extend({
  rule: ruleInputSchema,
  ...givenOptionsShape,
});
export type TaskDraft = z.output<typeof taskDraftSchema>;

export const previewSchema = z.object({
  sentence: textSchema,
  zone: z.string(),
  /** In order. A skipped one has no start; a skipped or deferred one has a note that says why. */
  entries: z.array(
    z.object({ dueAt: instant, startsAt: instant.nullable(), note: textSchema.nullable() }),
  ),
  warnings: z.array(textSchema),
});
export type Preview = z.output<typeof previewSchema>;

const oneTask = { id: identifier, expectedRevision };

const taskFilter = {
  status: z.enum(TASK_STATUSES).optional(),
  search: z.string().max(200).optional(),
};

const taskQuery = {
  ...taskFilter,
  offset: z.int().min(0).default(0),
  limit: z.int().min(1).max(LIMITS.pageSize).default(100),
};

export const taskCommands = {
  'tasks.list': query(
    'Tasks, the soonest to start first.',
    taskQuery,
    z.object({ items: z.array(taskViewSchema), total: z.number() }),
  ),
  'tasks.browse': query(
    'Like tasks.list, without the instructions.',
    taskQuery,
    z.object({ items: z.array(taskSummarySchema), total: z.number() }),
  ),
  'tasks.ids': query('The ids of all tasks that match.', taskFilter, z.array(z.string())),
  'tasks.removalWarnings': query(
    'What deleting these tasks would do to others.',
    { ids: z.array(identifier).max(LIMITS.tasks) },
    z.array(textSchema),
  ),
  'tasks.get': query('One task.', { id: identifier }, taskViewSchema),
  'tasks.preview': query(
    'Checks a rule and gives its next starts. With taskId, as an edit of that task.',
    {
      rule: ruleInputSchema,
      timing: timingSchema.optional(),
      taskId: identifier.optional(),
      count: z.int().min(1).max(100).default(5),
    },
    previewSchema,
  ),
  'tasks.create': mutation('Creates a task.', taskDraftSchema.shape, taskViewSchema),
  'tasks.ensure': mutation(
    'Creates a task, unless an active one has the same instruction, rule, target, timing and title.',
    taskDraftSchema.shape,
    z.object({ task: taskViewSchema, created: z.boolean() }),
  ),
  'tasks.update': mutation(
    'Changes the given fields of a task.',
    { ...oneTask, ...taskDraftSchema.partial().shape },
    taskViewSchema,
  ),
  'tasks.duplicate': mutation(
    'Creates a paused copy of a task, with the given fields changed.',
    { ...oneTask, ...taskDraftSchema.partial().shape },
    taskViewSchema,
  ),
  'tasks.pause': mutation(
    'Pauses a task.',
    { ...oneTask, until: instant.optional() },
    taskViewSchema,
  ),
  'tasks.resume': mutation(
    'Resumes a task. Nothing is caught up. A task that was done starts again.',
    oneTask,
    taskViewSchema,
  ),
  'tasks.skipNext': mutation(
    'Skips the run that is next, with a record. With dueAt, only that one, so a repeat skips no other.',
    { ...oneTask, dueAt: instant.optional() },
    taskViewSchema,
  ),
  'tasks.undoSkip': mutation(
    'Takes back the latest skip whose start is still ahead, or the one that is due at dueAt.',
    { ...oneTask, dueAt: instant.optional() },
    taskViewSchema,
  ),
  'tasks.remove': mutation('Deletes a task and its records.', oneTask, taskViewSchema),
  'tasks.bulk': mutation(
    'Pauses, resumes or deletes several tasks at once. Those that it does not apply to are passed over.',
    {
      ids: z.array(identifier).max(LIMITS.tasks),
      action: z.enum(['pause', 'resume', 'remove']),
      until: instant.optional(),
    },
    z.object({ changed: z.number() }),
  ),
  'tasks.run': mutation(
    'Runs a task now. The agent is given the input as data.',
    { ...oneTask, input: runInputSchema.optional() },
    runSchema,
  ),
  'tasks.test': mutation(
    'Runs a draft once, without saving it. With taskId, it has the memory of that task.',
    { ...taskDraftSchema.shape, taskId: identifier.optional(), input: runInputSchema.optional() },
    runSchema,
  ),
};
