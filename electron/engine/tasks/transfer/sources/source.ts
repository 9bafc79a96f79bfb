import type { Target, TaskOptions } from '../../../../../shared/task';
import type { RuleInput } from '../../../../../shared/task/rule';
import type { Text } from '../../../../../shared/text';
import type { Stamp } from '../edits';
import { importNotes } from '../messages';

/** One entry of another scheduler, in Belfry's terms but not yet checked. */
export interface Entry {
  /** Null: the scheduler has no names. */
  name: string | null;
  prompt: string;
  rule: RuleInput;
  /** A workspace is empty if the scheduler stored none. */
  target: Target;
  options: Partial<TaskOptions>;
  state: 'active' | 'paused' | 'finished';
  /** For a one-time task: its scheduler is known not to have started it. */
  isUndelivered?: boolean;
  /** When its pause ends by itself. */
  pausedUntil?: string;
  skipped?: string[];
  /** By the ids in `options`. */
  channelNames?: Record<string, string>;
  stamp?: Stamp;
  notes: Text[];
}

export interface Source {
  name: string;
  /** Belfry's own export. */
  isOwn?: true;
  switchOff: Text;
  /** Throws a refusal that names the field at fault. Unknown keys are ignored. */
  read(row: unknown, deviceZone: string, runs?: unknown[]): Entry;
}

/** An import never grants more than workspace-write. */
export function permissionOf(stored: string | null | undefined): {
  permission: TaskOptions['permission'];
  notes: Text[];
} {
  if (stored === 'read-only' || stored === 'workspace-write')
    return { permission: stored, notes: [] };
  if (stored?.endsWith('full-access')) {
    return { permission: 'workspace-write', notes: [importNotes.lowered] };
  }
  const note = stored ? importNotes.unknownPermission : importNotes.noPermission;
  return { permission: 'read-only', notes: [note] };
}

/** A status that Belfry does not know is no reason to start a task. */
export const stateOf = (status = 'active'): Entry['state'] =>
  status === 'active' ? 'active' : 'paused';
