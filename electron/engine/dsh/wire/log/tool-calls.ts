import * as z from 'zod';
import type { ToolTally } from '../../../../../shared/run';
import type { EventOf, LogEvent } from './events';

export interface OpenCall {
  id: string;
  name: string;
  args: unknown;
  approval?: { id: string; askedAt: number; verdict?: 'allowed' | 'declined' | 'denied' };
}

/** The tool calls of one session's share of a run. */
export interface ToolCalls {
  tally: ToolTally;
  open: readonly OpenCall[];
  /** The tools that the sandbox refused, once for each refusal on which nobody has ruled. */
  refused: readonly string[];
  /** For each tool that does work: whether it has ever succeeded, and its failures since. */
  results: Readonly<Record<string, { worked: boolean; failures: number }>>;
  /** Someone allowed a call past the sandbox. */
  approved: boolean;
}

export const NO_TOOL_CALLS: ToolCalls = {
  tally: { calls: 0, failed: 0, denied: 0 },
  open: [],
  refused: [],
  results: {},
  approved: false,
};

/** These only keep the agent's books, so how they end shows nothing. */
const BOOKKEEPING =
  /^(todo_|job_|\w+_goal$|(list_agents|send_message|interrupt_agent|skill|working_directory|present|ask_user_question)$)/;
/** These hand work on to other calls, so only their failure shows something. */
const HANDS_ON = /^(subagent|(workflow|ralph|run_code)$)/;

export function foldToolCalls(calls: ToolCalls, event: LogEvent): ToolCalls {
  const amend = (change: (call: OpenCall) => OpenCall): ToolCalls => ({
    ...calls,
    open: calls.open.map(change),
  });
  switch (event.kind) {
    case 'call':
      return {
        ...calls,
        tally: { ...calls.tally, calls: calls.tally.calls + 1 },
        open: [...calls.open, event.call],
      };
    case 'asked': {
      const approval = { id: event.approvalId, askedAt: event.time };
      return amend((call) => (call.id === event.callId ? { ...call, approval } : call));
    }
    case 'decided':
      return amend(({ approval, ...call }) => {
        if (approval?.id !== event.approvalId) return { ...call, approval };
        return { ...call, approval: { ...approval, verdict: verdictOf(event, approval.askedAt) } };
      });
    case 'result':
      return settle(calls, event);
    default:
      return calls;
  }
}

/** No person answers this fast. A policy of "never" does. */
const AT_ONCE_MS = 2;

function verdictOf({ outcome, time }: EventOf<'decided'>, askedAt: number) {
  if (outcome.startsWith('allowed')) return 'allowed' as const;
  return outcome === 'rejected' && time - askedAt > AT_ONCE_MS ? 'declined' : 'denied';
}

/** Its errors come with its output, where the words of a refusal could otherwise be any file's. */
const mergingCommand = z.object({ command: z.string().regex(/2>&1|\|&|2> *\/dev\/stdout/) });

function settle(calls: ToolCalls, result: EventOf<'result'>): ToolCalls {
  const call = calls.open.find(({ id }) => id === result.callId);
  if (!call) return calls;
  const { name } = call;
  const verdict = call.approval?.verdict;
  // The user's own "no" is no fault of the run.
  const declined = verdict === 'declined' || result.outcome === 'declined';
  const wasRefused =
    result.outcome === 'denied' ||
    (result.tellsOfRefusal && mergingCommand.safeParse(call.args).success);
  const denied = !declined && (wasRefused || result.stoppedBy === 'bridge' || verdict === 'denied');
  const failed = denied || (!declined && result.outcome === 'failed');
  // An agent asks for approval by repeating the call that was refused. Once answered, no denial stands.
  const ruledOn = verdict === 'allowed' || declined ? calls.refused.lastIndexOf(name) : -1;
  const standing = calls.refused.filter((_, index) => index !== ruledOn);

  // A call that was not let through says nothing of the tool, and a denial has a flag of its own.
  const counts = !BOOKKEEPING.test(name) && !declined && !denied;
  const { worked = false, failures = 0 } = calls.results[name] ?? {};
  const now = failed ? { worked, failures: failures + 1 } : { worked: true, failures: 0 };
  return {
    tally: {
      calls: calls.tally.calls,
      failed: calls.tally.failed + Number(failed),
      denied: calls.tally.denied + Number(denied) - Number(ruledOn >= 0),
    },
    open: calls.open.filter((other) => other !== call),
    refused: denied && !verdict && !result.stoppedBy ? [...standing, name] : standing,
    results: counts ? { ...calls.results, [name]: now } : calls.results,
    approved: calls.approved || verdict === 'allowed',
  };
}

/**
 * Whether the answer may rest on nothing: a tool was left failing, and either no real work
 * succeeded or that tool failed again and again. One that has worked gets a failure more, since a
 * search that finds nothing fails too.
 */
export function toolsFailed(sessions: ToolCalls[]): boolean {
  const all = sessions.flatMap(({ results }) =>
    Object.entries(results).map(([name, result]) => ({ name, ...result })),
  );
  const didWork = all.some(({ name, worked }) => worked && !HANDS_ON.test(name));
  return [...Map.groupBy(all, ({ name }) => name).values()].some((uses) => {
    if (uses.some(({ failures }) => failures === 0)) return false;
    const tolerated = uses.some(({ worked }) => worked) ? 2 : 1;
    return !didWork || uses.reduce((sum, { failures }) => sum + failures, 0) > tolerated;
  });
}
