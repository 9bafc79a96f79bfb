import * as z from 'zod';
import { hookProblems } from '../messages/hooks';
import { identifier, instant, textSchema } from '../schemas';
import { saying } from '../validate';
import { mutation, nothing, query, revelation } from './define';

export const DELIVERY_OUTCOMES = ['started', 'merged', 'repeated', 'filtered', 'ping'] as const;
export type DeliveryOutcome = (typeof DELIVERY_OUTCOMES)[number];

const eventName = z
  .string()
  .trim()
  .toLowerCase()
  .refine((name) => /^[\w-]{1,60}(\.[\w-]{1,60})?$/.test(name), saying(hookProblems.notAnEvent));

export const lastDeliverySchema = z.object({
  at: instant,
  event: z.string().nullable(),
  outcome: z.enum(DELIVERY_OUTCOMES),
});

export const hookSchema = z.object({
  url: z.string(),
  events: z.array(z.string()).describe('The events that start the task. Empty: all.'),
  whyUnsigned: textSchema.nullable().describe('Why it cannot check signatures. Null if it can.'),
  lastDelivery: lastDeliverySchema.nullable(),
});
export type Hook = z.output<typeof hookSchema>;

const oneTask = { id: identifier };

export const hookCommands = {
  'hooks.get': query("A task's hook, without its token.", oneTask, hookSchema.nullable()),
  'hooks.make': revelation(
    "Makes a task's hook, unless it has one. `renew` replaces the token, and `events` the filter. The token is null if it was shown before and only its hash is kept.",
    { ...oneTask, renew: z.boolean().optional(), events: z.array(eventName).max(50).optional() },
    hookSchema.extend({ token: z.string().nullable() }),
  ),
  'hooks.remove': mutation("Ends a task's hook at once.", oneTask, nothing),
};
