import { resolve } from 'node:path';
import { channelNamed } from '../../../../shared/channel-names';
import type { Wish } from '../../../../shared/commands/agent';
import { taskDraftSchema } from '../../../../shared/commands/tasks';
import { invalid } from '../../../../shared/refusal';
import { workspaceOf, type Task, type TaskContent } from '../../../../shared/task';
import { changesOf, type OptionEdits, type TaskEdit } from '../../../../shared/task/edit';
import { validate } from '../../../../shared/validate';
import { fallbackWorkspace } from '../fallback-workspace';
import type { Agent } from './caller';
import { NO_CONVERSATION } from './messages';
import type { Caller } from './privilege';

/** The task as it would be if the wish were granted. */
export function wishedFor(
  { parts, caller }: Agent,
  wish: Wish,
  task: Task | null,
): Promise<TaskContent> {
  const edit = {
    ...wish,
    target: targetOf(wish, caller, task),
    options: wish.options as OptionEdits,
  };
  const draft = validate(task ? taskDraftSchema.partial() : taskDraftSchema, changesOf(edit, task));
  const { channels: known } = parts.settings.current;
  const channels = draft.channels?.map((name) => channelNamed(known, name).id);
  return parts.drafts.resolve({ ...draft, channels }, task ?? undefined);
}

/** What is not said is the task's own, or else the caller's. */
function targetOf(
  { target: kind, workspace }: Wish,
  caller: Caller | null,
  task: Task | null,
): TaskEdit['target'] {
  if (kind === 'notification') return { kind };
  if (kind === 'existing') {
    if (!caller) throw invalid('target', NO_CONVERSATION);
    return { kind, conversationId: caller.conversationId };
  }
  if (task && kind === undefined && workspace === undefined) return undefined;
  const own = caller?.workspace;
  const named = own && workspace?.startsWith('.') ? resolve(own, workspace) : workspace;
  return {
    kind,
    workspace: named ?? (task && workspaceOf(task.target)) ?? own ?? fallbackWorkspace(),
  };
}
