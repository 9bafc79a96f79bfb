// What it means that a prompt's work has come to rest: an outcome, or something more to send.
import { totalTokens, type Attention, type RunNote } from '../../../shared/run';
import { toIso } from '../../../shared/time';
import { onRefusal, type PromptTrace, type TurnEnd } from '../dsh/host';
import type { Watch } from '../dsh/watch';
import type { Attempt } from './attempt';
import type { Budget } from './budget';
import { TRESPASS, trespasses } from './guard';
import { evidenceOf, type OpenRun, type Outcome, type Progress } from './open-run';
import type { Outages } from './outages';
import { CALL_THE_TOOL, CARRY_ON, failureIn, hasToolMarkup, steerPrompt } from './prompt';
import { settleSteers } from './steer';

export interface SettleParts {
  budget: Budget;
  outages: Outages;
}

/** Null: the agent is to be told something, in the same conversation. */
export async function settle(
  parts: SettleParts,
  attempt: Attempt,
  watch: Watch,
  rest: 'at-rest' | 'not-stopped',
): Promise<Outcome | null> {
  const { open, host } = attempt;
  const { conversationId: sessionId } = watch.query;
  const { finished, usersFolder: folder } = open.progress;
  const trace = { ...watch.follower.trace, ...finished };
  await watch.follower.withdrawSteers();
  // A turn's end is streamed before it is saved, and a crash would turn it into an interruption.
  await host.save(sessionId);
  settleSteers(open, watch.follower);
  if (folder !== null && trace.changedFolder && !trace.shared)
    await host.askBridge('changeFolder', { sessionId, folder }).catch(onRefusal('', () => null));
  parts.outages.noteAnswer(open, trace);
  const hasTrespassed = await recordTools(open, watch);
  if (open.progress.mayWrite || trace.approved)
    for (const it of attempt.extensions) it.observe?.(open, watch.query.requestId, trace.acts);

  const end = trace.end ?? { kind: 'cancelled' };
  const lost: RunNote[] =
    end.kind === 'interrupted' && open.progress.askedId ? ['request-lost'] : [];
  const cost = parts.budget.costOf(trace, open.progress);
  parts.budget.tellOfMissingPrice(cost, open.task, Date.now());
  const outcome: Outcome = {
    cost,
    deliveredAt: open.run.deliveredAt ?? toIso(trace.queuedAt ?? Date.now()),
    startedAt: open.run.startedAt ?? (trace.startedAt === null ? null : toIso(trace.startedAt)),
    notes: [...new Set([...open.run.notes, ...lost])].filter(
      (note) => rest === 'at-rest' || note !== 'jobs-stopped',
    ),
    ...outcomeOf(trace, end, open.progress),
    ...(hasTrespassed && TRESPASS),
  };
  // A turn that the user has joined is left to them, and is not the run's to flag.
  const goesOn = rest === 'not-stopped' && !(trace.shared && trace.waitingFor === 'turn');
  if (goesOn) outcome.attention = 'background-job';
  const { stop } = open.progress;
  // Work that has a judge is never done without one.
  if (outcome.state === 'done' && attempt.extensions.some((it) => 'judge' in it)) {
    if (stop) return { ...outcome, ...stop };
    const { deliveredAt, startedAt, tokens, estimatedTokens, tools, work } = {
      ...open.run,
      ...outcome,
    };
    const facts = { deliveredAt, startedAt, tokens, estimatedTokens, cost, tools, work };
    open.saveIfPossible({ ...facts, state: 'running', requests: [], waitingFor: null });
  } else if (goesOn || stop) return outcome;
  return conclude(parts, attempt, trace, end, outcome);
}

/** Names the tools that the work lacked. True if it used one anyway, and then undoes what it can. */
async function recordTools(open: OpenRun, { follower }: Watch): Promise<boolean> {
  const trespassed = trespasses(follower.trace, open.progress);
  const lacked = [...follower.trace.toolNames.refused, ...trespassed];
  if (lacked.length > 0)
    open.saveIfPossible({ refusedTools: [...new Set([...open.run.refusedTools, ...lacked])] });
  if (trespassed.length === 0) return false;
  open.requestStop(TRESPASS);
  if (trespassed.includes('schedule_create')) await follower.unschedule();
  return true;
}

async function conclude(
  parts: SettleParts,
  attempt: Attempt,
  trace: PromptTrace,
  end: TurnEnd,
  outcome: Outcome,
): Promise<Outcome | null> {
  const { open, host, signal } = attempt;
  const { task, progress } = open;
  const run = { ...open.run, ...outcome };
  const times = (why: string): number => progress.followUps[why] ?? 0;
  const tell = (why: string, words: string | null, more: Partial<Progress> = {}): null => {
    const steers = open.progress.steers.map((steer) => steerPrompt(steer.words));
    const said = { followUp: [words ?? [], steers].flat().join('\n\n'), steers: [] };
    const { deliveredAt, startedAt, notes, model, tokens, estimatedTokens, cost, tools, work } =
      run;
    const used = { tokens, estimatedTokens, tools, work };
    open.save(
      {
        deliveredAt,
        startedAt,
        notes,
        model,
        cost,
        ...used,
        requests: [],
        waitingFor: null,
        carriedOn: run.carriedOn || why === 'crash',
      },
      {
        sending: null,
        finished: null,
        askedId: null,
        resends: 0,
        mayWrite: progress.mayWrite || trace.approved,
        earlier: { ...used, models: cost?.models },
        toolsFailed: toolsFailedIn(trace, progress),
        // A prompt that the model never saw is sent again as it was.
        ...(trace.stage === 'seen' && said),
        followUps: { ...progress.followUps, [why]: times(why) + 1 },
        ...more,
      },
    );
    return null;
  };

  if (end.kind === 'interrupted' && !outcome.uncertainEffects && !run.carriedOn)
    return tell('crash', CARRY_ON);
  const waitingOut = end.kind === 'error' && parts.outages.plan(open, end, trace);
  if (waitingOut) return tell('outage', CARRY_ON, { waitingOut });
  if (end.kind === 'blocked') {
    // The bridge refused the next request.
    open.saveIfPossible({ tokens: run.tokens, cost: run.cost });
    const limit = parts.budget.reached(run, task, Date.now());
    if (limit) return { ...outcome, state: 'failed', reason: limit };
    // Or the limit that it was given has since been raised.
    if (totalTokens(trace.usage) >= progress.allowance) return tell('limit', CARRY_ON);
  }
  if (outcome.reason === 'tool-call-as-text' && times('markup') === 0)
    return tell('markup', CALL_THE_TOOL);
  const isSteered = (): boolean => end.kind === 'completed' && open.progress.steers.length > 0;
  if (isSteered()) return tell('steer', null);
  if (outcome.state !== 'done') return outcome;

  let judged = outcome;
  for (const extension of attempt.extensions.filter((it) => 'judge' in it)) {
    const context = {
      run: { ...run, ...judged },
      task,
      answer: trace.answer,
      host,
      signal: AbortSignal.any([signal, open.stopping.signal]),
      objections: times('objection'),
    };
    const judgement = await extension.judge?.(context).catch((error: unknown) => {
      if (!open.progress.stop) throw error;
    });
    if (open.progress.stop) return { ...judged, ...open.progress.stop };
    const { objection, ...changes } = judgement ?? {};
    if (objection) return tell('objection', objection);
    if (isSteered()) return tell('steer', null);
    judged = { ...judged, ...changes, finishedAt: toIso(Date.now()) };
  }
  return judged;
}

/** How a run ends, given how its work ended. Only a completed turn is ever `done`. */
export function outcomeOf(trace: PromptTrace, end: TurnEnd, progress: Progress): Outcome {
  const evidence = evidenceOf(trace, progress);
  const { stop } = progress;
  // Work that was stopped, or died with the host, went on past the last end in the log.
  const wasCutShort = stop !== null || progress.finished !== null || end.kind === 'interrupted';
  const facts = {
    ...evidence,
    answer: trace.answer,
    ...(trace.endedAt !== null && !wasCutShort && { finishedAt: toIso(trace.endedAt) }),
  };
  // A turn can complete just as it is stopped. With more behind it, that only says what it was waiting for.
  const stopped = stop && (end.kind !== 'completed' || trace.work.length > 0) ? stop : null;
  const failure = stopped ?? failureOf(trace, end);
  if (!failure)
    return {
      ...facts,
      state: 'done',
      attention: attentionOf(trace, evidence.tools.denied, progress),
    };
  // A crash can hide a tool call that had begun, so there the tally proves nothing.
  const hasActed = end.kind === 'interrupted' || evidence.tools.calls > 0;
  return {
    ...facts,
    uncertainEffects: (progress.mayWrite || trace.approved) && hasActed,
    ...failure,
  };
}

function failureOf({ answer, goalBlocked }: PromptTrace, end: TurnEnd): Outcome | null {
  switch (end.kind) {
    case 'error':
      return { state: 'failed', reason: end.cause, detail: end.message };
    case 'output-limit':
      return { state: 'failed', reason: 'output-limit' };
    case 'blocked':
      return { state: 'blocked', reason: 'host-refused' };
    case 'interrupted':
      return { state: 'interrupted', reason: 'host-interrupted' };
    case 'cancelled':
      return { state: 'cancelled', reason: 'stopped-in-dsh' };
    case 'completed': {
      if (hasToolMarkup(answer)) return { state: 'failed', reason: 'tool-call-as-text' };
      const detail = failureIn(answer) ?? goalBlocked;
      return detail === null ? null : { state: 'failed', reason: 'agent-gave-up', detail };
    }
  }
}

/** An answer with no new work behind it rests on what the prompt before it did. */
const toolsFailedIn = (trace: PromptTrace, progress: Progress): boolean =>
  trace.toolsFailed || (progress.toolsFailed && trace.tools.calls === 0);

function attentionOf(trace: PromptTrace, denied: number, progress: Progress): Attention | null {
  // First, since this flag is what keeps the answer from being passed on.
  if (trace.answerWithheld) return 'answered-the-user';
  if (progress.requestUnanswered) return 'request-unanswered';
  if (trace.lackedSandbox) return 'no-sandbox';
  if (denied > 0) return 'tools-denied';
  if (toolsFailedIn(trace, progress)) return 'tools-failed';
  return trace.answer.trim() === '' ? 'empty-answer' : null;
}
