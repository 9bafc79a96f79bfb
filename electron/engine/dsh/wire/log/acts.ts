// Which of a session's tool calls could have written a file, and when they were at work.
import * as z from 'zod';
import type { Act } from '../../host';
import type { LogEvent } from './events';

export type CallAct = Act & { callId: string };

/** A command can hold a whole file. What it names comes first. */
const TEXT_KEPT = 4000;
const WRITES_FILE = /^(write|edit|str_replace_editor)$/;
const RUNS_COMMAND = /^(bash|pwsh)$/;
const argumentsSchema = z
  .object({ command: z.string(), file_path: z.string(), path: z.string() })
  .partial()
  .catch({});

export function foldActs(acts: readonly CallAct[], event: LogEvent): readonly CallAct[] {
  // A command that has become a job goes on after its call has returned.
  if (event.kind === 'result' && !event.startedJob)
    return acts.map((act) => (act.callId === event.callId ? { ...act, to: event.time } : act));
  if (event.kind !== 'call') return acts;

  const { id: callId, name, args } = event.call;
  const { command = '', file_path: file, path = '' } = argumentsSchema.parse(args);
  const span = { callId, from: event.time, to: null };
  if (WRITES_FILE.test(name)) return [...acts, { ...span, kind: 'file', text: file ?? path }];
  if (!RUNS_COMMAND.test(name)) return acts;
  return [...acts, { ...span, kind: 'command', text: command.slice(0, TEXT_KEPT) }];
}
