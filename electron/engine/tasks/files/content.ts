import { withCountLeft, type ResolveContext } from '../../../../shared/calendar/resolve-schedule';
import type { Channel } from '../../../../shared/channel';
import { channelNamed } from '../../../../shared/channel-names';
import { taskDraftSchema } from '../../../../shared/commands/tasks';
import { givenFields } from '../../../../shared/given-fields';
import { same } from '../../../../shared/same';
import { taskContentSchema, type Task, type TaskContent } from '../../../../shared/task';
import { changesOf } from '../../../../shared/task/edit';
import { parseSavedRule, resolveRule, withoutIdleZone } from '../../../../shared/task/read-rule';
import type { Rule, RuleInput } from '../../../../shared/task/rule';
import { validate } from '../../../../shared/validate';
import { idFrom } from '../../runs/ids';
import type { Link } from './links';
import type { TaskFile } from './task-file';

export interface ContentContext extends ResolveContext {
  channels: Channel[];
  leader: (typed: string, file: TaskFile) => string;
}

/** The task that a file describes. What the file leaves out has its default, not its old value. */
export function contentOfFile(
  file: TaskFile,
  { before, link }: { before?: Task; link?: Link },
  context: ContentContext,
): { content: TaskContent; ruleDigest: string } {
  const {
    rule: typed,
    channels = [],
    ...draft
  } = validate(taskDraftSchema, changesOf(file.edit, null));
  const input =
    typed.kind === 'after-task' ? { ...typed, taskId: context.leader(typed.taskId, file) } : typed;
  const isAsApplied = before && link?.rule === idFrom(JSON.stringify([input, before.rule]));
  const whole = validate(taskContentSchema, {
    ...givenFields(draft),
    rule: isAsApplied ? before.rule : ruleOf(input, file, before, context),
    channels: channels.map((name) => channelNamed(context.channels, name).id),
  });
  const read = withoutIdleZone(whole, context.deviceZone);
  const content =
    before && isSameRule(read.rule, before.rule, context) ? { ...read, rule: before.rule } : read;
  return { content, ruleDigest: idFrom(JSON.stringify([input, content.rule])) };
}

/** An event that names no zone is in the device's. */
const isSameRule = (left: Rule, right: Rule, { deviceZone }: ResolveContext): boolean =>
  same({ zone: deviceZone, ...left }, { zone: deviceZone, ...right });

function ruleOf(
  input: RuleInput,
  file: TaskFile,
  before: Task | undefined,
  context: ResolveContext,
): Rule {
  const rule = parseSavedRule(input, context);
  // A time that has passed is a mistake, unless the task has it already or comes from an export.
  if (before && same(rule, withCountLeft(before.rule))) return before.rule;
  if (!before && file.id !== null) return rule;
  // An edit would keep the old zone, where a file that names none means the device's.
  return resolveRule(input, context, before?.rule.zone === rule.zone ? before?.rule : undefined);
}
