import { resolve } from 'node:path';
import { Refusal } from '../../../../shared/refusal';
import { HostGone, HostRefusal } from '../../dsh/host';
import type { HostLink } from '../../dsh/link';
import { isOurs } from '../../runs/ids';
import type { OpenRuns } from '../../runs/open-runs';
import type { Availability } from '../../runs/availability';
import type { Stores } from '../../store/stores';
import type { TaskChanges } from '../changes';
import type { Drafts } from '../drafts';
import type { Consent } from '../proposals';
import type { TaskViews } from '../views';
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

export interface ToolCall {
  name: string;
  arguments: unknown;
}

export interface Witnesses {
  link: Pick<HostLink, 'require'>;
  openRuns: Pick<OpenRuns, 'all'>;
  availability: Pick<Availability, 'catalog'>;
}

/** Asks DSH who has this very call pending. Whatever is in doubt gives null. */
export async function identifyCaller(parts: Witnesses, call: ToolCall): Promise<Caller | null> {
  try {
    return await ask(parts, call);
  } catch (error) {
    if ([Refusal, HostGone, HostRefusal].some((expected) => error instanceof expected)) return null;
    throw error;
  }
}

async function ask(
  { link, openRuns, availability }: Witnesses,
  call: ToolCall,
): Promise<Caller | null> {
  const host = await link.require();
  const found = await host.findToolCaller(call.name, call.arguments);
  if (!found) return null;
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
  return {
    ...place,
    role: 'assistant',
    readOnly:
      facts?.permission === 'read-only' &&
      presets.some(({ id, enforcesReadOnly }) => id === facts.preset && enforcesReadOnly),
  };
}
