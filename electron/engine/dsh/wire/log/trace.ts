// Folds a session's log into the story of one prompt. It may start anywhere before the prompt.
import type { ModelChoice } from '../../../../../shared/host';
import type { PromptTrace } from '../../host';
import type { EventOf, LogEvent } from './events';
import { foldToolCalls, NO_TOOL_CALLS, type ToolCalls } from './tool-calls';

export interface Tracing {
  requestId: string;
  /** The last event folded. Where history and live events overlap, repeats are skipped by it. */
  seq: number;
  busy: boolean;
  /** The step end after which the running turn has logged neither a step nor its own end. */
  pausedAt: { seq: number; time: number } | null;
  /** The model of the session's latest request. A turn logs it only when it has changed. */
  lastModel: ModelChoice | null;
  /** Splices give positions, so the prompt's own is enough: the rest of the queue is never needed. */
  slot: { queue: string; index: number } | null;
  /** The model has given a whole answer, which a reply to a later message must not replace. */
  answered: boolean;
  calls: ToolCalls;
  /** Whether each job that the turn logged still runs. Hosts before 0.2 log none. */
  jobs: Readonly<Record<string, boolean>>;
  trace: PromptTrace;
}

const ABSENT: PromptTrace = {
  stage: 'absent',
  itemId: null,
  modelRequested: false,
  shared: false,
  end: null,
  queuedAt: null,
  startedAt: null,
  lastEventAt: null,
  endedAt: null,
  answer: '',
  model: null,
  usage: { input: 0, output: 0, cached: 0 },
  tools: NO_TOOL_CALLS.tally,
  lackedSandbox: false,
  changedFolder: false,
};

export function startTracing(requestId: string, lastModel: ModelChoice | null = null): Tracing {
  const nothing = { slot: null, answered: false, calls: NO_TOOL_CALLS, jobs: {}, trace: ABSENT };
  return { requestId, seq: -1, busy: false, pausedAt: null, lastModel, ...nothing };
}

export function isInTurn({ stage, end }: PromptTrace): boolean {
  return (stage === 'claimed' || stage === 'seen') && end === null;
}

/** Whether a turn runs after this event, or undefined if the event does not tell. */
export function busyAfter({ kind }: LogEvent): boolean | undefined {
  if (kind === 'turn-end') return false;
  return ['turn-start', 'step', 'step-end', 'chunk', 'answer', 'call'].includes(kind) || undefined;
}

export function foldEvent(last: Tracing, event: LogEvent): Tracing {
  if (event.seq <= last.seq) return last;
  const before = event.kind === 'turn-start' ? endUnloggedTurn(last) : last;
  const state: Tracing = {
    ...before,
    seq: event.seq,
    busy: busyAfter(event) ?? before.busy,
    pausedAt: pauseAfter(before.pausedAt, event),
    lastModel: modelAfter(before.lastModel, event),
  };
  if (event.kind === 'splice') return foldSplice(forgetSettledSubagents(state, event), event);
  if (event.kind === 'job' && (event.running ? isInTurn(state.trace) : event.jobId in state.jobs))
    return { ...state, jobs: { ...state.jobs, [event.jobId]: event.running } };
  return isInTurn(state.trace) ? foldOwnTurn(state, event) : state;
}

/**
 * DSH 0.1 fails to log the end of a turn that is cancelled while it waits for the model's
 * response to begin. This ends such a turn, once the host is known to run it no more.
 */
export function endUnloggedTurn(state: Tracing): Tracing {
  if (!state.pausedAt) return state;
  const idle = { ...state, busy: false, pausedAt: null };
  return isInTurn(state.trace) ? finish(idle, { kind: 'cancelled' }, state.pausedAt.time) : idle;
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
  const { target, start, removedCount, inserted, time } = splice;
  const offset = inserted.findLastIndex((message) => message.requestId === state.requestId);
  const sent = inserted[offset];
  if (sent) {
    return {
      ...startTracing(state.requestId, state.lastModel),
      seq: state.seq,
      busy: state.busy,
      pausedAt: state.pausedAt,
      slot: { queue: target, index: start + offset },
      trace: { ...ABSENT, stage: 'queued', itemId: sent.id, queuedAt: time },
    };
  }

  const { slot, trace } = state;
  if (slot?.queue !== target || slot.index < start) return state;
  if (slot.index >= start + removedCount) {
    return { ...state, slot: { ...slot, index: slot.index - removedCount + inserted.length } };
  }
  if (splice.outcome !== undefined) {
    return { ...state, slot: null, trace: { ...trace, stage: 'withdrawn' } };
  }
  // The user can move a queued prompt into a turn of their own, which takes it from the other queue.
  const shared = target !== 'next-turn';
  const claimed = { stage: 'claimed', shared, startedAt: time, lastEventAt: time } as const;
  return { ...state, slot: null, busy: true, trace: { ...trace, ...claimed } };
}

function forgetSettledSubagents(state: Tracing, { inserted }: EventOf<'splice'>): Tracing {
  const settled = inserted.filter((message) => message.endsSubagent).length;
  const subagents = Math.max(0, state.calls.subagents - settled);
  return { ...state, calls: { ...state.calls, subagents } };
}

function foldOwnTurn(state: Tracing, event: LogEvent): Tracing {
  if (event.kind === 'turn-end') return finish(state, event.end, event.time);

  const calls = foldToolCalls(state.calls, event);
  const trace = { ...state.trace, lastEventAt: event.time, tools: calls.tally };
  let { answered } = state;
  if (event.kind === 'folder') trace.changedFolder = true;
  if (event.kind === 'result' && event.lackedSandbox) trace.lackedSandbox = true;
  if (event.kind === 'message') {
    if (event.message.requestId === state.requestId) trace.stage = 'seen';
    else if (event.message.isPrompt) trace.shared = true;
  }
  if (event.kind === 'header' || event.kind === 'chunk' || event.kind === 'answer') {
    trace.modelRequested = true;
    trace.model = state.lastModel;
  }
  // A session keeps the model of its last request, and looks at the default only before its first.
  if (trace.stage === 'seen' && state.lastModel) trace.modelRequested = true;
  if (event.kind === 'answer') {
    trace.usage = {
      input: trace.usage.input + event.usage.input,
      output: trace.usage.output + event.usage.output,
      cached: trace.usage.cached + event.usage.cached,
    };
    if (!(answered && trace.shared)) {
      trace.answer = event.text;
      answered = !event.callsTools;
    }
  }
  return { ...state, answered, calls, trace };
}

function finish(state: Tracing, end: PromptTrace['end'], time: number): Tracing {
  const { trace } = state;
  const model = trace.model ?? (trace.modelRequested ? state.lastModel : null);
  return { ...state, trace: { ...trace, model, end, endedAt: time, lastEventAt: time } };
}
