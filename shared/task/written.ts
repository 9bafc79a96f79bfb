import * as z from 'zod';
import { fieldProblems } from '../messages/fields';
import { saying } from '../validate';

/** Text that a person wrote, with its line ends and outer spaces tidied. */
export const written = (limit: number): z.ZodString =>
  z
    .string()
    .refine((value) => value.length <= limit, saying(fieldProblems.tooLong(limit)))
    .refine((value) => value.trim() !== '', saying(fieldProblems.empty))
    .overwrite((value) => value.replace(/\r\n?/g, '\n').trim());
