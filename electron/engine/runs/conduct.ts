import type { Attempt } from './attempt';
import type { Ready } from './conversation';
import { follow, reattach } from './follow';
import { getReady } from './get-ready';
import type { Outcome } from './outcome';
import { send } from './send';

/**
 * Takes a run one prompt further: sends it, or finds the one sent before a crash, and follows it.
 * Null means that the run goes back to admission, with another prompt to send.
 */
export async function conduct(
  attempt: Attempt,
  prepared: Promise<Ready | null> | null,
  onHeld: () => void,
): Promise<Outcome | null> {
  const { open, signal } = attempt;
  const { sending } = open.progress;
  if (sending) {
    const watch = (open.watch = await reattach(attempt, sending));
    try {
      return await follow(attempt, watch, false);
    } finally {
      watch?.close();
    }
  }

  const { ready, text } = await getReady(attempt, prepared);
  const { watch } = ready;
  try {
    if (watch.follower.busy || !ready.configured) {
      // DSH strands what is queued behind a turn that fails, so the prompt waits here instead.
      open.save({
        state: 'waiting',
        reason: 'conversation-busy',
        lateReason: open.run.lateReason ?? 'conversation-busy',
      });
      onHeld();
      await watch.until(({ busy }) => !busy, Infinity, signal);
      return null;
    }
    open.watch = watch;
    await send(attempt, ready, text);
    return await follow(attempt, watch, true);
  } finally {
    ready.release();
  }
}
