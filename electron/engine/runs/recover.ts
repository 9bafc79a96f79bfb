// Finding out what became of a prompt, whatever was killed meanwhile. This is the ordinary path.
import { FAILURE_STATES } from '../../../shared/run';
import { MINUTE, SECOND, toIso } from '../../../shared/time';
import { isOurs } from '../dsh/bridge/our-ids';
import { onRefusal, type PromptTrace } from '../dsh/host';
import { Watch } from '../dsh/watch';
import type { Stores } from '../store/stores';
import type { Attempt } from './attempt';
import { RunStop } from './extension';
import { guardOf } from './guard';
import { sendingNumber } from './ids';
import type { OpenRun, Outcome } from './open-run';
import { CARRY_ON } from './prompt';

export interface RecoveryParts extends Pick<Stores, 'ledger' | 'provenance'> {
  /** When this engine started. */
  startedAt: number;
}

/** Time for a request that was in flight at a crash to reach the log. */
const IN_FLIGHT_MS = SECOND;
/** Longer than any lag between a call's reply and its event, even on a loaded host. */
const EVENT_OVERDUE_MS = 30 * SECOND;
/** An idle conversation starts a turn at once, so a prompt queued this long is stuck. */
const QUEUED_TOO_LONG_MS = 2 * SECOND;
/** A host that is shutting down also drops its queue, and is gone by then. */
const HOST_STILL_THERE_MS = 5 * SECOND;

/** Far longer than a conversation is made ahead of its run. */
const MADE_AHEAD_MS = 10 * MINUTE;

export interface Circumstances {
  /** The prompt was sent over this very connection, so no crash lies in between. */
  sentHere: boolean;
  /** How long the prompt has been at its present stage. */
  stageMs: number;
  stopping: boolean;
}

export type Step =
  | 'wait'
  | 'reconnect'
  | 'withdraw'
  | 'send-again'
  | 'removed-by-user'
  | 'not-found'
  | 'observe'
  | 'settle';

/** The delivery rule. An instruction is sent again only where the model provably never saw it. */
export function nextStep(
  { stage, end, waitingFor }: Pick<PromptTrace, 'stage' | 'end' | 'waitingFor'>,
  circumstances: Circumstances,
): Step {
  const { sentHere, stageMs, stopping } = circumstances;
  switch (stage) {
    case 'absent':
      if (sentHere) return stageMs > EVENT_OVERDUE_MS ? 'reconnect' : 'wait';
      return 'not-found';
    case 'queued':
      return stopping || stageMs > QUEUED_TOO_LONG_MS ? 'withdraw' : 'wait';
    case 'withdrawn':
      if (!sentHere || stopping) return 'send-again';
      return stageMs > HOST_STILL_THERE_MS ? 'removed-by-user' : 'wait';
    case 'claimed':
      if (!end) return 'observe';
      return end.kind === 'interrupted' ? 'send-again' : 'settle';
    case 'seen':
      return waitingFor === null ? 'settle' : 'observe';
  }
}

/** Finds a prompt that was sent before a crash or a lost connection. Null: its conversation is gone. */
export async function reattach(
  { open, host, signal }: Attempt,
  sending: { requestId: string; after: number },
): Promise<Watch | null> {
  const query = {
    conversationId: open.run.conversationId ?? '',
    requestId: sending.requestId,
    after: sending.after,
  };
  if (!(await host.conversation(query.conversationId))) return null;
  const first = await Watch.open(host, query);
  if (first.follower.trace.stage !== 'absent') return first;
  try {
    await first.until(({ trace }) => trace.stage !== 'absent', IN_FLIGHT_MS, signal);
  } finally {
    first.close();
  }
  // DSH drops no repeat of what the bridge sends, so a call that is still on its way must not land.
  await host.askBridge('revoke', { requestId: sending.requestId });
  // Live events can lag; only the log can prove that the prompt is not there.
  return Watch.open(host, query);
}

/** If DSH had the prompt and has it no more, the model may have seen it, so it is not sent again. */
export function notFound(open: OpenRun): Outcome | null {
  const { sending, mayWrite } = open.progress;
  if (!sending?.saved) return sendAgain(open);
  return { state: 'interrupted', reason: 'conversation-missing', uncertainEffects: mayWrite };
}

export function sendAgain(open: OpenRun): null {
  const { reason, lateReason } = open.run;
  const unsent = {
    sentAt: null,
    deliveredAt: null,
    startedAt: null,
    lateReason: lateReason ?? (reason === 'host-unreachable' ? reason : null),
  };
  open.save(open.followUp ? {} : unsent, { sending: null, resends: open.progress.resends + 1 });
  return null;
}

/**
 * A data folder can be put back to an earlier state with nothing to show for it. So before a run
 * that fell due before this start is sent, DSH is asked whether it has it already.
 */
export async function findEarlierDelivery(parts: RecoveryParts, attempt: Attempt): Promise<void> {
  const { open, host } = attempt;
  const { run, task, progress } = open;
  const parent = run.parentRunId === null ? undefined : parts.ledger.runs.get(run.parentRunId);
  const since = Math.min(Date.parse(run.dueAt), Date.parse(parent?.finishedAt ?? run.dueAt));
  const isNew = progress.byUser && Date.parse(run.claimedAt) >= parts.startedAt;
  if (since >= parts.startedAt || isNew || open.wasLookedFor) return;

  const theirs = task.target.kind === 'existing' ? task.target.conversationId : null;
  const found = await host
    .findPrompts(
      since,
      theirs
        ? (id, touchedAt) => id === theirs && touchedAt >= since
        : ownPlaces(parts, open, since),
    )
    .catch(onRefusal('', () => null));
  const ofRun = found?.filter(({ requestId }) => sendingNumber(requestId, run.id) > progress.sends);
  const latest = ofRun?.at(-1);
  const mayWrite = theirs !== null || task.permission !== 'read-only';
  if (latest) {
    const { conversationId, requestId, after, at } = latest;
    open.save(
      { conversationId, requestId: run.requestId ?? requestId, sentAt: run.sentAt ?? toIso(at) },
      {
        sending: { requestId, after, saved: true, tools: guardOf(attempt)?.tools },
        sends: sendingNumber(requestId, run.id),
        mayWrite,
        followUp: ofRun?.length === 1 ? progress.followUp : CARRY_ON,
      },
    );
  } else if (mayWrite && (!found || since < (parts.provenance.restored?.at ?? -Infinity))) {
    // After a restore, this may not be the DSH that it went to.
    throw new RunStop('blocked', 'may-have-run');
  }
  open.wasLookedFor = true;
}

/** Which of Belfry's conversations a run may be in. A prompt from a schedule does not date one. */
function ownPlaces(
  { ledger }: RecoveryParts,
  { run, task }: OpenRun,
  since: number,
): (conversationId: string, touchedAt: number) => boolean {
  const rolls = task.target.kind === 'rolling';
  const query = { taskId: task.id, states: ['done' as const, ...FAILURE_STATES], limit: 20 };
  const last = rolls ? ledger.runs.page(query).items.find((it) => it.conversationId) : undefined;
  // A rolling conversation is the last that is on record, or one that was begun since.
  const from = rolls ? Math.min(since, Date.parse(last?.dueAt ?? task.createdAt)) : since;
  return (id, touchedAt) =>
    [run.conversationId, last?.conversationId].includes(id) ||
    (isOurs(id) && touchedAt >= from - MADE_AHEAD_MS);
}
