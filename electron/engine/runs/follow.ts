import { SECOND, toIso } from '../../../shared/time';
import { HostGone, onRefusal } from '../dsh/host';
import type { Attempt } from './attempt';
import { RunStop } from './extension';
import { nextStep } from './next-step';
import { evidenceOf, outcomeOf, type Outcome } from './outcome';
import { TurnObserver } from './turn-observer';
import { Watch } from './watch';

const TICK_MS = SECOND;
/** Time for a request that was in flight at a crash to reach the log. */
const IN_FLIGHT_MS = SECOND;
/** How long DSH gets to confirm a stop before the run ends without it. */
const STOP_CONFIRMED_WITHIN_MS = 10 * SECOND;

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
  // Live events can lag; only the log can prove that the prompt is not there.
  return Watch.open(host, query);
}

/** Follows a sent prompt to the run's outcome. Null: there is another prompt to send. */
export async function follow(
  attempt: Attempt,
  watch: Watch | null,
  sentHere: boolean,
): Promise<Outcome | null> {
  const { open, host, signal } = attempt;
  if (!watch) return open.progress.sending?.saved ? vanished(attempt) : sendAgain(attempt);

  const { conversationId } = watch.query;
  const observer = new TurnObserver(attempt, watch);
  let stage = watch.follower.trace.stage;
  let stageMs = 0;
  let stoppingMs = 0;
  let lastTick = performance.now();
  for (;;) {
    const { trace } = watch.follower;
    const { progress, run } = open;
    // A gap of many ticks was a sleep, which counts for nothing.
    const awakeMs = Math.min(performance.now() - lastTick, 2 * TICK_MS);
    lastTick = performance.now();
    stageMs = trace.stage === stage ? stageMs + awakeMs : 0;
    stage = trace.stage;
    if (progress.stop) stoppingMs += awakeMs;

    const step = nextStep(trace, {
      sentHere,
      saved: progress.sending?.saved ?? false,
      stageMs,
      stopping: progress.stop !== null,
      mayCarryOn: !progress.mayWrite && !run.carriedOn,
    });
    switch (step) {
      case 'wait':
        break;
      case 'observe':
        await observer.observe(awakeMs);
        break;
      case 'reconnect':
        host.close();
        throw new HostGone();
      case 'withdraw':
        if (!(await host.withdraw(conversationId, trace.itemId ?? ''))) break;
        // Unsaved, the withdrawal could be undone by a crash, and both prompts would run.
        await host.save(conversationId);
        return sendAgain(attempt);
      case 'send-again':
        if (trace.stage !== 'absent') await host.save(conversationId);
        return sendAgain(attempt);
      case 'removed-by-user':
        await host.save(conversationId);
        return { state: 'cancelled', reason: 'stopped-in-dsh' };
      case 'vanished':
        return vanished(attempt);
      case 'carry-on': {
        await observer.confirmDelivery();
        const evidence = evidenceOf(trace, progress);
        open.save(
          { ...evidence, carriedOn: true, requests: [] },
          { sending: null, earlier: { tokens: evidence.tokens, tools: evidence.tools } },
        );
        return null;
      }
      case 'settle':
        return settle(attempt, watch);
    }
    if (progress.stop && stoppingMs > STOP_CONFIRMED_WITHIN_MS)
      throw new RunStop(progress.stop.state, progress.stop.reason);
    await watch.next(TICK_MS, signal);
  }
}

function sendAgain({ open }: Attempt): null {
  const { carriedOn, reason, lateReason } = open.run;
  const unsent = {
    sentAt: null,
    deliveredAt: null,
    startedAt: null,
    lateReason: lateReason ?? (reason === 'host-unreachable' ? reason : null),
  };
  open.save(carriedOn ? {} : unsent, { sending: null });
  return null;
}

/** DSH had the prompt and has it no more. The model may have seen it, so it is not sent again. */
function vanished({ open }: Attempt): Outcome {
  return {
    state: 'interrupted',
    reason: 'conversation-missing',
    uncertainEffects: open.progress.mayWrite,
  };
}

async function settle({ open, host }: Attempt, watch: Watch): Promise<Outcome> {
  const { conversationId } = watch.query;
  const { trace, backgroundJobs } = watch.follower;
  // A turn's end is streamed before it is saved, and a crash would turn it into an interruption.
  await host.save(conversationId);
  const ignoreRefusal = onRefusal('', () => null);
  if (backgroundJobs > 0) await host.stopBackgroundJobs(conversationId).catch(ignoreRefusal);
  const { usersFolder: folder } = open.progress;
  if (folder !== null && trace.changedFolder && !trace.shared)
    await host
      .askBridge('changeFolder', { sessionId: conversationId, folder })
      .catch(ignoreRefusal);
  return {
    deliveredAt: open.run.deliveredAt ?? toIso(trace.queuedAt ?? Date.now()),
    startedAt: open.run.startedAt ?? (trace.startedAt === null ? null : toIso(trace.startedAt)),
    ...outcomeOf(trace, trace.end ?? { kind: 'interrupted' }, open.progress, backgroundJobs),
  };
}
