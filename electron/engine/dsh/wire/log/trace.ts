// Folds a conversation's log into the story of one prompt: its turn, and each later turn that its
// work brought about. It may start anywhere before the prompt.
import type { ModelChoice } from '../../../../../shared/host';
import type { TurnEnd, TurnTrace } from '../../host';
import { foldCutOff } from './cut-off';
import type { EventOf, LogEvent } from './events';
import { foldNews, foldWork, isAbout, NO_WORK, type Work } from './work';

/** A message of the run's that waits in a queue. Splices give positions, so its own is enough. */
interface Slot {
  id: string;
  queue: string;
  index: number;
  isSteer?: boolean;
}

export interface Tracing {
  requestId: string;
  /** The last event folded. Where history and live events overlap, repeats are skipped by it. */
  seq: number;
  /** Whose turn runs. A turn is `unknown` until it takes a message. */
  turn: 'none' | 'unknown' | 'ours' | 'theirs';
  /** The step end after which the running turn has logged neither a step nor its own end. */
  pausedAt: { seq: number; time: number } | null;
  /** The model of the session's latest request. A turn logs it only when it has changed. */
  lastModel: ModelChoice | null;
  slots: readonly Slot[];
  /** What held before a turn that only a notice began, in case it proves to be the user's. */
  beforeNotice: TurnTrace | null;
  /** Someone else has written in the conversation since the prompt. */
  hasCompany: boolean;
  work: Work;
  trace: TurnTrace;
}

const ABSENT: TurnTrace = {
  stage: 'absent',
  itemId: null,
  guarded: false,
  modelRequested: false,
  shared: false,
  end: null,
  queuedAt: null,
  startedAt: null,
  lastEventAt: null,
  endedAt: null,
  answer: '',
  answerWithheld: false,
  model: null,
  changedFolder: false,
  steers: {},
};

const NOTHING = { slots: [], beforeNotice: null, hasCompany: false, work: NO_WORK, trace: ABSENT };

export function startTracing(requestId: string, lastModel: ModelChoice | null = null): Tracing {
  return { requestId, seq: -1, turn: 'none', pausedAt: null, lastModel, ...NOTHING };
}

/** Whether a turn runs after this event, or undefined if the event does not tell. */
export function busyAfter({ kind }: LogEvent): boolean | undefined {
  if (kind === 'turn-end') return false;
  return ['turn-start', 'step', 'step-end', 'chunk', 'answer', 'call'].includes(kind) || undefined;
}

export function foldEvent(last: Tracing, event: LogEvent): Tracing {
  if (event.seq <= last.seq) return last;
  const before = event.kind === 'turn-start' ? endUnloggedTurn(last) : last;
  const begins = before.turn === 'none' && busyAfter(event) === true;
  const lastModel = modelAfter(before.lastModel, event);
  const state: Tracing = {
    ...before,
    seq: event.seq,
    turn: begins ? 'unknown' : before.turn,
    pausedAt: pauseAfter(before.pausedAt, event),
    lastModel,
    work: before.turn === 'ours' ? foldCutOff(before.work, event, lastModel) : before.work,
    trace: withSteers(before.trace, event),
  };
  if (event.kind === 'splice') return foldSplice(state, event);
  if (event.kind === 'turn-end') return endTurn(state, event.end, event.time);
  if (state.turn === 'ours') return foldOwnTurn(state, event);
  const isTheirs = event.kind === 'message' && event.message.isPrompt;
  return { ...state, ...(isTheirs && { turn: 'theirs' }), work: foldNews(state.work, event) };
}

/**
 * DSH 0.1 fails to log the end of a turn that is cancelled while it waits for the model's
 * response to begin. This ends such a turn, once the host is known to run it no more.
 */
export function endUnloggedTurn(state: Tracing): Tracing {
  return state.pausedAt ? endTurn(state, { kind: 'cancelled' }, state.pausedAt.time) : state;
}

function withSteers(trace: TurnTrace, event: LogEvent): TurnTrace {
  const isHeard = event.kind === 'message';
  const messages = isHeard ? [event.message] : event.kind === 'splice' ? event.inserted : [];
  const stage = isHeard ? 'heard' : 'queued';
  return messages.reduce<TurnTrace>(
    (each, { steerId }) =>
      steerId ? { ...each, steers: { ...each.steers, [steerId]: stage } } : each,
    trace,
  );
}

function pauseAfter(pausedAt: Tracing['pausedAt'], event: LogEvent): Tracing['pausedAt'] {
  if (event.kind === 'step-end') return { seq: event.seq, time: event.time };
  return busyAfter(event) === undefined ? pausedAt : null;
}

/** An answer names its model but not the effort, which only a header has. */
export function modelAfter(last: ModelChoice | null, event: LogEvent): ModelChoice | null {
  if (event.kind === 'header') return event.model;
  if (event.kind !== 'answer' || !event.model) return last;
  const same = last?.provider === event.model.provider && last.model === event.model.model;
  return same ? last : event.model;
}

function foldSplice(state: Tracing, splice: EventOf<'splice'>): Tracing {
  const { target: queue, start, removedCount, inserted, time } = splice;
  const offset = inserted.findLastIndex((message) => message.requestId === state.requestId);
  const sent = inserted[offset];
  if (sent) {
    return {
      ...state,
      ...NOTHING,
      turn: state.turn === 'ours' ? 'theirs' : state.turn,
      slots: [{ id: sent.id, queue, index: start + offset }],
      trace: {
        ...ABSENT,
        stage: 'queued',
        itemId: sent.id,
        guarded: sent.isGuarded,
        queuedAt: time,
      },
    };
  }

  const isBehind = (slot: Slot): boolean => slot.queue === queue && slot.index >= start;
  const removed = state.slots.filter((slot) => isBehind(slot) && slot.index < start + removedCount);
  const shift = inserted.length - removedCount;
  const slots = [
    ...state.slots
      .filter((slot) => !removed.includes(slot))
      .map((slot) => (isBehind(slot) ? { ...slot, index: slot.index + shift } : slot)),
    ...inserted.flatMap((message, place) => {
      // Like a notice, a steer joins the running turn or begins one that is the run's.
      const isSteer = message.steerId !== null && state.trace.stage !== 'absent';
      const isOurs = isSteer || isAbout(state.work, message);
      return isOurs ? { id: message.id, queue, index: start + place, isSteer } : [];
    }),
  ];
  const hasCompany = state.hasCompany || inserted.some((message) => message.isPrompt);
  const after = { ...state, slots, hasCompany, work: foldNews(state.work, splice) };
  return removed.reduce<Tracing>((each, slot) => foldRemoval(each, slot, splice), after);
}

function foldRemoval(state: Tracing, slot: Slot, { outcome, time }: EventOf<'splice'>): Tracing {
  const { trace } = state;
  const isPrompt = slot.id === trace.itemId;
  if (outcome !== undefined)
    return isPrompt ? { ...state, trace: { ...trace, stage: 'withdrawn' } } : state;
  if (isPrompt) {
    // The user can move a queued prompt into a turn of their own, which takes it from the other queue.
    const shared = slot.queue !== 'next-turn';
    const claimed = { stage: 'claimed', shared, startedAt: time, lastEventAt: time } as const;
    return { ...state, turn: 'ours', trace: { ...trace, ...claimed } };
  }
  if (state.turn === 'ours') return state;
  // A notice joins whichever turn is running. What the agent says of it there is said to the user.
  if (state.turn === 'theirs') return { ...state, trace: { ...trace, answerWithheld: true } };
  const reopened = { end: null, endedAt: null, shared: false, lastEventAt: time };
  return { ...state, turn: 'ours', beforeNotice: trace, trace: { ...trace, ...reopened } };
}

function foldOwnTurn(state: Tracing, event: LogEvent): Tracing {
  const trace = { ...state.trace, lastEventAt: event.time };
  let { beforeNotice } = state;
  if (event.kind === 'message') {
    if (event.message.requestId === state.requestId) trace.stage = 'seen';
    else if (event.message.isPrompt && beforeNotice)
      return {
        ...state,
        turn: 'theirs',
        beforeNotice: null,
        trace: { ...beforeNotice, steers: trace.steers, answerWithheld: true },
      };
    else if (event.message.isPrompt) trace.shared = true;
  }
  if (event.kind === 'folder') trace.changedFolder = true;
  if (event.kind === 'header' || event.kind === 'chunk' || event.kind === 'answer') {
    trace.modelRequested = true;
    trace.model = state.lastModel;
    beforeNotice = null;
  }
  // A session keeps the model of its last request, and looks at the default only before its first.
  if (trace.stage === 'seen' && state.lastModel) trace.modelRequested = true;
  if (event.kind === 'answer' && !trace.shared) {
    trace.answer = event.text;
    // Until a whole answer comes. If the user steps in before that, none ever does.
    trace.answerWithheld = event.callsTools;
  }
  return {
    ...state,
    beforeNotice,
    work: foldWork(state.work, event, trace.shared && !trace.guarded),
    trace,
  };
}

function endTurn(state: Tracing, end: TurnEnd, time: number): Tracing {
  const idle = { ...state, turn: 'none', pausedAt: null, beforeNotice: null } as const;
  if (state.turn !== 'ours') return idle;
  const { trace } = state;
  const model = trace.model ?? (trace.modelRequested ? state.lastModel : null);
  const answerWithheld = trace.shared && (trace.answerWithheld || trace.answer === '');
  return {
    ...idle,
    trace: { ...trace, model, answerWithheld, end, endedAt: time, lastEventAt: time },
  };
}
