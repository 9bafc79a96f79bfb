// An MCP server is not told who calls it, but the caller's log shows the call while it is pending.
import { isDeepStrictEqual } from 'node:util';
import { onRefusal, type ToolCaller } from '../host';
import type { Dialect } from './dialect';
import type { LogEvent } from './log/events';
import { readBack } from './log/pages';
import { foldToolCalls, NO_TOOL_CALLS } from './log/tool-calls';
import type { Session } from './replies';

/** `toolName` may have DSH's `mcp__<server>__` before it, or not. */
export async function findToolCaller(
  dialect: Dialect,
  sessions: Session[],
  toolName: string,
  args: unknown,
): Promise<ToolCaller | null> {
  const pendingIn = (events: LogEvent[]): number[] =>
    currentTurn(events)
      .reduce(foldToolCalls, NO_TOOL_CALLS)
      .open.filter(
        (call) =>
          (call.name === toolName || call.name.endsWith(`__${toolName}`)) &&
          isDeepStrictEqual(call.args ?? {}, args ?? {}),
      )
      .flatMap(({ id }) => events.findLast((it) => it.kind === 'call' && it.call.id === id) ?? [])
      .map(({ seq }) => seq);

  const logs = await Promise.all(
    sessions
      .filter((session) => session.running)
      .map(async (session) => ({ session, newest: await dialect.readLog(session) })),
    // A log that cannot be read might be the caller's.
  ).catch(onRefusal('', () => []));
  const [caller, ...others] = logs.filter(({ newest }) => pendingIn(newest.events).length > 0);
  if (!caller || others.length > 0) return null;

  const events = await readBack(caller.newest, (page) => page.some(isTurnEdge));
  return {
    conversationId: caller.session.sessionId,
    workspacePath: caller.session.cwd ?? null,
    isSubagent: caller.session.origin === 'subagent',
    requestIds: currentTurn(events).flatMap((event) =>
      event.kind === 'message' ? (event.message.requestId ?? []) : [],
    ),
    calls: pendingIn(caller.newest.events),
  };
}

const isTurnEdge = ({ kind }: LogEvent): boolean => kind === 'turn-start' || kind === 'turn-end';

const currentTurn = (events: LogEvent[]): LogEvent[] =>
  events.slice(events.findLastIndex(isTurnEdge) + 1);
