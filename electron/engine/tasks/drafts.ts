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
import { fullPath } from '../store/full-path';
import { deviceZone } from '../store/device-zone';
import type { HostLink } from '../dsh/link';
import type { Availability } from '../runs/availability';
import type { Stores } from '../store/stores';
import { checkToolNames } from './tool-names';

interface Parts extends Pick<Stores, 'tasks' | 'settings'> {
  link: Pick<HostLink, 'require'>;
  availability: Availability;
  worktrees: { checkDraft(content: TaskContent): Promise<void> };
}

interface Batch {
  id: string | undefined;
  find: (id: string) => TaskContent | undefined;
}

const FIELD_AT_FAULT: Record<BlockReason, string> = {
  'workspace-missing': 'target.workspace',
  'workspace-too-wide': 'target.workspace',
  'conversation-missing': 'target.conversationId',
  'conversation-archived': 'target.conversationId',
  'preset-missing': 'preset',
  'preset-not-read-only': 'preset',
  'model-missing': 'model',
  'permission-unconfirmed': 'permission',
  'worktree-unavailable': 'worktree',
};

/** Judges what a front hands in. It stores nothing. */
export class Drafts {
  constructor(private readonly parts: Parts) {}

  /**
   * Turns a draft into what is stored, with every default filled in, or refuses it. For an edit,
   * `previous` supplies what the draft leaves out, and what it does not change is not checked again.
   */
  async resolve(draft: Partial<TaskDraft>, previous?: Task): Promise<TaskContent> {
    const { calendar } = this.parts.settings.current;
    const context = { now: Date.now(), deviceZone: deviceZone(), calendar };
    const whole = taskContentSchema.parse({
      ...(previous && contentOf(previous)),
      ...givenFields(draft),
      ...(draft.target && { target: withFullPath(draft.target) }),
      ...(draft.rule && { rule: resolveRule(draft.rule, context, previous?.rule) }),
    });
    const content = withoutIdleZone(whole, context.deviceZone);
    await this.check(content, previous);
    return content;
  }

  /** For several at once, `batch` gives the task's id, and finds other tasks as they will be. */
  async check(content: TaskContent, previous?: Task, batch?: Batch): Promise<void> {
    const changed = (field: keyof TaskContent): boolean => !same(content[field], previous?.[field]);

    if (content.title !== null) checkTitleTemplate(content.title);
    checkOptionsFit(content);
    if (changed('rule'))
      checkChain(content, batch ?? { id: previous?.id, find: (id) => this.parts.tasks.get(id) });
    if (changed('channels')) this.#checkChannels(content);
    await checkToolNames(this.parts.link, content, previous);
    if ((['target', 'preset', 'permission', 'model'] as const).some(changed))
      await this.#checkAvailable(content);
    const ofRepository = ['target', 'worktree', 'fetch', 'base', 'copy'] as const;
    if ((content.worktree || content.fetch) && ofRepository.some(changed))
      await this.parts.worktrees.checkDraft(content);
  }

  #checkChannels({ channels }: TaskContent): void {
    const { settings } = this.parts;
    const unknown = channels.find(
      (id) => !settings.current.channels.some((channel) => channel.id === id),
    );
    if (unknown !== undefined) throw invalid('channels', refusals.noChannel(unknown));
  }

  /** With DSH away only the folder can be checked. The rest is, as soon as DSH is back. */
  async #checkAvailable(content: TaskContent): Promise<void> {
    const { link, availability } = this.parts;
    if (content.target.kind === 'notification') return;
    const workspace = workspaceOf(content.target);
    if (workspace !== null && !(await availability.hasFolder(workspace)))
      throw invalid('target.workspace', refusals.folderMissing(workspace));

    const blocked = await link
      .require()
      .then((host) => availability.check(host, content))
      .catch(async (error: unknown) => {
        if (![Refusal, HostGone, HostRefusal].some((kind) => error instanceof kind)) throw error;
        const found = await availability.check(null, content);
        return found === 'workspace-too-wide' ? found : null;
      });
    if (!blocked) return;
    const field = FIELD_AT_FAULT[blocked];
    const inConversation = workspace === null && field === 'target.workspace';
    throw invalid(
      inConversation ? 'target.conversationId' : field,
      explain(reasonMessages[blocked]),
    );
  }
}

/** A delay names another instant each time, so any one-time task that is due by then matches it. */
export function isTwin(task: Task, wanted: TaskContent, isDelay: boolean): boolean {
  const [had, asked] = [task.rule, wanted.rule];
  const dueByThen = isDelay && had.kind === 'once' && asked.kind === 'once' && had.at <= asked.at;
  const fields = ['prompt', 'timing', 'title', 'target'] as const;
  return (dueByThen || same(had, asked)) && fields.every((name) => same(task[name], wanted[name]));
}

function checkChain({ rule }: TaskContent, { id: ownId, find }: Batch): void {
  const leader = leaderOf(rule);
  if (leader && !find(leader)) throw invalid('rule.taskId', refusals.noTask(leader));
  const seen = new Set([ownId]);
  for (let id = leader; id; id = leaderOf(find(id)?.rule)) {
    if (seen.has(id)) throw invalid('rule.taskId', refusals.cycle);
    seen.add(id);
  }
}

const withFullPath = (target: Target): Target =>
  'workspace' in target
    ? { ...target, workspace: fullPath(target.workspace, 'target.workspace') }
    : target;
