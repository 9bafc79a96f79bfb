import * as z from 'zod';
import { hostStatusSchema } from '../host';
import { LIMITS } from '../limits';
import { overviewSchema } from '../overview';
import { ABSENCE_REASONS, runSummarySchema } from '../run';
import { identifier, instant } from '../schemas';
import { preferencesSchema, settingsSchema } from '../settings';
import { expectedRevision, mutation, nothing, query } from './define';

const span = z.object({ from: instant, to: instant });

export const timelineSchema = z.object({
  ...span.shape,
  /** The 60 tasks that start soonest or ran last, each with up to 200 marks either way. */
  rows: z.array(
    z.object({
      taskId: z.string(),
      name: z.string(),
      runs: z.array(
        runSummarySchema.pick({
          id: true,
          state: true,
          attention: true,
          dueAt: true,
          startedAt: true,
          finishedAt: true,
        }),
      ),
      starts: z.array(instant),
      /** It has more starts in the week than are listed. */
      more: z.boolean(),
      /** It has earlier runs in the day than are listed. */
      moreBefore: z.boolean(),
    }),
  ),
  tasksLeftOut: z.number(),
  peak: z.array(span),
  daysOff: z.array(span),
  absences: z.array(span.extend({ reason: z.enum(ABSENCE_REASONS) })),
});
export type Timeline = z.output<typeof timelineSchema>;

export const appCommands = {
  overview: query('The state of Belfry at a glance.', {}, overviewSchema),
  status: query(
    'What is running, and where.',
    {},
    z.object({
      version: z.string(),
      pid: z.number(),
      home: z.string(),
      apiUrl: z.string(),
      host: hostStatusSchema,
      paused: z.boolean(),
      counts: overviewSchema.shape.counts,
      nextDueAt: instant.nullable(),
      nextStartsAt: instant.nullable(),
    }),
  ),
  timeline: query('The past day and the coming week.', {}, timelineSchema),
  'settings.get': query('The settings.', {}, settingsSchema),
  'settings.update': mutation(
    'Changes the given settings.',
    { expectedRevision, ...preferencesSchema.partial().shape },
    settingsSchema,
  ),
  'settings.loadHolidays': mutation(
    "Adds a year of Chinese holidays, from the text of a file in holiday-cn's format.",
    { expectedRevision, text: z.string().max(LIMITS.requestBytes) },
    settingsSchema,
  ),
  'schedule.pause': mutation(
    'Pauses all tasks.',
    { expectedRevision, until: instant.optional() },
    settingsSchema,
  ),
  'schedule.resume': mutation(
    'Ends a pause of all tasks. Nothing is caught up.',
    { expectedRevision },
    settingsSchema,
  ),
  'notices.dismiss': mutation('Dismisses a notice.', { id: identifier }, nothing),
};
