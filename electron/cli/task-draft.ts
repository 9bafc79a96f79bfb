import { channelNamed } from '../../shared/channel-names';
import type { InputOf } from '../../shared/commands';
import { givenFields } from '../../shared/given-fields';
import { invalid, Refusal } from '../../shared/refusal';
import type { Task } from '../../shared/task';
import { call } from './connection';
import { say } from './language';
import { problems } from './messages';
import { taskIdOf } from './names';
import { givenIn, type TaskFlags } from './task-flags';
import { remark } from './terminal';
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

/** A saved task, as it would be with the flags' changes. */
export async function draftOfTask(id: string, flags: TaskFlags): Promise<Draft> {
  const { contentOf } = await import('../../shared/task');
  const task = await call('tasks.get', { id });
  return { ...contentOf(task), ...givenFields(await changesFrom(flags, task)) };
}

/** What the flags change in a task. A flag that gives part of a field keeps the rest of it. */
export async function changesFrom(flags: TaskFlags, task: Task | null): Promise<Partial<Draft>> {
  const { changesOf } = await import('../../shared/task/edit');
  const { editFrom, idleFlags } = await import('../../shared/task/flags/task-flags');
  const given = givenIn(flags);
  const promptFile = flags.prompt === '-' ? '-' : flags.promptFile;
  const prompt =
    promptFile === undefined ? flags.prompt : await fileText(promptFile, '--prompt-file');
  const changes = changesOf({ ...editFrom(given), prompt }, task);
  if (changes.rule?.kind === 'after-task' && flags.when !== undefined)
    changes.rule.taskId = await taskIdOf(changes.rule.taskId);
  if (changes.channels?.length) {
    const { channels } = await call('settings.get', {});
    changes.channels = changes.channels.map((name) => channelNamed(channels, name).id);
  }
  const target = changes.target ?? task?.target;
  for (const flag of target ? idleFlags(given, target) : [])
    remark(say(problems.noEffect(`--${flag}`)));
  return changes;
}
