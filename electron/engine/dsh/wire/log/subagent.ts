// Folds a subagent's log. All of it is the run's, but for the history that a fork inherits.
import type { ModelChoice } from '../../../../../shared/host';
import type { TurnEnd } from '../../host';
import { foldCutOff } from './cut-off';
import type { LogEvent } from './events';
import { busyAfter, modelAfter } from './trace';
import { foldWork, NO_WORK, type Work } from './work';

export interface SubagentStory {
  seq: number;
  label: string;
  /** Null while it works, and before it has begun. */
  end: TurnEnd | null;
  lastEventAt: number;
  lastModel: ModelChoice | null;
  work: Work;
}

export const NEW_SUBAGENT: SubagentStory = {
  seq: -1,
  label: '',
  end: null,
  lastEventAt: 0,
  lastModel: null,
  work: NO_WORK,
};

/** Nobody is asked on a subagent's behalf, so a rejection is never the user's own. */
const unattended = (event: LogEvent): LogEvent =>
  event.kind === 'decided' && event.outcome === 'rejected'
    ? { ...event, outcome: 'unavailable' }
    : event;

export function foldSubagent(story: SubagentStory, event: LogEvent): SubagentStory {
  if (event.seq <= story.seq) return story;
  const lastModel = modelAfter(story.lastModel, event);
  const seen = { seq: event.seq, lastEventAt: event.time, lastModel };
  if (event.kind === 'descriptor') return { ...NEW_SUBAGENT, ...seen, label: event.label };
  const end = event.kind === 'turn-end' ? event.end : busyAfter(event) ? null : story.end;
  const work = foldWork(foldCutOff(story.work, event, lastModel), unattended(event));
  return { ...story, ...seen, end, work };
}

/** For one that the host no longer runs, though its log has no end. */
export function endSubagent(story: SubagentStory, end: TurnEnd): SubagentStory {
  const event = { kind: 'turn-end', end, seq: story.seq, time: story.lastEventAt } as const;
  return { ...story, end, work: foldCutOff(story.work, event, story.lastModel) };
}
