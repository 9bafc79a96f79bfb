import * as z from 'zod';
import { DAY_FILTERS } from '../../shared/calendar/schedule';
import { identifier } from '../../shared/schemas';
import { optionArguments } from './option-arguments';

export const WEEKDAYS = ['MO', 'TU', 'WE', 'TH', 'FR', 'SA', 'SU'] as const;

const words = (description: string): z.ZodOptional<z.ZodString> =>
  z.string().optional().describe(description);
const number = (description: string): z.ZodOptional<z.ZodInt> =>
  z.int().optional().describe(description);

/** The names are those of DSH's scheduling plugins, so that prompts written for them still work. */
const schedule = {
  when: words(
    'The schedule in one string, in plain English or Chinese: "tomorrow 9am", "daily 09:00", "weekly mon,wed 09:00", "every 2h", "in 10m", an ISO date and time, RFC 5545 text, "after TASK_ID", "after TASK_ID fails", "on files GLOB", "on commit REF" or "manual". Give one of when, cron and kind.',
  ),
  cron: words('A cron expression of 5 or 6 fields, or a macro such as @daily.'),
  kind: z
    .enum(['once', 'interval', 'hourly', 'daily', 'weekly', 'monthly', 'custom'])
    .optional()
    .describe(
      'once needs at; interval, every_minutes; hourly, minute; daily, time; weekly, weekdays and time; monthly, day and time; custom, every_days and time.',
    ),
  at: words('An ISO date and time.'),
  every_minutes: number('Minutes between runs.'),
  every_days: number('Days between runs.'),
  minute: number('The minute of the hour.'),
  day: number('The day of the month.'),
  time: words('Local time as HH:mm.'),
  weekdays: z.array(z.enum(WEEKDAYS)).optional(),
  time_zone: words("An IANA zone such as Asia/Shanghai. Default: the user's."),
  days: z
    .enum(DAY_FILTERS)
    .optional()
    .describe('Run only on these days. cn-workdays follows the Chinese holiday calendar.'),
  end: words('No run of a repeating task after this ISO date, or date and time. Empty: no end.'),
  count: number('A repeating task ends after this many occurrences from now. 0: no limit.'),
  active_hours: words(
    'A repeating task runs only in these hours, such as 09:00-18:00. Empty: all day.',
  ),
};

export const TARGETS = {
  new_conversation: 'new',
  this_conversation: 'existing',
  notification: 'notification',
} as const;

const place = {
  target: z
    .enum(['new_conversation', 'this_conversation', 'notification'])
    .optional()
    .describe(
      'new_conversation (default): each run starts afresh in the workspace. this_conversation: the prompt arrives here; keep it and the name short, so that the user can confirm it in a notification. notification: the prompt is only shown to the user, as a reminder.',
    ),
  cwd: words('The workspace folder. Leave it out for this workspace.'),
};

export const oneTaskArguments = z.strictObject({ id: identifier.describe("The task's id.") });

export const createArguments = z.strictObject({
  name: z.string().describe('A short name.'),
  prompt: z.string().describe('The instruction for each run. It must make sense on its own.'),
  ...schedule,
  ...place,
  ...optionArguments,
});

export const updateArguments = createArguments.partial().extend({
  ...oneTaskArguments.shape,
  status: z.enum(['active', 'paused']).optional(),
});

export type TaskArguments = Partial<z.output<typeof createArguments>>;
