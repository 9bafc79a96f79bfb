import { relative, resolve } from 'node:path';
import type { Attempt } from './attempt';
import { readyConversation, type Ready } from './conversation';
import { RunStop, type Briefing } from './extension';
import { requestIdOf } from './ids';
import { carryOnPrompt, instructionPrompt } from './prompt';

/** A prompt that is taken back or lost this often will not get through. */
const MOST_SENDS = 20;

/** Decides what to send and where, and makes that conversation ready. */
export async function getReady(
  attempt: Attempt,
  prepared: Promise<Ready | null> | null,
): Promise<{ ready: Ready; text: string }> {
  const { parts, open, host } = attempt;
  const { run, task, progress } = open;
  if (progress.sends >= MOST_SENDS) throw new RunStop('failed', 'host-refused');
  if (!prepared) open.save({ state: 'delivering', reason: null, waitingUntil: null });

  const carryingOn = run.carriedOn || run.trigger === 'continue';
  const sentBefore = run.conversationId === null ? null : parts.ledger.runs.text(run.id).prompt;
  const early = await prepared;
  try {
    // The folder can vanish in the seconds since the conversation was prepared.
    const blocked = early && (await parts.availability.check(null, task));
    if (blocked === 'workspace-missing') throw new RunStop('blocked', blocked);
    const briefing = carryingOn || sentBefore !== null ? {} : await brief(attempt, early !== null);
    if (briefing.folder) open.save({}, { folder: relative(parts.home, briefing.folder) });

    const text = carryingOn
      ? carryOnPrompt(run, task)
      : (sentBefore ?? instructionPrompt(run, task, briefing.sections ?? []));
    const ready =
      early ??
      (await readyConversation(parts, host, {
        task,
        dueAt: Date.parse(run.dueAt),
        requestId: requestIdOf(run.id, progress.sends),
        reuse: run.conversationId ?? briefing.conversationId ?? null,
        needsHistory: carryingOn,
        folder: open.progress.folder && resolve(parts.home, open.progress.folder),
      }));
    return { ready, text };
  } catch (error) {
    early?.release();
    throw error;
  }
}

async function brief({ parts, open, host, signal }: Attempt, checked: boolean): Promise<Briefing> {
  const extensions = parts.extensionsOf(open.task).filter((extension) => 'brief' in extension);
  // A blocked task must not run its check or leave a worktree behind.
  const blocked =
    extensions.length > 0 && !checked ? await parts.availability.check(host, open.task) : null;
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
