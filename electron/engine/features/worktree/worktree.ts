import { dirname, join, resolve } from 'node:path';
import * as z from 'zod';
import { BLANK_REVIEW, type Review } from '../../../../shared/review';
import { SNAPSHOTS_FOLDER } from '../../dsh/bridge/contract';

/** A copy of a repository's files for one run to work in. */
export const worktreeSchema = z.object({
  /** The top folders of the copy and of the repository that it was made from. */
  path: z.string(),
  source: z.string(),
  /** The way from the top folder to the task's workspace: empty, or ending in a slash. */
  prefix: z.string(),
  /** The commit that it started from, and the full name of the ref that led there. */
  head: z.string(),
  ref: z.string().nullable().default(null),
  /** The tree of its files before the set-up. Null from version 0.1.0, whose copies stay folders. */
  start: z.string().nullable().default(null),
  /** The tree of the files that the agent was given. The change is measured from it. */
  base: z.string(),
  /** Ignored files and folders that came from the source or the set-up. */
  provided: z.array(z.string()).default([]),
});
export type Worktree = z.output<typeof worktreeSchema>;

export const workspaceIn = ({ path, prefix }: Pick<Worktree, 'path' | 'prefix'>): string =>
  resolve(path, prefix);

/** DSH's sandbox lets the agent write only below its workspace, so its repository is there. */
export const agentsRepository = (worktree: Pick<Worktree, 'path' | 'prefix'>): string =>
  join(workspaceIn(worktree), '.git');

/** These lie beside the copy, where the agent cannot write. */
export const snapshotsFolder = (path: string): string => join(dirname(path), SNAPSHOTS_FOLDER);
export const patchFile = (path: string): string => join(dirname(path), 'changes.patch');
/** What the agent's repository is made from: its settings, refs and ignore patterns. */
export const seedFolder = (path: string): string => join(dirname(path), 'seed');
/** While this exists, it stands for the copy. */
export const packedFile = (path: string): string => join(dirname(path), 'packed.json');
export const leftOutFolder = (path: string): string => join(dirname(path), 'left-out');

/** Whether `path` is one of `places`, or inside one. */
export const isAmong = (path: string, places: string[]): boolean =>
  places.some((place) => `${path}/`.startsWith(place.replace(/\/?$/, '/')));

export const emptyReview = ({ path }: Worktree, state: Review['state']): Review => ({
  ...BLANK_REVIEW,
  state,
  path,
});
