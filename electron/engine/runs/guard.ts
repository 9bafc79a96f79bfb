// Keeping a run within its tools: by the bridge, or for want of one by watching its log.
import { setTimeout as sleep } from 'node:timers/promises';
import { reasonMessages } from '../../../shared/messages/reasons';
import { SECOND } from '../../../shared/time';
import { permits } from '../../../shared/tool-limit';
import type { InputOf } from '../dsh/bridge/contract';
import type { Host, PromptTrace } from '../dsh/host';
import type { Notices } from '../store/notices';
import type { Attempt } from './attempt';
import type { Guard } from './extension';
import type { Progress } from './open-run';

const LOOK_AGAIN_MS = SECOND;
const NO_BRIDGE = 'bridge-missing';

export const TRESPASS = { state: 'failed', reason: 'tool-not-allowed' } as const;

export const guardOf = ({ extensions, open, host }: Attempt): Guard | null =>
  extensions.find((it) => 'guard' in it)?.guard?.(open.task, host) ?? null;

/** Their bridge took the last prompt, so it is not asked before the next, which finds out anyway. */
const bridged = new WeakSet<Host>();

/** False if no bridge took it, and so nothing was sent. */
export async function promptByBridge(host: Host, order: InputOf<'prompt'>): Promise<boolean> {
  const taken = (await host.askBridge('prompt', order)) !== null;
  if (taken) bridged.add(host);
  else bridged.delete(host);
  return taken;
}

const mustAskBridge = (attempt: Attempt): boolean =>
  !bridged.has(attempt.host) && guardOf(attempt)?.needsBridge === true;

async function lacksBridge(attempt: Attempt): Promise<boolean> {
  if (!mustAskBridge(attempt)) return false;
  return !(await attempt.host.askBridge('abilities', {}))?.includes('prompt');
}

/** Holds the run while a bridge that should be there is not. True if it did, and that is over. */
export async function heldForBridge(notices: Notices, attempt: Attempt): Promise<boolean> {
  const { open, signal } = attempt;
  // A bridge that is still loading answers only after seconds, in which the run waits for no other.
  if (mustAskBridge(attempt)) open.save({ state: 'delivering', reason: null, waitingUntil: null });
  const isHeld = await lacksBridge(attempt);
  if (isHeld) {
    const lateReason = open.run.sentAt ? open.run.lateReason : (open.run.lateReason ?? NO_BRIDGE);
    open.save({ state: 'waiting', reason: NO_BRIDGE, waitingUntil: null, lateReason });
    attempt.giveUpSlot();
    const { label: title, advice: body } = reasonMessages[NO_BRIDGE];
    notices.raise({ id: NO_BRIDGE, kind: 'host', title, body });
    do await sleep(LOOK_AGAIN_MS, null, { signal }).catch(() => signal.throwIfAborted());
    while (await lacksBridge(attempt));
  }
  notices.clear(NO_BRIDGE);
  return isHeld;
}

/** The tools outside its list that nothing has kept the prompt's work from calling. */
export function trespasses({ toolNames, guarded }: PromptTrace, { sending }: Progress): string[] {
  const limit = sending?.tools;
  const called = guarded ? toolNames.ran : [...toolNames.ran, ...toolNames.pending];
  return limit ? called.filter((name) => !permits(limit, name)) : [];
}
