import type { RunSummary } from '../../../shared/run';
import type { Follower } from '../dsh/host';
import type { OpenRun } from './open-run';
import { steersBy } from './steer';
import { newSteps } from './steps';

/** One transaction holds the new steps, how far they go, and any change of the record. */
export function recordWithSteps(
  open: OpenRun,
  follower: Follower,
  change: Partial<RunSummary> | null,
): void {
  const { progress } = open;
  const isFollowUp = open.followUp !== null;
  const { steps, stepMarks } = newSteps(follower.takeSteps(), progress.stepMarks, isFollowUp);
  if (!change && steps.length === 0) return;
  const mayWrite = progress.mayWrite || follower.trace.approved;
  const steers = steersBy(follower, progress);
  open.unsavedSteps.push(...steps);
  open.saveIfPossible(change ?? {}, { mayWrite, stepMarks, steers });
}
