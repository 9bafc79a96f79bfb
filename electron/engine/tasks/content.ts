import { isAbsolute, resolve } from 'node:path';
import type { TaskDraft } from '../../../shared/commands/tasks';
import { givenFields } from '../../../shared/given-fields';
import { explain, refusals } from '../../../shared/messages/engine';
import { reasonMessages } from '../../../shared/messages/reasons';
import { invalid, Refusal } from '../../../shared/refusal';
import type { BlockReason } from '../../../shared/run';
import { same } from '../../../shared/same';
import {
  checkOptionsFit,
  contentOf,
  taskContentSchema,
  workspaceOf,
  type Target,
  type Task,
  type TaskContent,
} from '../../../shared/task';
import { leaderOf } from '../../../shared/task/events';
import { resolveRule, withoutIdleZone } from '../../../shared/task/read-rule';
import { checkTitleTemplate } from '../../../shared/title';
import { HostGone, HostRefusal } from '../dsh/host';
import { expandHome } from '../store/expand-home';
import { deviceZone } from '../store/device-zone';
import type { Services } from '../services';

export type DraftParts = Pick<Services, 'tasks' | 'settings' | 'link' | 'runner'>;

const FIELD_AT_FAULT: Record<BlockReason, string> = {
  'workspace-missing': 'target.workspace',
  'conversation-missing': 'target.conversationId',
  'conversation-archived': 'target.conversationId',
  'preset-missing': 'preset',
  'preset-not-read-only': 'preset',
  'model-missing': 'model',
  'permission-unconfirmed': 'permission',
  'worktree-unavailable': 'worktree',
};

/**
 * Turns a draft into what is stored, with every default filled in, or refuses it. For an edit,
 * `previous` supplies what the draft leaves out, and what it does not change is not checked again.
 */
export async function resolveDraft(
  parts: DraftParts,
  draft: Partial<TaskDraft>,
  previous?: Task,
): Promise<TaskContent> {
  const { calendar } = parts.settings.current;
  const context = { now: Date.now(), deviceZone: deviceZone(), calendar };
  const whole = taskContentSchema.parse({
    ...(previous && contentOf(previous)),
    ...givenFields(draft),
    ...(draft.target && { target: withFullPath(draft.target) }),
    ...(draft.rule && { rule: resolveRule(draft.rule, context, previous?.rule) }),
  });
  const content = withoutIdleZone(whole, context.deviceZone);
  const changed = (field: keyof TaskContent): boolean => !same(content[field], previous?.[field]);

  if (content.title !== null) checkTitleTemplate(content.title);
  checkOptionsFit(content);
  if (changed('rule')) checkChain(parts, content, previous?.id);
  if (changed('channels')) checkChannels(parts, content);
  if ((['target', 'preset', 'permission', 'model'] as const).some(changed))
    await checkAvailable(parts, content);
  return content;
}

/** A delay names another instant each time, so any one-time task that is due by then matches it. */
export function isTwin(task: Task, wanted: TaskContent, isDelay: boolean): boolean {
  const [had, asked] = [task.rule, wanted.rule];
  const dueByThen = isDelay && had.kind === 'once' && asked.kind === 'once' && had.at <= asked.at;
  const fields = ['prompt', 'timing', 'title', 'target'] as const;
  return (dueByThen || same(had, asked)) && fields.every((name) => same(task[name], wanted[name]));
}

/** Takes a path as people paste it: in quotes, from `~`, or with a trailing slash. */
function withFullPath(target: Target): Target {
  if (!('workspace' in target)) return target;
  const path = expandHome(target.workspace.replace(/^(["'])(.*)\1$/, '$2'));
  if (!isAbsolute(path)) throw invalid('target.workspace', refusals.folderNotAbsolute);
  return { ...target, workspace: resolve(path) };
}

function checkChain({ tasks }: DraftParts, { rule }: TaskContent, ownId: string | undefined): void {
  const leader = leaderOf(rule);
  if (leader && !tasks.get(leader)) throw invalid('rule.taskId', refusals.noTask(leader));
  const seen = new Set([ownId]);
  for (let id = leader; id; id = leaderOf(tasks.get(id)?.rule)) {
    if (seen.has(id)) throw invalid('rule.taskId', refusals.cycle);
    seen.add(id);
  }
}

function checkChannels({ settings }: DraftParts, { channels }: TaskContent): void {
  const unknown = channels.find(
    (id) => !settings.current.channels.some((channel) => channel.id === id),
  );
  if (unknown !== undefined) throw invalid('channels', refusals.noChannel(unknown));
}

/** With DSH away only the folder can be checked. The rest is, as soon as DSH is back. */
async function checkAvailable({ link, runner }: DraftParts, content: TaskContent): Promise<void> {
  if (content.target.kind === 'notification') return;
  const workspace = workspaceOf(content.target);
  if (workspace !== null && !(await runner.availability.hasFolder(workspace)))
    throw invalid('target.workspace', refusals.folderMissing(workspace));

  const blocked = await link
    .require()
    .then((host) => runner.availability.check(host, content))
    .catch((error: unknown) => {
      if (error instanceof Refusal || error instanceof HostGone || error instanceof HostRefusal)
        return null;
      throw error;
    });
  if (blocked) throw invalid(FIELD_AT_FAULT[blocked], explain(reasonMessages[blocked]));
}
