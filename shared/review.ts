import * as z from 'zod';

export const commitSchema = z.object({
  hash: z.string(),
  subject: z.string(),
  body: z.string(),
  author: z.string(),
  /** The branch of the copy that holds it, if the agent ended on another. */
  branch: z.string().nullable(),
  /** That branch conflicts with the rest, so it is not in the diff. */
  apart: z.boolean(),
});
export type Commit = z.output<typeof commitSchema>;

/** What a run's record says of its worktree. */
export const reviewSchema = z.object({
  state: z.enum(['working', 'unchanged', 'pending', 'accepted', 'branched', 'kept', 'discarded']),
  /** The worktree's folder. */
  path: z.string(),
  /** Only the change is stored. The folder is made again for Keep, Continue or a reply. */
  packed: z.boolean(),
  /** Both the folder and the change have been deleted. */
  removed: z.boolean(),
  /** What it takes on disk. */
  bytes: z.number(),
  /** The run that it was made for, then each that went on in it. */
  runIds: z.array(z.string()),
  /** The ref that it started from. Null: the checkout. */
  base: z.string().nullable(),
  /** The set-up command, and the end of what it printed. */
  setup: z.object({ command: z.string(), output: z.string() }).nullable(),
  files: z.number(),
  insertions: z.number(),
  deletions: z.number(),
  patchHash: z.string().nullable(),
  /** The agent's, oldest first. */
  commits: z.array(commitSchema),
  /** In the user's repository: the branch of the change, and those of commits that are `apart`. */
  branch: z.string().nullable(),
  otherBranches: z.array(z.string()),
});
export type Review = z.output<typeof reviewSchema>;

export const BLANK_REVIEW: Omit<Review, 'state' | 'path'> = {
  packed: false,
  removed: false,
  bytes: 0,
  runIds: [],
  base: null,
  setup: null,
  files: 0,
  insertions: 0,
  deletions: 0,
  patchHash: null,
  commits: [],
  branch: null,
  otherBranches: [],
};
