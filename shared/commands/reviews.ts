import * as z from 'zod';
import { reviewSchema, runSchema } from '../run';
import { identifier } from '../schemas';
import { mutation, query } from './define';

export const diffSchema = z.object({
  review: reviewSchema,
  files: z.array(
    z.object({
      path: z.string(),
      renamedFrom: z.string().nullable(),
      change: z.enum(['added', 'modified', 'deleted', 'renamed']),
      binary: z.boolean(),
      insertions: z.number(),
      deletions: z.number(),
    }),
  ),
  /** A unified diff, for reading. */
  patch: z.string(),
  truncated: z.boolean(),
  /** What the run made that Accept does not bring over: ignored files and nested repositories. */
  leftOut: z.array(z.string()),
});
export type Diff = z.output<typeof diffSchema>;

export const reviewCommands = {
  'review.diff': query('What a run changed in its worktree.', { id: identifier }, diffSchema),
  'review.accept': mutation(
    'Applies exactly the patch with this hash to the source, or nothing.',
    { id: identifier, patchHash: identifier },
    runSchema,
  ),
  'review.keep': mutation('Leaves the worktree where it is.', { id: identifier }, runSchema),
  'review.discard': mutation('Deletes the worktree.', { id: identifier }, runSchema),
};
