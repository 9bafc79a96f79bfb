import type { WaitReason } from '../../../shared/run';
import type { Task } from '../../../shared/task';

/** An unfinished run of the task that has just come due again. */
export interface Predecessor {
  /** It was sent, and Belfry has yet to hear from DSH whether it still runs. */
  unheardOf: boolean;
  /** It waits for a later time by design. */
  deferred: boolean;
}

/** Whether a new run is skipped because of those before it. If not, it queues behind them. */
export function overlaps(policy: Task['overlap'], byUser: boolean, open: Predecessor[]): boolean {
  const [first, ...more] = open.filter(({ deferred }) => !(byUser && deferred));
  if (!first) return false;
  return more.length > 0 || (policy === 'skip' && !first.unheardOf);
}

export interface Wait {
  reason: WaitReason;
  /** Null: until something changes. */
  until: number | null;
}

export interface Situation {
  /** A prompt of it may be with DSH. */
  sent: boolean;
  needsHost: boolean;
  hostUp: boolean;
  paused: boolean;
  deferral: Wait | null;
  taskBusy: boolean;
  conversationBusy: boolean;
  freeSlots: number;
}

/** Null if a waiting run may go now. Otherwise the reason that the user would give first. */
export function admit(situation: Situation): Wait | null {
  const { sent, needsHost, hostUp, paused, deferral, taskBusy, conversationBusy, freeSlots } =
    situation;
  const wait = (reason: WaitReason): Wait => ({ reason, until: null });

  if (sent) return hostUp ? null : wait('host-unreachable');
  if (paused) return wait('paused');
  if (deferral) return deferral;
  if (!needsHost) return null;
  if (!hostUp) return wait('host-unreachable');
  if (taskBusy || freeSlots <= 0) return wait('queue');
  return conversationBusy ? wait('conversation-busy') : null;
}
