// Deciding what to send and where, and sending it.
import { relative, resolve } from 'node:path';
import type PQueue from 'p-queue';
import { isPeak } from '../../../shared/calendar/peak';
import { isEarly, timeFor, untilDue } from '../../../shared/head-start';
import { followsOn } from '../../../shared/run';
import { SECOND, toIso } from '../../../shared/time';
import { HostRefusal } from '../dsh/host';
import { zoneOf } from '../store/device-zone';
import type { Stores } from '../store/stores';
import { sharesFolder } from './admit';
import type { Attempt } from './attempt';
import { ifUnchanged, readyConversation, type ConversationParts, type Ready } from './conversation';
import { RunStop, type Briefing, type Guard } from './extension';
import { guardOf, promptByBridge } from './guard';
import { requestIdOf } from './ids';
import type { OpenRuns } from './open-runs';
import { CARRY_ON, followUpPrompt, instructionPrompt, replyPrompt, withClock } from './prompt';
import { sendAgain } from './recover';

export interface DeliveryParts
  extends ConversationParts, Pick<Stores, 'home' | 'ledger' | 'settings'> {
  openRuns: Pick<OpenRuns, 'all'>;
  /** Prompts on their way to the model, all at once. Whatever can wait, waits for these. */
  prompts: PQueue;
}

/** A prompt that is taken back or lost this often will not get through. */
const MOST_RESENDS = 20;
const MODEL_CHOSEN_WITHIN_MS = 5 * SECOND;
const NOTICEABLY_LATE_MS = 2 * SECOND;

/** Writes the prompt, and makes its conversation ready. */
export async function compose(
  parts: DeliveryParts,
  attempt: Attempt,
): Promise<{ ready: Ready; text: string }> {
  const { open, host, prepared } = attempt;
  const { run, task, progress } = open;
  if (progress.resends >= MOST_RESENDS) throw new RunStop('failed', 'host-refused');
  // Where the intent follows in a moment, one synced write does for both.
  const isQuick = run.reason === 'queue' && !attempt.extensions.some((it) => it.decidesTarget);
  if (!prepared && !isQuick) open.save({ state: 'delivering', reason: null, waitingUntil: null });

  const followUp = open.followUp ?? (run.trigger === 'continue' ? CARRY_ON : null);
  const { jobGraceSeconds } = parts.settings.current;
  const { input, prompt } = parts.ledger.runs.text(run.id);
  const sentBefore = run.conversationId === null ? null : prompt;
  const written =
    run.trigger === 'reply' ? replyPrompt(task, input ?? '', jobGraceSeconds) : sentBefore;
  const early = ifUnchanged(await prepared);
  try {
    // The folder can vanish in the seconds since the conversation was prepared.
    const blocked = early && (await parts.availability.check(null, task));
    if (blocked === 'workspace-missing') throw new RunStop('blocked', blocked);
    const briefing =
      (followUp ?? written) === null
        ? await brief(parts, attempt, early !== null)
        : await resume(attempt);
    if (briefing.folder) open.save({}, { folder: relative(parts.home, briefing.folder) });

    const text = followUp
      ? followUpPrompt(run, task, followUp)
      : (written ?? instructionPrompt(run, task, briefing.sections ?? [], jobGraceSeconds));
    const ready =
      early ??
      (await readyConversation(parts, host, {
        task,
        dueAt: Date.parse(run.dueAt),
        requestId: requestIdOf(run.id, progress.sends),
        spent: run.tokens,
        reuse: run.conversationId ?? briefing.conversationId ?? null,
        needsHistory: followUp !== null || followsOn(run),
        folder: open.progress.folder && resolve(parts.home, open.progress.folder),
      }));
    return {
      ready,
      text: guardOf(attempt) ? withClock(text, task, timeFor(run, Date.now())) : text,
    };
  } catch (error) {
    early?.release();
    throw error;
  }
}

async function brief(
  { availability }: DeliveryParts,
  attempt: Attempt,
  checked: boolean,
): Promise<Briefing> {
  const { open, host, signal } = attempt;
  const extensions = attempt.extensions.filter((extension) => 'brief' in extension);
  // A blocked task must not run its check or leave a worktree behind.
  const acts = extensions.some(({ decidesTarget }) => decidesTarget);
  const blocked = acts && !checked ? await availability.check(host, open.task) : null;
  if (blocked) throw new RunStop('blocked', blocked);

  let briefing: Briefing = {};
  for (const extension of extensions) {
    const more = await extension.brief?.({ run: open.run, task: open.task, host, signal });
    briefing = {
      ...briefing,
      ...more,
      sections: [...(briefing.sections ?? []), ...(more?.sections ?? [])],
    };
  }
  return briefing;
}

async function resume({ open, host, signal, extensions }: Attempt): Promise<Briefing> {
  for (const extension of extensions)
    await extension.resume?.({ run: open.run, task: open.task, host, signal });
  return {};
}

/**
 * Stores the intent, then sends. Whatever happens in between, recovery finds the request id.
 * False if its folder proves to be one in which another run is writing, or the bridge has gone.
 */
export async function send(
  parts: DeliveryParts,
  attempt: Attempt,
  ready: Ready,
  text: string,
): Promise<boolean> {
  const { open, host, signal } = attempt;
  const { watch, writesIn } = ready;
  const guard = guardOf(attempt);
  const releaseDefault = open.task.model ? null : await parts.pins.holdDefault(host);
  const untilRequested = (): Promise<void> =>
    watch.until(
      ({ trace }) => trace.modelRequested || trace.end !== null,
      MODEL_CHOSEN_WITHIN_MS,
      signal,
    );
  try {
    return await parts.prompts.add(async () => {
      signal.throwIfAborted();
      const others = writesIn
        ? parts.openRuns.all().filter((it) => it !== open && it.holdsFolder)
        : [];
      if (others.some((other) => sharesFolder(writesIn, other.progress.writesIn))) {
        open.save({}, { writesIn });
        return false;
      }
      storeIntent(parts, attempt, ready, text, guard);
      const taken = await handOver(attempt, ready, text, guard).catch((error: unknown) => {
        if (error instanceof HostRefusal) open.save({}, { sending: null });
        throw error;
      });
      if (!taken) sendAgain(open);
      else if (releaseDefault) await untilRequested();
      return taken;
    });
  } finally {
    releaseDefault?.();
  }
}

/**
 * The bridge takes the prompt and its limits in one call, and holds it until it is due, so that
 * no journey to DSH is left for then. False: nothing was sent.
 */
async function handOver(
  { open, host }: Attempt,
  { watch, allowance: tokens }: Ready,
  text: string,
  guard: Guard | null,
): Promise<boolean> {
  const { conversationId, requestId } = watch.query;
  const prompt = { requestId, text, zone: zoneOf(open.task) };
  const notBefore = open.run.claimedAt;
  const order = { ...prompt, sessionId: conversationId, notBefore };
  if (guard) {
    const { tools, hidden } = guard;
    if (await promptByBridge(host, { ...order, tokens, tools, hidden })) return true;
    if (guard.needsBridge) return false;
  } else if (isEarly(notBefore) && (await host.askBridge('remind', order))) return true;
  await untilDue(notBefore);
  await host.prompt({ ...prompt, conversationId });
  return true;
}

function storeIntent(
  { ledger, leftovers, settings }: DeliveryParts,
  { open }: Attempt,
  ready: Ready,
  text: string,
  guard: Guard | null,
): void {
  const { run, progress, unseen: isInstruction } = open;
  const { conversationId, requestId } = ready.watch.query;
  const now = timeFor(run, Date.now());
  const isLate =
    now - Date.parse(run.dueAt) > NOTICEABLY_LATE_MS || run.lateReason === 'app-not-running';
  open.watch = ready.watch;
  open.save(
    {
      state: 'delivering',
      reason: null,
      waitingUntil: null,
      sentAt: run.sentAt ?? toIso(now),
      conversationId,
      conversationTitle: ready.title,
      permission: ready.permission,
      ...(isInstruction && {
        requestId,
        lateReason: isLate ? run.lateReason : null,
        offPeak: !isPeak(now, settings.current.calendar),
      }),
    },
    {
      sending: {
        requestId,
        after: ready.watch.follower.position,
        saved: false,
        tools: guard?.tools,
      },
      sends: progress.sends + 1,
      mayWrite: ready.mayWrite || (!isInstruction && progress.mayWrite),
      writesIn: ready.writesIn,
      allowance: ready.allowance,
      usersFolder: progress.usersFolder ?? ready.usersFolder,
    },
    () => {
      if (isInstruction) ledger.runs.setText(run.id, 'prompt', text);
      leftovers.use(conversationId);
    },
  );
}
