// What is to become of a review's changes, and whether a run's end calls for that by itself.
import * as z from 'zod';
import { landingSchema, type Landing } from '../../../../shared/landing';
import type { RunSummary } from '../../../../shared/run';
import type { Task } from '../../../../shared/task';

export const orderSchema = z.object({
  runId: z.string(),
  goal: landingSchema.shape.goal,
  byUser: z.boolean(),
  name: z.string().optional(),
  /** Of the changes that were verified, or that the user saw. No others go out. */
  patchHash: z.string().optional(),
  withUncommitted: z.boolean().optional(),
  withUnpushed: z.boolean().optional(),
});
export type Order = z.output<typeof orderSchema>;

/** A passed command outweighs a flag, unless something may still be writing. */
const isTrusted = ({ state, attention, verification }: RunSummary): boolean =>
  state === 'done' &&
  (attention === null || (verification?.passed === true && attention !== 'background-job'));

/** Good work goes as far as the task says, or as the work before the reply has gone. */
export function goalOf(
  run: RunSummary,
  wanted: Task['land'],
  before: Landing | null,
): Landing['goal'] | null {
  const { review } = run;
  if (!review || review.removed || review.state === 'unchanged' || !isTrusted(run)) return null;
  if (wanted === 'pull-request' || before?.pushed) return 'pull-request';
  return wanted === 'branch' || review.branch !== null ? 'branch' : null;
}
