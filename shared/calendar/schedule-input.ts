import * as z from 'zod';
import { LIMITS } from '../limits';
import { DAY_FILTERS, usedSchema } from './schedule';

const typed = z.string().max(LIMITS.ruleLength);
const zone = typed.optional();
export { zone as typedZone };
const bounds = {
  zone,
  days: z.enum(DAY_FILTERS).optional(),
  start: typed.optional(),
  end: typed.optional(),
  count: z.number().optional(),
  used: usedSchema.optional(),
  activeHours: z.strictObject({ from: typed, to: typed }).optional(),
};

const repeating = <Kind extends string, Own extends z.ZodRawShape>(kind: Kind, own: Own) =>
  z.strictObject({ kind: z.literal(kind), ...own, ...bounds });

/**
 * A schedule as people type it. Every stored one is also a valid input. Dates and times without an
 * offset are read in `zone`, which defaults to the device's.
 */
export const scheduleInputSchema = z.discriminatedUnion('kind', [
  /** Whatever the command line's WHEN takes: `in 10m`, `daily 09:00`, cron, RFC 5545… */
  repeating('text', { text: typed }),
  z.strictObject({ kind: z.literal('delay'), seconds: z.number(), zone }),
  z.strictObject({ kind: z.literal('once'), at: typed, zone }),
  repeating('interval', { seconds: z.number(), anchor: typed.optional() }),
  repeating('hourly', { minute: z.number() }),
  repeating('daily', { time: typed }),
  repeating('every-n-days', { every: z.number(), firstDay: typed.optional(), time: typed }),
  repeating('weekly', { weekdays: z.array(z.number()).max(7), time: typed }),
  repeating('monthly', {
    on: z.union([
      z.number(),
      z.literal('last'),
      z.strictObject({ nth: z.number(), weekday: z.number() }),
    ]),
    time: typed,
  }),
  repeating('cron', { expression: typed }),
  repeating('rrule', { text: typed }),
]);
export type ScheduleInput = z.output<typeof scheduleInputSchema>;
