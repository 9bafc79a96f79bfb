import * as z from 'zod';
import { identifier } from '../schemas';

export interface Command<
  Input extends z.ZodType = z.ZodType,
  Output extends z.ZodType = z.ZodType,
> {
  summary: string;
  mutates: boolean;
  input: Input;
  output: Output;
}

const requestId = identifier
  .optional()
  .describe('Repeating a request with the same id does nothing twice.');

export const expectedRevision = z
  .int()
  .optional()
  .describe('The request is rejected unless this is still the revision.');

export const nothing = z.null();

export function query<Shape extends z.ZodRawShape, Output extends z.ZodType>(
  summary: string,
  input: Shape,
  output: Output,
): Command<z.ZodObject<Shape, z.core.$strict>, Output> {
  return { summary, mutates: false, input: z.strictObject(input), output };
}

/** A change whose result is a secret. It takes no request id, since a receipt would keep that. */
export const revelation: typeof query = (...parts) => ({ ...query(...parts), mutates: true });

export function mutation<Shape extends z.ZodRawShape, Output extends z.ZodType>(
  summary: string,
  input: Shape,
  output: Output,
): Command<z.ZodObject<Shape & { requestId: typeof requestId }, z.core.$strict>, Output> {
  return { summary, mutates: true, input: z.strictObject({ ...input, requestId }), output };
}
