import * as z from 'zod';
import { instant, wallTime } from '../schemas';

export const DAY_FILTERS = ['all', 'weekdays', 'cn-workdays', 'cn-days-off'] as const;

/** Monday is 1 and Sunday is 7. */
const weekday = z.int().min(1).max(7);
const zone = z.string();

/** How much of a count had gone when its rule was last edited. The rest is counted from then. */
export const usedSchema = z.strictObject({ count: z.int().min(0), through: instant });

const bounds = {
  zone,
  days: z.enum(DAY_FILTERS).optional(),
  start: instant.optional(),
  end: instant.optional(),
  /** Counted from `start`, which saving fills in. */
  count: z.int().min(1).optional(),
  used: usedSchema.optional(),
  /** `to` is exclusive, and earlier than `from` when the hours span midnight. */
  activeHours: z.strictObject({ from: wallTime, to: wallTime }).optional(),
};

const repeating = <Kind extends string, Own extends z.ZodRawShape>(kind: Kind, own: Own) =>
  z.strictObject({ kind: z.literal(kind), ...own, ...bounds });

/** A schedule as it is stored: checked, canonical, and independent of when it is read. */
export const scheduleSchema = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('once'), at: instant, zone }),
  /** First due one interval after `anchor`. */
  repeating('interval', { seconds: z.int().min(1), anchor: instant }),
  repeating('hourly', { minute: z.int().min(0).max(59) }),
  repeating('daily', { time: wallTime }),
  repeating('every-n-days', { every: z.int().min(1), firstDay: z.iso.date(), time: wallTime }),
  repeating('weekly', { weekdays: z.array(weekday).min(1), time: wallTime }),
  repeating('monthly', {
    /** An `nth` of -1 is the month's last such weekday. */
    on: z.union([
      z.int().min(1).max(31),
      z.literal('last'),
      z.strictObject({ nth: z.literal([1, 2, 3, 4, 5, -1]), weekday }),
    ]),
    time: wallTime,
  }),
  repeating('cron', { expression: z.string() }),
  repeating('rrule', { text: z.string() }),
]);
export type Schedule = z.output<typeof scheduleSchema>;
export type RepeatingSchedule = Exclude<Schedule, { kind: 'once' }>;

/** When a due run starts. Under `finish-by`, the due instant is the earliest start allowed. */
export const timingSchema = z.discriminatedUnion('mode', [
  z.strictObject({ mode: z.literal('on-time') }),
  z.strictObject({ mode: z.literal('off-peak') }),
  z.strictObject({ mode: z.literal('finish-by'), time: wallTime }),
]);
export type Timing = z.output<typeof timingSchema>;
