import { dirname, join, resolve } from 'node:path';
import * as z from 'zod';
import { BLANK_REVIEW, type Review } from '../../../../shared/review';

/** A copy of a repository's files for one run to work in. */
export const worktreeSchema = z.object({
  /** The top folders of the copy and of the repository that it was made from. */
  path: z.string(),
  source: z.string(),
  /** The way from the top folder to the task's workspace: empty, or ending in a slash. */
  prefix: z.string(),
  /** The source's commit, and the tree of its files, when the run began. */
  head: z.string(),
  base: z.string(),
  /** How many files the agent's object store began with. */
  objectFiles: z.number(),
});
export type Worktree = z.output<typeof worktreeSchema>;

export const workspaceIn = ({ path, prefix }: Pick<Worktree, 'path' | 'prefix'>): string =>
  resolve(path, prefix);

/** These two lie beside the copy, where the agent cannot write. */
export const snapshotsFolder = (path: string): string => join(dirname(path), 'snapshots');
export const patchFile = (path: string): string => join(dirname(path), 'changes.patch');

export const emptyReview = ({ path }: Worktree, state: Review['state']): Review => ({
  ...BLANK_REVIEW,
  state,
  path,
});
