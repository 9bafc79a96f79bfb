import { resolve } from 'node:path';
import type { ToolCall } from '../../../../shared/commands/agent';
import { Refusal } from '../../../../shared/refusal';
import { HostGone, HostRefusal, type Host, type ToolCaller } from '../../dsh/host';
import type { HostLink } from '../../dsh/link';
import { isOurs } from '../../dsh/bridge/our-ids';
import type { OpenRuns } from '../../runs/open-runs';
import { isReadOnly, type Availability } from '../../runs/availability';
import type { Stores } from '../../store/stores';
import type { TaskChanges } from '../changes';
import type { Drafts } from '../drafts';
import type { Consent } from '../proposals';
import type { TaskViews } from '../views';
import { forbidden, UNKNOWN_CALLER } from './messages';
import type { Caller } from './privilege';

export interface AgentParts extends Pick<Stores, 'tasks' | 'ledger' | 'settings' | 'notices'> {
  drafts: Drafts;
  changes: TaskChanges;
  views: TaskViews;
  consent: Consent;
}

/** Who is asking, with what its commands work on. */
export interface Agent {
  parts: AgentParts;
  caller: Caller | null;
}

export interface Witnesses {
  link: Pick<HostLink, 'require'>;
  openRuns: Pick<OpenRuns, 'all'>;
  availability: Pick<Availability, 'catalog'>;
}

/** Far more calls than can be pending at once. */
const REMEMBERED_CALLS = 1000;

/**
 * Asks DSH who has this very call pending. A caller that stays unknown is null if it has a token of
 * the user's. Otherwise it may be any run's shell, and is refused.
 */
export function callerFinder(parts: Witnesses): (call: ToolCall) => Promise<Caller | null> {
  const answered = new Set<string>();

  /** A shell can read a pending call in DSH's log, and must gain nothing by repeating it. */
  function claim({ conversationId, calls }: ToolCaller): boolean {
    const fresh = calls.map((at) => `${conversationId}:${at}`).find((key) => !answered.has(key));
    if (fresh) answered.add(fresh);
    const [oldest = ''] = answered;
    if (answered.size > REMEMBERED_CALLS) answered.delete(oldest);
    return fresh !== undefined;
  }

  async function find(call: ToolCall): Promise<Caller | null> {
    const host = await parts.link.require();
    const found = await host.findToolCaller(call.name, call.arguments);
    return found && claim(found) ? describe(parts, host, found) : null;
  }

  return async (call) => {
    const caller = await find(call).catch((error: unknown) => {
      if ([Refusal, HostGone, HostRefusal].some((kind) => error instanceof kind)) return null;
      throw error;
    });
    if (!caller && !call.isUsers) throw forbidden(UNKNOWN_CALLER);
    return caller;
  };
}

async function describe(
  { openRuns, availability }: Witnesses,
  host: Host,
  found: ToolCaller,
): Promise<Caller> {
  const { conversationId, workspacePath, isSubagent, requestIds } = found;
  const place = { conversationId, workspace: workspacePath && resolve(workspacePath) };
  const unattended = (role: Caller['role']): Caller => ({ ...place, role, readOnly: false });

  // Settled first: if a further question failed, these would pass for unknown, and could propose.
  if (isSubagent) return unattended('subagent');
  // A run that only waits for the conversation to be free has no part in this turn.
  const hasRun = openRuns
    .all()
    .some(({ run }) => run.conversationId === conversationId && run.state !== 'waiting');
  if (hasRun || requestIds.some(isOurs)) return unattended('scheduled-run');

  const [facts, { presets }] = await Promise.all([
    host.conversation(conversationId),
    availability.catalog(host),
  ]);
  // A turn with no prompt of its own, as after a background job, continues the latest prompt's work.
  if (isOurs(facts?.lastRequestId ?? '')) return unattended('scheduled-run');
  const shown = { title: facts?.title, permission: facts?.permission };
  return { ...place, ...shown, role: 'assistant', readOnly: isReadOnly(facts, presets) };
}
