import type { proposalCommands } from '../../../shared/commands/proposals';
import { proposalActions, proposalMessages } from '../../../shared/messages/proposals';
import type { Proposal } from '../../../shared/proposal';
import { Refusal } from '../../../shared/refusal';
import type { Task, TaskContent } from '../../../shared/task';
import { toIso } from '../../../shared/time';
import { newId } from '../runs/ids';
import type { Services } from '../services';
import type { Handlers } from './handler';
import { addTasks, requireTask, revised } from '../tasks/changes';

export type ProposalParts = Pick<Services, 'tasks' | 'proposals' | 'notices' | 'events' | 'call'>;

export const MOST_PROPOSALS = 50;

/** What an agent wants done. For `create`, the task is new and not yet stored. */
export interface Request {
  action: Proposal['action'];
  task: Task;
  content: TaskContent | null;
  conversationId: string | null;
}

const noticeIdOf = ({ id }: Proposal): string => `proposal:${id}`;

/** Asks the user. A repeated wish replaces the earlier one, whose id then accepts nothing. */
export function propose(
  services: ProposalParts,
  { action, task, content, conversationId }: Request,
): Proposal {
  const { proposals, notices } = services;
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
    conversationId,
    proposedAt: toIso(Date.now()),
  };
  // The proposal goes first: left alone by a crash it is swept away, where a task would stay.
  proposals.put(proposal.id, proposal);
  try {
    if (action === 'create') addTasks(services, [{ ...task, proposed: true }]);
  } catch (error) {
    forget(services, proposal);
    throw error;
  }
  for (const earlier of replaced) forget(services, earlier);
  notices.raise({
    id: noticeIdOf(proposal),
    kind: 'proposal',
    title: proposalMessages.askedTitle,
    body: proposalActions[action](task.name),
    taskId: task.id,
  });
  return proposal;
}

export function proposalHandlers(services: ProposalParts): Handlers<typeof proposalCommands> {
  const { proposals, tasks, events, call } = services;
  const requireProposal = (id: string): Proposal => {
    const proposal = proposals.get(id);
    if (!proposal) throw new Refusal('not-found', proposalMessages.gone, 'id');
    return proposal;
  };
  const sweep = (): void => {
    for (const proposal of proposals.values()) {
      const task = tasks.get(proposal.taskId);
      const isAccepted = proposal.action === 'create' && task?.proposed === false;
      if (isAccepted || !tasks.has(proposal.taskId)) forget(services, proposal);
    }
  };
  sweep();
  events.on('tasks-saved', sweep);

  return {
    async 'proposals.accept'({ id }) {
      const proposal = requireProposal(id);
      const task = requireTask(services, proposal.taskId);
      if (task.revision !== proposal.taskRevision) {
        throw new Refusal('conflict', proposalMessages.stale);
      }
      await carryOut(services, proposal, task);
      forget(services, proposal);
      carryOver(services, proposal);
      return null;
    },
    async 'proposals.reject'({ id }) {
      const proposal = requireProposal(id);
      if (proposal.action === 'create') await call('tasks.remove', { id: proposal.taskId });
      forget(services, proposal);
      return null;
    },
  };
}

async function carryOut(
  services: ProposalParts,
  { id, action, content }: Proposal,
  task: Task,
): Promise<void> {
  // The request id makes a second click, or a second try after a crash, do nothing twice.
  const input = { id: task.id, expectedRevision: task.revision, requestId: `proposal:${id}` };
  if (action === 'create') admit(services, task);
  else if (action === 'update') await services.call('tasks.update', { ...content, ...input });
  else await services.call(`tasks.${action}`, input);
}

/** Nothing is caught up, but a one-time task whose time has passed meanwhile runs at once. */
function admit({ tasks }: ProposalParts, task: Task): void {
  const now = Date.now();
  const activeSince = task.rule.kind === 'once' ? task.activeSince : toIso(now);
  tasks.put([revised(task, { proposed: false, activeSince }, now)]);
}

/** "Change it and pause it" is two proposals, and accepting one must not make the other stale. */
function carryOver({ proposals, tasks }: ProposalParts, accepted: Proposal): void {
  const { taskId, taskRevision } = accepted;
  if (tasks.get(taskId)?.revision !== taskRevision + 1) return;
  for (const other of proposals.values()) {
    if (other.taskId !== taskId || other.taskRevision !== taskRevision) continue;
    proposals.put(other.id, { ...other, taskRevision: taskRevision + 1 });
  }
}

function forget({ proposals, notices, events }: ProposalParts, proposal: Proposal): void {
  proposals.delete(proposal.id);
  notices.clear(noticeIdOf(proposal));
  events.touch('overview');
}
