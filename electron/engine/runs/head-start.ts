// A prepared run is claimed, and its intent stored, just before it is due. Only the prompt waits.
import type { RunSummary } from '../../../shared/run';

/** Enough for two synced writes, and too short for anyone to change their mind in. */
export const HEAD_START_MS = 50;

type Claimed = Pick<RunSummary, 'claimedAt'>;

/** What a run takes the time to be: during its head start, the instant at which it is due. */
export function timeFor({ claimedAt }: Claimed, now: number): number {
  const ahead = Date.parse(claimedAt) - now;
  // Any further ahead, and the clock has been set back.
  return ahead > 0 && ahead <= HEAD_START_MS ? now + ahead : now;
}

export async function untilDue(run: Claimed): Promise<void> {
  // A timer can fire a moment before the wall clock gets there.
  for (let now = Date.now(); timeFor(run, now) > now; now = Date.now())
    await new Promise((resolve) => setTimeout(resolve, timeFor(run, now) - now));
}
