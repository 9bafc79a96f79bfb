import type { InputOf } from '../../shared/commands';
import { invalid, Refusal } from '../../shared/refusal';
import type { Task } from '../../shared/task';
import type { TaskEdit } from '../../shared/task/edit';
import { problems } from './messages';
import { taskIdOf } from './names';
import type { TargetFlags, TaskFlags } from './task-flags';
import { fileText } from './values';

type Draft = InputOf<'tasks.create'>;

/** A whole new task. What the flags leave out is left to the command layer's defaults. */
export async function draftFrom(flags: TaskFlags): Promise<Draft> {
  const { name, prompt, rule, target, ...options } = await changesFrom(flags, null);
  if (name === undefined) throw invalid('--name', problems.required);
  if (prompt === undefined) throw invalid('--prompt', problems.required);
  if (rule === undefined) throw invalid('--when', problems.required);
  if (target === undefined) throw new Refusal('invalid', problems.noTarget);
  return { name, prompt, rule, target, ...options };
}

/** What the flags change in a task. A flag that gives part of a field keeps the rest of it. */
export async function changesFrom(flags: TaskFlags, task: Task | null): Promise<Partial<Draft>> {
  const { changesOf } = await import('../../shared/task/edit');
  const { optionEdits, warnOfMisfits } = await import('./option-flags');
  const { name, when, zone, days, start, end, count, activeHours } = flags;
  const promptFile = flags.prompt === '-' ? '-' : flags.promptFile;
  const pattern = when === undefined ? undefined : ({ kind: 'text', text: when } as const);
  const edit: TaskEdit = {
    name,
    prompt: promptFile === undefined ? flags.prompt : await fileText(promptFile, '--prompt-file'),
    rule: { pattern, zone, days, start, end, count, activeHours },
    target: targetFrom(flags),
    options: await optionEdits(flags),
  };
  const changes = changesOf(edit, task);
  if (changes.rule?.kind === 'after-task' && when !== undefined)
    changes.rule.taskId = await taskIdOf(changes.rule.taskId);
  const target = changes.target ?? task?.target;
  if (target) warnOfMisfits(flags, target);
  return changes;
}

function targetFrom(flags: TargetFlags): TaskEdit['target'] {
  const { workspace, conversation, rolling } = flags;
  const { renewRuns: runs, renewDays: days, renewTokens: tokens } = flags;
  const renewAfter = (runs ?? days ?? tokens) === undefined ? undefined : { runs, days, tokens };
  if (flags.notifyOnly) return { kind: 'notification' };
  if (conversation !== undefined) return { kind: 'existing', conversationId: conversation };
  if ((workspace ?? rolling ?? renewAfter) === undefined) return undefined;
  const kind = rolling === undefined ? undefined : rolling ? 'rolling' : 'new';
  return { kind, workspace, renewAfter };
}
