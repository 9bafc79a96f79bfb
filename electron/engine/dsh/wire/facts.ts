import type { ConversationFacts, FoundPrompt } from '../host';
import type { LogEvent } from './log/events';
import { readBack, type LogPage } from './log/pages';
import { modelAfter } from './log/trace';

/** Reads back no further than the latest prompt. */
export async function readFacts(newest: LogPage): Promise<ConversationFacts> {
  const events = await readBack(newest, (page) => page.some((event) => promptIn(event) !== null));
  const { title, permissions, agentPreset, modelSelection, contextPressure } = newest.projections;
  const usage = events.findLast((event) => event.kind === 'answer')?.usage;
  return {
    title: title ?? null,
    permission: permissions?.currentValue ?? null,
    preset: agentPreset ?? null,
    model: modelSelection?.next ?? events.reduce(modelAfter, null),
    folder: newest.projections.workingDirectory ?? null,
    lastRequestId: events.map(promptIn).findLast((id) => id !== null) ?? null,
    contextTokens: contextPressure?.pressureTokens ?? (usage ? usage.input + usage.cached : 0),
  };
}

export async function promptsSince(
  newest: LogPage,
  conversationId: string,
  since: number,
): Promise<FoundPrompt[]> {
  const events = await readBack(newest, (page) => page.some(({ time }) => time < since));
  return events.flatMap((event) => {
    const requestId = promptIn(event);
    return requestId === null
      ? []
      : { conversationId, requestId, after: event.seq - 1, at: event.time };
  });
}

/** Prompts are told by their entry into the queue, as one may still wait there. */
function promptIn(event: LogEvent): string | null {
  if (event.kind !== 'splice') return null;
  return event.inserted.findLast((message) => message.requestId !== null)?.requestId ?? null;
}
