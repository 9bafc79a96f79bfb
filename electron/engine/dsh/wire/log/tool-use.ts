// Which tools one session has called for a run, by name, and the reminders that it has made.
import * as z from 'zod';
import type { LogEvent } from './events';

export interface ToolUse {
  /** The names of the calls that have no result yet, by their ids. */
  pending: Readonly<Record<string, string>>;
  ran: readonly string[];
  /** By the bridge. */
  refused: readonly string[];
  /** `id` is null until the result has come, and a stop can keep it from coming. */
  reminders: readonly { callId: string; title: string; id: string | null }[];
}

export const NO_TOOL_USE: ToolUse = { pending: {}, ran: [], refused: [], reminders: [] };

const reminderSchema = z.object({ title: z.string().trim() }).catch({ title: '' });
const including = (names: readonly string[], name: string): readonly string[] =>
  names.includes(name) ? names : [...names, name];

export function foldToolUse(use: ToolUse, event: LogEvent): ToolUse {
  if (event.kind === 'call') {
    const { id: callId, name, args } = event.call;
    const made = name === 'schedule_create' ? [reminderSchema.parse(args)] : [];
    return {
      ...use,
      pending: { ...use.pending, [callId]: name },
      reminders: [...use.reminders, ...made.map(({ title }) => ({ callId, title, id: null }))],
    };
  }
  if (event.kind !== 'result') return use;
  const { callId, stoppedBy, madeId = null } = event;
  const { [callId]: name, ...pending } = use.pending;
  if (name === undefined) return use;
  return {
    pending,
    ran: stoppedBy ? use.ran : including(use.ran, name),
    refused: stoppedBy === 'bridge' ? including(use.refused, name) : use.refused,
    reminders: use.reminders.flatMap((each) => {
      if (each.callId !== callId) return each;
      return stoppedBy ? [] : { ...each, id: madeId };
    }),
  };
}
