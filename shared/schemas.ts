// Small schemas that several subjects share.
import * as z from 'zod';

/** Written with any offset, and kept in UTC, so that instants sort as text. */
export const instant = z.iso
  .datetime({ offset: true })
  .overwrite((text) => (/[+-]\d\d:\d\d$/.test(text) && new Date(text).toJSON()) || text);
export const identifier = z.string().min(1).max(200);
export const WALL_TIME = /^([01]\d|2[0-3]):[0-5]\d(:[0-5]\d(\.\d{3})?)?$/;
export const wallTime = z.string().regex(WALL_TIME);
export const textSchema = z.object({ en: z.string(), zh: z.string() });

/** `input` leaves out what the cache served. */
export const tokenUsageSchema = z.object({
  input: z.number(),
  output: z.number(),
  cached: z.number(),
});
