import * as z from 'zod';
import { scheduleSchema } from '../calendar/schedule';
import { scheduleInputSchema, typedZone as zone } from '../calendar/schedule-input';
import { editProblems } from '../messages/fields';
import { identifier } from '../schemas';
import { saying } from '../validate';

const leader = z.string().trim().refine(Boolean, saying(editProblems.noLeader));

/** The rules that are no schedules, typed and stored alike. Each needs an entry in `EVENTS`. */
const events = [
  z.strictObject({ kind: z.literal('manual'), zone }),
  z.strictObject({ kind: z.literal('files'), glob: z.string().max(1000), zone }),
  z.strictObject({ kind: z.literal('commit'), ref: z.string().max(250), zone }),
  z.strictObject({ kind: z.literal('reboot'), zone }),
  z.strictObject({
    kind: z.literal('after-task'),
    taskId: leader.pipe(identifier),
    on: z.enum(['done', 'failed', 'any']).default('done'),
    zone,
  }),
] as const;
export type EventRule = z.output<(typeof events)[number]>;

/** What starts a task: a schedule or an event. */
export const ruleSchema = z.discriminatedUnion('kind', [...scheduleSchema.options, ...events]);
export type Rule = z.output<typeof ruleSchema>;

export const ruleInputSchema = z.discriminatedUnion('kind', [
  ...scheduleInputSchema.options,
  ...events,
]);
export type RuleInput = z.output<typeof ruleInputSchema>;
