import { proposalActions, proposalMessages } from '../../../shared/messages/proposals';
import type { Proposal } from '../../../shared/proposal';
import { noticeIdOf } from '../../../shared/proposal-notice';
import { Refusal } from '../../../shared/refusal';
import type { Task, TaskContent } from '../../../shared/task';
import { toIso } from '../../../shared/time';
import { idFor, newId } from '../runs/ids';
import type { Stores } from '../store/stores';
import type { TaskChanges } from './changes';
import { revised } from './revisions';

interface Parts extends Pick<Stores, 'tasks' | 'proposals' | 'notices' | 'events'> {
  changes: TaskChanges;
}

const MOST_PROPOSALS = 50;

/** What an agent wants done. For `create`, the task is new and not yet stored. */
export interface Request {
  action: Proposal['action'];
  task: Task;
  content: TaskContent | null;
  input?: string;
  conversationId: string | null;
  gist?: Proposal['gist'];
}

/** What agents have asked for, until the user consents or declines. */
export class Consent {
  constructor(private readonly parts: Parts) {
    this.#sweep();
    parts.events.on('tasks-saved', () => this.#sweep());
  }

  /** Asks the user. A repeated wish replaces the earlier one, whose id then accepts nothing. */
  propose({ action, task, content, input, conversationId, gist = null }: Request): Proposal {
    const { proposals, notices, changes } = this.parts;
    const waiting = proposals.values();
    const replaced = waiting.filter((each) => each.taskId === task.id && each.action === action);
    if (waiting.length - replaced.length >= MOST_PROPOSALS) {
      throw new Refusal('conflict', proposalMessages.tooMany(MOST_PROPOSALS));
    }
    const proposal: Proposal = {
      id: newId(),
      action,
      taskId: task.id,
      taskName: task.name,
      taskRevision: task.revision,
      content,
      input: input ?? null,
      gist,
      conversationId,
      proposedAt: toIso(Date.now()),
    };
    // The proposal goes first: left alone by a crash it is swept away, where a task would stay.
    proposals.put(proposal.id, proposal);
    try {
      if (action === 'create') changes.add([{ ...task, proposed: true }]);
    } catch (error) {
      this.#forget(proposal);
      throw error;
    }
    for (const earlier of replaced) this.#forget(earlier);
    notices.raise({
      id: noticeIdOf(proposal),
      kind: 'proposal',
      title: proposalMessages.askedTitle,
      body: proposalActions[action](task.name),
      taskId: task.id,
    });
    return proposal;
  }

  async accept(id: string): Promise<void> {
    const proposal = this.#require(id);
    const task = this.parts.changes.require(proposal.taskId);
    if (task.revision !== proposal.taskRevision)
      throw new Refusal('conflict', proposalMessages.stale);
    await this.#carryOut(proposal, task);
    this.#forget(proposal);
    this.#carryOver(proposal);
  }

  async reject(id: string): Promise<void> {
    const { changes } = this.parts;
    const proposal = this.#require(id);
    if (proposal.action === 'create') await changes.remove([changes.require(proposal.taskId)]);
    this.#forget(proposal);
  }

  #require(id: string): Proposal {
    const proposal = this.parts.proposals.get(id);
    if (!proposal) throw new Refusal('not-found', proposalMessages.gone, 'id');
    return proposal;
  }

  #carryOut({ id, action, content, input }: Proposal, task: Task): unknown {
    const { changes } = this.parts;
    const acts: Record<Proposal['action'], () => unknown> = {
      create: () => this.#admit(task),
      update: () => changes.update(task.id, content ?? {}, task.revision),
      pause: () => changes.pause([changes.changeable(task.id)]),
      resume: () => changes.resume([changes.changeable(task.id)]),
      remove: () => changes.remove([task]),
      // A second click, or a second try after a crash, finds the run by this id.
      run: () => changes.run(task, idFor(`proposal:${id}`), { input: input ?? undefined }),
    };
    return acts[action]();
  }

  #sweep(): void {
    const { proposals, tasks } = this.parts;
    for (const proposal of proposals.values()) {
      const task = tasks.get(proposal.taskId);
      const isAccepted = proposal.action === 'create' && task?.proposed === false;
      if (isAccepted || !tasks.has(proposal.taskId)) this.#forget(proposal);
    }
  }

  /** Nothing is caught up, but a one-time task whose time has passed meanwhile runs at once. */
  #admit(task: Task): void {
    const { tasks } = this.parts;
    const now = Date.now();
    const activeSince = task.rule.kind === 'once' ? task.activeSince : toIso(now);
    tasks.put([revised(task, { proposed: false, activeSince }, now)]);
  }

  /** "Change it and pause it" is two proposals, and accepting one must not make the other stale. */
  #carryOver(accepted: Proposal): void {
    const { proposals, tasks } = this.parts;
    const { taskId, taskRevision } = accepted;
    if (tasks.get(taskId)?.revision !== taskRevision + 1) return;
    for (const other of proposals.values()) {
      if (other.taskId !== taskId || other.taskRevision !== taskRevision) continue;
      proposals.put(other.id, { ...other, taskRevision: taskRevision + 1 });
    }
  }

  #forget(proposal: Proposal): void {
    const { proposals, notices, events } = this.parts;
    proposals.delete(proposal.id);
    notices.clear(noticeIdOf(proposal));
    events.touch('overview');
  }
}
