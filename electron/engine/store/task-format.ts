import * as z from 'zod';
import { proposalSchema, type Proposal } from '../../../shared/proposal';
import type { TaskContent } from '../../../shared/task';
import { deviceZone } from './device-zone';

/** A task, or the content of a proposal, as some version stored it. Nothing has checked it yet. */
export type StoredTask = Record<string, unknown>;

/**
 * Entry N takes a task from format version N + 1 to N + 2, in `tasks.json`, in the snapshots of
 * runs and in proposals. A released entry never changes. A new field with a default needs none.
 */
export const TASK_MIGRATIONS: ((task: StoredTask) => StoredTask)[] = [
  (task: StoredTask): StoredTask => keepCheckUnconfined(dropIdleZone(task)),
];

/** Events had a zone for want of another shape. It stays where a user may have meant it. */
function dropIdleZone(task: StoredTask): StoredTask {
  const { rule, timing, title } = task as Partial<TaskContent>;
  if (rule?.kind !== 'reboot' && rule?.kind !== 'after-task') return task;
  const { zone, ...event } = rule;
  const isRead = timing?.mode === 'finish-by' || /\{\{[^{}]*:/.test(title ?? '');
  return isRead || zone !== deviceZone() ? task : { ...task, rule: event };
}

/** In a sandbox, a check that needs the keychain could find nothing to do, and nobody would know. */
function keepCheckUnconfined(task: StoredTask): StoredTask {
  const { check, permission, worktree, target } = task as Partial<TaskContent>;
  const mayWrite = target?.kind === 'existing' || (permission === 'workspace-write' && !worktree);
  return check && mayWrite ? { ...task, check: { ...check, sandbox: false } } : task;
}

export const taskVersion = (): number => TASK_MIGRATIONS.length + 1;

/** Brings a stored task to today's format, ready for the schema, which fills in the defaults. */
export function upgradeTask(stored: StoredTask, version: number): StoredTask {
  return TASK_MIGRATIONS.slice(version - 1).reduce((task, migrate) => migrate(task), stored);
}

export const withTaskVersion = (proposal: Proposal): object => ({
  ...proposal,
  version: taskVersion(),
});

export const storedProposalSchema = z
  .looseObject({ version: z.int().default(1), content: z.looseObject({}).nullable() })
  .transform(({ version, content, ...rest }): unknown => ({
    ...rest,
    content: content && upgradeTask(content, version),
  }))
  .pipe(proposalSchema);
