// Folds a subagent's log. All of it is the run's, but for the history that a fork inherits.
import type { TurnEnd } from '../../host';
import type { LogEvent } from './events';
import { busyAfter } from './trace';
import { foldWork, NO_WORK, type Work } from './work';

export interface SubagentStory {
  seq: number;
  label: string;
  /** Null while it works, and before it has begun. */
  end: TurnEnd | null;
  lastEventAt: number;
  work: Work;
}

export const NEW_SUBAGENT: SubagentStory = {
  seq: -1,
  label: '',
  end: null,
  lastEventAt: 0,
  work: NO_WORK,
};

/** Nobody is asked on a subagent's behalf, so a rejection is never the user's own. */
const unattended = (event: LogEvent): LogEvent =>
  event.kind === 'decided' && event.outcome === 'rejected'
    ? { ...event, outcome: 'unavailable' }
    : event;

export function foldSubagent(story: SubagentStory, event: LogEvent): SubagentStory {
  if (event.seq <= story.seq) return story;
  const seen = { seq: event.seq, lastEventAt: event.time };
  if (event.kind === 'descriptor') return { ...NEW_SUBAGENT, ...seen, label: event.label };
  const end = event.kind === 'turn-end' ? event.end : busyAfter(event) ? null : story.end;
  return { ...story, ...seen, end, work: foldWork(story.work, unattended(event)) };
}
