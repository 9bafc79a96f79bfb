import type { ToolTally } from '../../../../../shared/run';
import type { EventOf, LogEvent } from './events';

export interface OpenCall {
  id: string;
  name: string;
  args: unknown;
  approvalId?: string;
  allowed?: boolean;
}

/** The tool calls of one turn. */
export interface ToolCalls {
  tally: ToolTally;
  open: readonly OpenCall[];
  /** The tools that the sandbox refused, once for each refusal that nobody has overruled. */
  refused: readonly string[];
  /** Subagents that work on in the background. Only a count: 0.2.2 gives no id at their start. */
  subagents: number;
}

export const NO_TOOL_CALLS: ToolCalls = {
  tally: { calls: 0, failed: 0, denied: 0 },
  open: [],
  refused: [],
  subagents: 0,
};

export function foldToolCalls(calls: ToolCalls, event: LogEvent): ToolCalls {
  const amend = (matches: (call: OpenCall) => boolean, change: Partial<OpenCall>): ToolCalls => ({
    ...calls,
    open: calls.open.map((call) => (matches(call) ? { ...call, ...change } : call)),
  });
  switch (event.kind) {
    case 'call':
      return {
        ...calls,
        tally: { ...calls.tally, calls: calls.tally.calls + 1 },
        open: [...calls.open, event.call],
      };
    case 'asked':
      return amend((call) => call.id === event.callId, { approvalId: event.approvalId });
    case 'decided':
      return amend((call) => call.approvalId === event.approvalId, { allowed: event.allowed });
    case 'result':
      return settle(calls, event);
    default:
      return calls;
  }
}

function settle(calls: ToolCalls, result: EventOf<'result'>): ToolCalls {
  const call = calls.open.find(({ id }) => id === result.callId);
  if (!call) return calls;
  const denied = result.outcome === 'denied' || call.allowed === false;
  // An agent asks for approval by repeating the call that was refused. Once granted, no denial stands.
  const overruled = call.allowed ? calls.refused.lastIndexOf(call.name) : -1;
  const standing = calls.refused.filter((_, index) => index !== overruled);
  return {
    tally: {
      calls: calls.tally.calls,
      failed: calls.tally.failed + Number(denied || result.outcome === 'failed'),
      denied: calls.tally.denied + Number(denied) - Number(overruled >= 0),
    },
    open: calls.open.filter((other) => other !== call),
    refused: denied && call.allowed === undefined ? [...standing, call.name] : standing,
    subagents: calls.subagents + Number(result.startsSubagent),
  };
}
