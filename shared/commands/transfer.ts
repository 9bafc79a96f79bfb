import * as z from 'zod';
import { hostReminderSchema } from '../host';
import { identifier, instant, textSchema } from '../schemas';
import { taskContentSchema } from '../task';
import { TASK_STATUSES } from '../task/view';
import { mutation, query } from './define';
import { runFilterSchema } from './runs';

export const importResultSchema = z.object({
  source: z.string(),
  /** How to stop the other scheduler from firing too. */
  switchOff: textSchema.nullable(),
  tasks: z.array(
    z.object({
      id: z.string(),
      ...taskContentSchema.shape,
      status: z.enum(TASK_STATUSES),
      nextDueAt: instant.nullable(),
      next: z.array(instant),
      alreadyImported: z.boolean(),
      /** Its old scheduler had it paused, so "start them all" should leave it alone. */
      wasPaused: z.boolean(),
      /** None was stored, so it takes the import's `workspace`. */
      lackedWorkspace: z.boolean(),
      notes: z.array(textSchema),
    }),
  ),
  rejected: z.array(
    z.object({
      id: z.string().nullable(),
      name: z.string().nullable(),
      reason: z.string(),
      message: textSchema,
    }),
  ),
});
export type ImportResult = z.output<typeof importResultSchema>;

const importInput = {
  path: z.string().min(1).max(4096),
  /** For tasks whose scheduler stored no workspace. */
  workspace: z.string().min(1).max(4096).optional(),
  after: instant.optional(),
};

export const transferCommands = {
  'import.discover': query(
    "Other schedulers' stores under DSH_HOME that hold tasks not yet imported.",
    {},
    z.array(z.object({ source: z.string(), path: z.string(), tasks: z.number() })),
  ),
  'import.preview': query('What importing a file would give.', importInput, importResultSchema),
  'import.apply': mutation('Imports the tasks of a file, paused.', importInput, importResultSchema),
  'reminders.list': query(
    "DSH's own reminders, where the host lists them.",
    {},
    z.array(hostReminderSchema.omit({ row: true })),
  ),
  'reminders.move': mutation(
    'Makes a DSH reminder a Belfry task, and deletes it in DSH.',
    { id: identifier },
    importResultSchema,
  ),
  'export.tasks': query(
    'All tasks, without secrets, as a document that can be imported.',
    {},
    z.looseObject({}),
  ),
  'export.records': mutation(
    'Writes records to a CSV file.',
    { path: z.string().min(1).max(4096), ...runFilterSchema.shape },
    z.object({ records: z.number() }),
  ),
};
