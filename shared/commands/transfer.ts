import * as z from 'zod';
import { hostReminderSchema } from '../host';
import { identifier, instant, textSchema } from '../schemas';
import { taskContentSchema } from '../task';
import { TASK_STATUSES } from '../task/view';
import { mutation, query } from './define';
import { differenceSchema } from './files';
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
      /** What the file changes in a task that is already here. */
      differences: z.array(differenceSchema),
      /** Its old scheduler had it paused, so "start them all" should leave it alone. */
      wasPaused: z.boolean(),
      /** When its pause was to end. "Start them all" should start it then. */
      pausedUntil: instant.nullable(),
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
  'import.apply': mutation(
    'Imports the tasks of a file, paused, and takes its edits to those that are here.',
    importInput,
    importResultSchema,
  ),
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
