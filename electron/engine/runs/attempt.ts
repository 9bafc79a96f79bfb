// A run's life, from admission to its outcome. Each stage has a file of its own.
import { NOT_READ_ONLY } from '../dsh/bridge/contract';
import { HostGone, HostRefusal, type Host } from '../dsh/host';
import type { Watch } from '../dsh/watch';
import type { Log } from '../store/log';
import type { Notices } from '../store/notices';
import { storageRefusal } from '../store/storage-errors';
import type { Ready } from './conversation';
import { compose, send, type DeliveryParts } from './deliver';
import { detailed } from './detail';
import { RunStop, type RunExtension } from './extension';
import { follow, type FollowParts } from './follow';
import { heldForBridge } from './guard';
import type { OpenRun, Outcome } from './open-run';
import { findEarlierDelivery, notFound, reattach, type RecoveryParts } from './recover';
import { settle, type SettleParts } from './settle';
import { recordWithSteps } from './transcript';

/** One attempt at moving a run forward, on one connection. */
export interface Attempt {
  open: OpenRun;
  host: Host;
  signal: AbortSignal;
  /** The features that its task uses. */
  extensions: RunExtension[];
  /** Its conversation, if that was made ready ahead of time. */
  prepared: Promise<Ready | null> | null;
  /** It is going to wait, so another run may have its slot. */
  giveUpSlot(): void;
}

export type AttemptParts = DeliveryParts &
  FollowParts &
  RecoveryParts &
  SettleParts & { notices: Notices };

/** Calls an attempt off and leaves its run open: for an edit, a pause, or quitting. */
export class Recall extends Error {}

/**
 * Takes a run one prompt further: sends it, or finds the one sent before a crash, and follows it
 * to its rest. Null means that the run goes back to admission, with a prompt still to send.
 */
export async function attemptRun(parts: AttemptParts, attempt: Attempt): Promise<Outcome | null> {
  const { open, signal } = attempt;
  try {
    if (!open.sent) await findEarlierDelivery(parts, attempt);
  } catch (error) {
    (await attempt.prepared)?.release();
    throw error;
  }
  if (open.progress.sending) {
    const watch = await reattach(attempt, open.progress.sending);
    if (!watch) return notFound(open);
    return seeThrough(parts, attempt, watch, false).finally(() => watch.close());
  }

  // A prepared run is not delayed by asking: its prompt finds out whether the bridge is there.
  if (!attempt.prepared && (await heldForBridge(parts.notices, attempt))) return null;
  const { ready, text } = await compose(parts, attempt);
  try {
    if (ready.watch.follower.busy || !ready.configured) {
      // DSH strands what is queued behind a turn that fails, so the prompt waits here instead.
      const reason = 'conversation-busy';
      open.save({ state: 'waiting', reason, lateReason: open.run.lateReason ?? reason });
      attempt.giveUpSlot();
      await ready.watch.until(({ busy }) => !busy, Infinity, signal);
      return null;
    }
    if (!(await send(parts, attempt, ready, text))) return null;
    return await seeThrough(parts, attempt, ready.watch, true);
  } finally {
    ready.release();
  }
}

async function seeThrough(
  parts: AttemptParts,
  attempt: Attempt,
  watch: Watch,
  sentHere: boolean,
): Promise<Outcome | null> {
  attempt.open.watch = watch;
  const followed = await follow(parts, attempt, watch, sentHere).finally(() =>
    recordWithSteps(attempt.open, watch.follower, null),
  );
  return followed === 'at-rest' || followed === 'not-stopped'
    ? settle(parts, attempt, watch, followed)
    : followed;
}

/** Null where the run is none the worse, and goes back to admission. A failing disk is rethrown. */
export function outcomeOfError(
  { home, log }: { home: string; log: Log },
  error: unknown,
): Outcome | null {
  if (error instanceof HostGone || error instanceof Recall) return null;
  if (error instanceof RunStop)
    return { state: error.state, reason: error.reason, ...detailed(error.detail) };
  if (error instanceof HostRefusal && error.code === 'session-writer-held')
    return { state: 'blocked', reason: 'conversation-held' };
  if (error instanceof HostRefusal && error.message === NOT_READ_ONLY)
    return { state: 'blocked', reason: 'preset-not-read-only' };
  if (error instanceof HostRefusal)
    return { state: 'failed', reason: 'host-refused', detail: error.message };
  if (storageRefusal(error, home)) throw error;
  log.told('in a run', error);
  return { state: 'failed', reason: 'internal-error' };
}
