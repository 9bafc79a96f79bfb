// What one session has used and set going for a run, from those of its events that are the run's.
import * as z from 'zod';
import type { ModelCall } from '../../../../../shared/money/cost';
import type { ModelName } from '../../../../../shared/money/prices';
import { addTokens, NO_TOKENS, type TokenUsage } from '../../../../../shared/run';
import { foldActs, type CallAct } from './acts';
import type { EventOf, Goal, LogEvent, Message } from './events';
import { foldToolCalls, NO_TOOL_CALLS, type ToolCalls } from './tool-calls';
import { foldToolUse, NO_TOOL_USE, type ToolUse } from './tool-use';

export interface Job {
  label: string;
  /** `foreground` until its tool call returns. An `awaited` one became a job against the agent's will. */
  mode: 'foreground' | 'awaited' | 'background';
  open: boolean;
  /** How it ends, if not well. One that died with the host was stopped. */
  ending?: 'stopped' | 'failed';
}

export interface Work {
  usage: TokenUsage;
  modelCalls: readonly ModelCall[];
  /** The part of `usage` that stands for requests that were cut off. */
  estimatedTokens: number;
  /** The size of its next request, and of the answer so far. That is null while none is awaited. */
  request: { seenTokens: number; newBytes: number; answerBytes: number | null };
  calls: ToolCalls;
  use: ToolUse;
  acts: readonly CallAct[];
  jobs: Readonly<Record<string, Job>>;
  /** Its subagents, and whether each is yet to report back. */
  children: Readonly<Record<string, boolean>>;
  /** When a call that makes subagents was under way. DSH 0.1.0 does not log every one that it makes. */
  delegating: readonly { callId: string; from: number; to: number }[];
  goal: Goal | null;
  lackedSandbox: boolean;
}

export const NO_WORK: Work = {
  usage: NO_TOKENS,
  modelCalls: [],
  estimatedTokens: 0,
  request: { seenTokens: 0, newBytes: 0, answerBytes: null },
  calls: NO_TOOL_CALLS,
  use: NO_TOOL_USE,
  acts: [],
  jobs: {},
  children: {},
  delegating: [],
  goal: null,
  lackedSandbox: false,
};

const JOB_ENDINGS: Record<string, Partial<Job>> = {
  killed: { ending: 'stopped' },
  failed: { ending: 'failed' },
};
const DELEGATES = /^(subagent|ralph$)/;
const argumentsSchema = z.object({ command: z.string(), job_id: z.string() }).partial().catch({});

const withJob = (work: Work, id: string, change: Partial<Job>): Work => ({
  ...work,
  jobs: {
    ...work.jobs,
    [id]: { label: id, mode: 'foreground', open: true, ...work.jobs[id], ...change },
  },
});

const withChild = (work: Work, id: string, owesNotice: boolean): Work => ({
  ...work,
  children: { ...work.children, [id]: owesNotice },
});

export const withJobs = (work: Work, ids: string[], change: Partial<Job>): Work =>
  ids.reduce((each, id) => withJob(each, id, change), work);

export const withModelCall = (
  work: Work,
  { provider, model }: ModelName,
  at: number,
  tokens: TokenUsage,
): Work => ({
  ...work,
  modelCalls: [...work.modelCalls, { provider, model, at, tokens }],
  usage: addTokens(work.usage, tokens),
});

/** An event of one of the run's own turns. `joined`: the user may have asked for what is called now. */
export function foldWork(before: Work, event: LogEvent, joined = false): Work {
  const use = joined && event.kind === 'call' ? before.use : foldToolUse(before.use, event);
  const acts = foldActs(before.acts, event);
  const work = { ...before, use, acts, calls: foldToolCalls(before.calls, event) };
  switch (event.kind) {
    case 'answer':
    case 'summary': {
      const model = event.model ?? work.modelCalls.at(-1) ?? { provider: '', model: '' };
      return withModelCall(work, model, event.time, event.usage);
    }
    case 'call': {
      const span = { callId: event.call.id, from: event.time, to: Infinity };
      return DELEGATES.test(event.call.name)
        ? { ...work, delegating: [...work.delegating, span] }
        : work;
    }
    case 'result':
      return foldResult(
        work,
        event,
        before.calls.open.find(({ id }) => id === event.callId),
      );
    case 'job-start':
      return withJob(work, event.jobId, {
        label: event.label,
        ...(event.isWorkflow && { mode: 'awaited' }),
      });
    case 'child':
      return withChild(work, event.childId, work.children[event.childId] ?? false);
    case 'goal':
      return event.goal ? { ...work, goal: event.goal } : foldNews(work, event);
    default:
      return foldNews(work, event);
  }
}

function foldResult(
  before: Work,
  result: EventOf<'result'>,
  call?: { name: string; args: unknown },
): Work {
  const { command, job_id: askedOf } = argumentsSchema.parse(call?.args);
  const { startedJob, startedChild, callId, time: to } = result;
  const work = {
    ...before,
    delegating: before.delegating.map((span) => (span.callId === callId ? { ...span, to } : span)),
    lackedSandbox: before.lackedSandbox || result.lackedSandbox,
  };
  if (startedChild && DELEGATES.test(call?.name ?? '')) return withChild(work, startedChild, true);
  if (startedJob && command)
    return withJob(work, startedJob.id, { label: command, mode: startedJob.mode });
  // Before 0.2, this is all that the log says of a job whose end the agent has seen.
  const hasEnded = call?.name === 'job_kill' || result.saysJobEnded;
  return askedOf && askedOf in work.jobs && hasEnded
    ? withJob(work, askedOf, { open: false })
    : work;
}

/** Any event of the session: what it says of work that the run has set going. */
export function foldNews(work: Work, event: LogEvent): Work {
  switch (event.kind) {
    case 'job-end':
      return event.jobId in work.jobs
        ? withJob(work, event.jobId, { open: false, ...JOB_ENDINGS[event.status] })
        : work;
    case 'child':
      // A workflow in the background makes its agents between turns.
      return hasOpenWorkflow(work) ? withChild(work, event.childId, false) : work;
    case 'goal':
      if (!work.goal) return work;
      return { ...work, goal: event.goal?.id === work.goal.id ? event.goal : cleared(work.goal) };
    case 'splice':
      return event.inserted.filter((message) => isAbout(work, message)).reduce(foldNotice, work);
    default:
      return work;
  }
}

/** A goal that is taken away unfinished was stopped, and the record must go on saying so. */
const cleared = (goal: Goal): Goal =>
  goal.phase === 'active' ? { ...goal, phase: 'cleared' } : goal;

const hasOpenWorkflow = ({ jobs }: Work): boolean =>
  Object.entries(jobs).some(([id, job]) => job.open && id.startsWith('workflow'));

function foldNotice(work: Work, { about, endsIt }: Message): Work {
  if (!about || !endsIt) return work;
  return about in work.jobs ? withJob(work, about, { open: false }) : withChild(work, about, false);
}

/** Whether a message comes from one of its subagents, jobs or goal. */
export const isAbout = ({ jobs, children, goal }: Work, { about }: Message): boolean =>
  about !== null && (about in jobs || about in children || about === goal?.id);
