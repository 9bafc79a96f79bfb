import * as z from 'zod';
import { reviewSchema } from '../review';
import { runSchema, runSummarySchema } from '../run';
import { identifier } from '../schemas';
import { refName } from '../task/repository';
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
      /** Its part of `patch`. */
      patch: z.string(),
      truncated: z.boolean(),
    }),
  ),
  /** A unified diff, for reading. */
  patch: z.string(),
  truncated: z.boolean(),
  /** What the run made that Accept does not bring over: ignored files and nested repositories. */
  leftOut: z.array(z.string()),
  /** Whether Accept would succeed now. Null where there is nothing to accept. */
  applies: z.boolean().nullable(),
  /** The files that stand in its way. */
  conflicts: z.array(z.string()),
  /** The files in which the change cannot be parted from the user's own uncommitted work. */
  buildsOn: z.array(z.string()),
});
export type Diff = z.output<typeof diffSchema>;

/** The hash of the change that was reviewed, or its start. Any other change is then refused. */
const patchHash = identifier.optional();

const toBranch = {
  id: identifier,
  name: refName.optional(),
  patchHash,
  /** The user's uncommitted work that the copy began with goes on the branch too. */
  withUncommitted: z.boolean().optional(),
};

export const reviewCommands = {
  'review.diff': query('What a run changed in its worktree.', { id: identifier }, diffSchema),
  'review.list': query(
    'The latest run of each review that is stored, and the disk space that worktrees take.',
    {},
    z.object({ items: z.array(runSummarySchema), bytes: z.number(), capBytes: z.number() }),
  ),
  'review.accept': mutation(
    "Merges the whole change into the source's files, or nothing.",
    { id: identifier, patchHash },
    runSchema,
  ),
  'review.branch': mutation(
    "Puts the agent's commits, and what it left uncommitted, on a branch of the source.",
    toBranch,
    runSchema,
  ),
  'review.pr': mutation(
    "Makes the branch, pushes it, and opens a pull request or brings it up to date. The run's `landing` has the link.",
    {
      ...toBranch,
      withUnpushed: z
        .boolean()
        .optional()
        .describe("The user's own commits that the run started from may be published too."),
    },
    runSchema,
  ),
  'review.keep': mutation('Keeps the worktree as a folder.', { id: identifier }, runSchema),
  'review.discard': mutation('Deletes the worktree.', { id: identifier }, runSchema),
};
