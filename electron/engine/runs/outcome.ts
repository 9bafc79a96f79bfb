import type { Attention, EndState, RunSummary, ToolTally } from '../../../shared/run';
import { toIso } from '../../../shared/time';
import type { PromptTrace, TurnEnd } from '../dsh/host';
import type { Progress } from './open-run';

export interface Outcome extends Partial<RunSummary> {
  state: EndState;
  answer?: string;
}

/** What the trace adds to the record, counting in a turn that a crash cut short. */
export function evidenceOf(
  trace: PromptTrace,
  { earlier }: Progress,
): Pick<RunSummary, 'tokens' | 'tools'> & Partial<RunSummary> {
  const { usage, tools, model } = trace;
  return {
    ...(model && { model }),
    tokens: {
      input: earlier.tokens.input + usage.input,
      output: earlier.tokens.output + usage.output,
      cached: earlier.tokens.cached + usage.cached,
    },
    tools: {
      calls: earlier.tools.calls + tools.calls,
      failed: earlier.tools.failed + tools.failed,
      denied: earlier.tools.denied + tools.denied,
    },
  };
}

/** How a run ends, given how its turn ended. Only a completed turn is ever `done`. */
export function outcomeOf(
  trace: PromptTrace,
  end: TurnEnd,
  progress: Progress,
  backgroundJobs: number,
): Outcome {
  const evidence = evidenceOf(trace, progress);
  const facts = {
    ...evidence,
    answer: trace.answer,
    ...(trace.endedAt !== null && { finishedAt: toIso(trace.endedAt) }),
  };
  if (end.kind === 'completed') {
    return {
      ...facts,
      state: 'done',
      attention: attentionOf(trace, evidence.tools, progress, backgroundJobs),
    };
  }
  // A crash can hide a tool call that had begun, so there the tally proves nothing.
  const uncertainEffects =
    progress.mayWrite && (end.kind === 'interrupted' || evidence.tools.calls > 0);
  return { ...facts, uncertainEffects, ...verdictOf(end) };
}

function verdictOf(end: TurnEnd): Outcome {
  switch (end.kind) {
    case 'error':
      return { state: 'failed', reason: end.cause, detail: end.message };
    case 'output-limit':
      return { state: 'failed', reason: 'output-limit' };
    case 'blocked':
      return { state: 'blocked', reason: 'host-refused' };
    case 'interrupted':
      return { state: 'interrupted', reason: 'host-interrupted' };
    default:
      return { state: 'cancelled', reason: 'stopped-in-dsh' };
  }
}

function attentionOf(
  { answer, lackedSandbox }: PromptTrace,
  tools: ToolTally,
  progress: Progress,
  backgroundJobs: number,
): Attention | null {
  if (progress.requestUnanswered) return 'request-unanswered';
  if (lackedSandbox) return 'no-sandbox';
  if (tools.denied > 0) return 'tools-denied';
  if (tools.calls > 0 && tools.failed === tools.calls) return 'tools-failed';
  if (answer.trim() === '') return 'empty-answer';
  return backgroundJobs > 0 ? 'background-job' : null;
}
