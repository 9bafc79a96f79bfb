import { SECOND } from '../../../../shared/time';
import type { Upcoming } from '../../runs/preparations';

/** Time for DSH to boot, if Belfry has to start it. */
export const LONGEST_LEAD_MS = 45 * SECOND;

const BASE_LEAD_MS = 2 * SECOND;
const LEAD_PER_CONVERSATION_MS = 120;

/**
 * Which of the coming occurrences should have a conversation ready, and when to ask again. The lead
 * is as short as their number allows, so that an edit rarely wastes a conversation.
 */
export function lookAhead(
  soon: Upcoming[],
  slots: number,
  now: number,
): { prepare: Upcoming[]; againAt: number } {
  const first = soon.toSorted((a, b) => a.dueAt - b.dueAt).slice(0, slots);
  const lead = BASE_LEAD_MS + LEAD_PER_CONVERSATION_MS * first.length;
  const later = first.find(({ dueAt }) => dueAt - lead > now);
  return {
    prepare: first.filter(({ dueAt }) => dueAt - lead <= now),
    againAt: later ? later.dueAt - lead : Infinity,
  };
}
