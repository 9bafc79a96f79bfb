import { SECOND } from '../../../shared/time';
import type { PromptTrace } from '../dsh/host';

/** Longer than any lag between a call's reply and its event, even on a loaded host. */
const EVENT_OVERDUE_MS = 30 * SECOND;
/** An idle conversation starts a turn at once, so a prompt queued this long is stuck. */
const QUEUED_TOO_LONG_MS = 2 * SECOND;
/** A host that is shutting down also drops its queue, and is gone by then. */
const HOST_STILL_THERE_MS = 5 * SECOND;

export interface Circumstances {
  /** The prompt was sent over this very connection, so no crash lies in between. */
  sentHere: boolean;
  /** The host has confirmed that the prompt is on its disk. */
  saved: boolean;
  /** How long the prompt has been at its present stage. */
  stageMs: number;
  stopping: boolean;
  /** It is read-only and has not been told to carry on before. */
  mayCarryOn: boolean;
}

export type Step =
  | 'wait'
  | 'reconnect'
  | 'withdraw'
  | 'send-again'
  | 'removed-by-user'
  | 'vanished'
  | 'observe'
  | 'carry-on'
  | 'settle';

/** The delivery rule. An instruction is sent again only where the model provably never saw it. */
export function nextStep(
  { stage, end }: Pick<PromptTrace, 'stage' | 'end'>,
  circumstances: Circumstances,
): Step {
  const { sentHere, saved, stageMs, stopping, mayCarryOn } = circumstances;
  switch (stage) {
    case 'absent':
      if (sentHere) return stageMs > EVENT_OVERDUE_MS ? 'reconnect' : 'wait';
      return saved ? 'vanished' : 'send-again';
    case 'queued':
      return stopping || stageMs > QUEUED_TOO_LONG_MS ? 'withdraw' : 'wait';
    case 'withdrawn':
      if (!sentHere || stopping) return 'send-again';
      return stageMs > HOST_STILL_THERE_MS ? 'removed-by-user' : 'wait';
    case 'claimed':
      if (!end) return 'observe';
      return end.kind === 'interrupted' ? 'send-again' : 'settle';
    case 'seen':
      if (!end) return 'observe';
      return end.kind === 'interrupted' && mayCarryOn && !stopping ? 'carry-on' : 'settle';
  }
}
