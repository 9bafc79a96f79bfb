import * as z from 'zod';
import { identifier, textSchema } from '../schemas';
import { mutation, query } from './define';

/** By the keys of a task file. Null is the default; of a prompt, only the lines that differ. */
export const differenceSchema = z.object({
  key: z.string(),
  from: z.string().nullable(),
  to: z.string().nullable(),
});
export type Difference = z.output<typeof differenceSchema>;

const appliedSchema = z.object({
  id: z.string(),
  name: z.string(),
  file: z.string(),
  /** A task whose file has `gone` runs on, unless it is `pruned`. */
  change: z.enum(['created', 'updated', 'unchanged', 'pruned', 'gone']),
  differences: z.array(differenceSchema),
  notes: z.array(textSchema),
});
export type Applied = z.output<typeof appliedSchema>;

const applyResultSchema = z.object({
  path: z.string(),
  /** Of the files as they were read. */
  digest: z.string(),
  tasks: z.array(appliedSchema),
  /** Markdown files that are no tasks. */
  passedOver: z.array(z.string()),
});
export type ApplyResult = z.output<typeof applyResultSchema>;

const path = z.string().min(1).max(4096);
const source = {
  path: path.describe('A task file, or a folder of them.'),
  prune: z.boolean().optional().describe('Pauses the tasks whose files have gone from there.'),
};

export const fileCommands = {
  'files.preview': query('What applying task files would change.', source, applyResultSchema),
  'files.apply': mutation(
    'Creates and updates tasks from task files. If one file is at fault, nothing is changed.',
    {
      ...source,
      expectedDigest: z
        .string()
        .optional()
        .describe("Rejects the request unless the files still have this preview's digest."),
    },
    applyResultSchema,
  ),
  'files.schema': query("The JSON Schema of a task file's front matter.", {}, z.looseObject({})),
  'export.files': mutation(
    'One task or all as task files: written to a folder, or without one given as text.',
    { id: identifier.optional(), folder: path.optional() },
    z.array(z.object({ id: z.string(), path: z.string(), text: z.string().nullable() })),
  ),
};
