import * as z from 'zod';
import { LIMITS } from '../limits';
import { requestAnswerSchema, RUN_STATES, runSchema, runSummarySchema } from '../run';
import { identifier, instant } from '../schemas';
import { written } from '../task/written';
import { mutation, nothing, query } from './define';

export const runFilterSchema = z.strictObject({
  taskId: identifier.optional(),
  states: z.array(z.enum(RUN_STATES)).optional(),
  unread: z.boolean().optional(),
  /** Only runs that went wrong, were missed or carry an attention flag. */
  problems: z.boolean().optional(),
  /** Only runs whose changes in a worktree wait for a decision. */
  toReview: z.boolean().optional(),
  /** Words in the task's name, the instruction, the input, the answer, the detail or the outcome. */
  search: z.string().max(200).optional(),
  dueFrom: instant.optional(),
  dueTo: instant.optional(),
});
export type RunFilter = z.output<typeof runFilterSchema>;

const runQuery = {
  ...runFilterSchema.shape,
  cursor: z.int().optional().describe('The `next` of the previous page.'),
  limit: z.int().min(1).max(LIMITS.pageSize).default(100),
};

const page = {
  next: z.number().nullable(),
  /** Records due before this may have been pruned. */
  prunedBefore: instant.nullable(),
};

const oneRun = { id: identifier };

export const runCommands = {
  'runs.list': query(
    'Records, newest first.',
    runQuery,
    z.object({ items: z.array(runSchema), ...page }),
  ),
  'runs.browse': query(
    'Like runs.list, without the instructions and answers.',
    runQuery,
    z.object({ items: z.array(runSummarySchema), ...page }),
  ),
  'runs.get': query('One record.', oneRun, runSchema),
  'runs.wait': query(
    'One record, as soon as its state differs from the given one or it asks something new, or after 25 seconds.',
    { ...oneRun, state: z.enum(RUN_STATES) },
    runSchema,
  ),
  'runs.cancel': mutation('Stops a run. It undoes nothing.', oneRun, runSchema),
  'runs.retry': mutation(
    'Sends the instruction of an ended run again, as a new run. If it has a retry that is unfinished or went well, that run is given instead.',
    oneRun,
    runSchema,
  ),
  'runs.continue': mutation(
    'Tells the agent of a run that was cut short to carry on. A repeat gives the same run, unless that went wrong.',
    oneRun,
    runSchema,
  ),
  'runs.reply': mutation(
    "Sends words to an ended run's agent, as a new run in its conversation. While that run is unfinished, the same words give the same run.",
    { ...oneRun, text: written(LIMITS.promptLength) },
    runSchema,
  ),
  'runs.snooze': mutation(
    'Shows a plain reminder again later. A snooze that waits is moved.',
    {
      ...oneRun,
      seconds: z
        .int()
        .min(1)
        .max(7 * 24 * 3600),
    },
    runSchema,
  ),
  'runs.answer': mutation(
    'Answers an approval or a question.',
    { ...oneRun, request: identifier, answer: requestAnswerSchema },
    runSchema,
  ),
  'runs.markRead': mutation(
    'Marks records as read or unread. Without ids: all, or all of one task.',
    {
      ids: z.array(identifier).max(LIMITS.pageSize).optional(),
      taskId: identifier.optional(),
      read: z.boolean().default(true),
    },
    nothing,
  ),
};
