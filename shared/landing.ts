import * as z from 'zod';
import { textSchema } from './schemas';

/** How far a review's changes have come on their way to a branch, or to a pull request. */
export const landingSchema = z.object({
  goal: z.enum(['branch', 'pull-request']),
  /** `retrying`: it met the `problem`, and will be tried again by itself. */
  state: z.enum(['working', 'retrying', 'done', 'failed']),
  problem: textSchema.nullable(),
  branch: z.string().nullable(),
  /** What the server has of the branch. */
  pushed: z.object({ remote: z.string(), commit: z.string() }).nullable(),
  /** The request if it is `opened`, and otherwise the server's form for it, filled in. */
  url: z.string().nullable(),
  opened: z.boolean(),
});
export type Landing = z.output<typeof landingSchema>;

/** The telling of a run's outcome waits for this, so that it can give the link. */
export const isLanding = (run: { landing: Landing | null } | undefined): boolean =>
  run?.landing?.state === 'working';
