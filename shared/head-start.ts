// A prepared run is claimed, and its intent stored, just before it is due. Only the prompt waits.

/** Enough for two synced writes, and too short for anyone to change their mind in. */
export const HEAD_START_MS = 50;

/** What a run takes the time to be: during its head start, the instant at which it is due. */
export function timeFor({ claimedAt }: { claimedAt: string }, now: number): number {
  const ahead = Date.parse(claimedAt) - now;
  // Any further ahead, and the clock has been set back.
  return ahead > 0 && ahead <= HEAD_START_MS ? now + ahead : now;
}

export const isEarly = (claimedAt: string, now = Date.now()): boolean =>
  timeFor({ claimedAt }, now) > now;

export async function untilDue(claimedAt: string): Promise<void> {
  // A timer can fire a moment before the wall clock gets there.
  while (isEarly(claimedAt))
    await new Promise((resolve) => setTimeout(resolve, Date.parse(claimedAt) - Date.now()));
}
