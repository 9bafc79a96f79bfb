import type { Proposal } from '../../../../shared/proposal';
import { powersOf, workspaceOf } from '../../../../shared/task';
import type { Power, Task, TaskContent } from '../../../../shared/task';
import { entryOf, isEvent } from '../../../../shared/task/events';
import { widensTools } from '../../../../shared/task/tools';

/** The conversation behind a tool call. Where it cannot be told, there is no `Caller`. */
export interface Caller {
  conversationId: string;
  workspace: string | null;
  /** Who is at work: an agent that the user is talking to, or one that nobody instructs. */
  role: 'assistant' | 'scheduled-run' | 'subagent';
  /** Its permission is read-only, under a preset that enforces it. */
  readOnly: boolean;
  /** What the user knows it by, and what it may do in DSH's words. */
  title?: string | null;
  permission?: string | null;
}

export interface Request {
  action: Proposal['action'];
  /** The task as it is. Null for a new one. */
  task: Task | null;
  /** The task as it would be, where that differs. */
  content: TaskContent | null;
  /** How many tasks that have not ended the caller's conversation has made. */
  alreadyMade: number;
  /** It would bring back a task that has ended, which counts as making one. */
  revives: boolean;
  /** Another task starts when this one ends, and is given its answer. */
  isFollowed: boolean;
}

export type Ground =
  Power | 'unidentified' | 'users-task' | 'elsewhere' | 'chained' | 'fetches' | 'too-many';
export type Objection = Exclude<Caller['role'], 'assistant'> | 'awaits-user';

export type Verdict =
  | { kind: 'allow' }
  | { kind: 'propose'; ground: Ground }
  | { kind: 'refuse'; objection: Objection };

export const UNASKED_TASKS_PER_CONVERSATION = 20;

/** DSH runs MCP tools without approval, so a call gets nothing that its caller could not do. */
export function decide(caller: Caller | null, request: Request): Verdict {
  const objection = objectionTo(caller);
  if (objection) return { kind: 'refuse', objection };
  if (request.task?.proposed) {
    const withdrawn =
      request.action === 'remove' && caller !== null && madeBy(caller, request.task);
    return withdrawn ? { kind: 'allow' } : { kind: 'refuse', objection: 'awaits-user' };
  }
  const ground = caller === null ? 'unidentified' : groundToAsk(caller, request);
  return ground === null ? { kind: 'allow' } : { kind: 'propose', ground };
}

/** Why this caller may change nothing at all, nor ask to. */
export const objectionTo = (caller: Caller | null): Objection | null =>
  caller === null || caller.role === 'assistant' ? null : caller.role;

/** Whether the caller may read a task's instruction and answers. */
export function isWithinReach(caller: Caller | null, task: Task): boolean {
  if (caller === null) return false;
  return task.target.kind === 'notification' ? madeBy(caller, task) : isAtHome(caller, task);
}

export const madeBy = (caller: Caller, { origin }: Task): boolean =>
  origin.kind === 'agent' && origin.conversationId === caller.conversationId;

function groundToAsk(caller: Caller, request: Request): Ground | null {
  const { task, content, alreadyMade, revives, isFollowed } = request;
  if ((!task || revives) && alreadyMade >= UNASKED_TASKS_PER_CONVERSATION) return 'too-many';
  if (task && task.origin.kind !== 'agent') return 'users-task';
  if (isFollowed) return 'chained';
  if (task && !isWithinReach(caller, task)) return 'elsewhere';
  const ground = (task && excess(caller, task)) ?? (content && excess(caller, content));
  return ground ?? (task && content && widensTools(task, content) ? 'tools' : null);
}

/** What a task can do beyond reading the caller's own workspace. */
function excess(caller: Caller, content: TaskContent): Ground | null {
  const [power] = powersOf(content);
  if (power) return power;
  const consent = isEvent(content.rule) && entryOf(content.rule).consent;
  if (consent) return consent;
  if (content.target.kind !== 'notification' && !isAtHome(caller, content)) return 'elsewhere';
  // A run in an existing conversation has that conversation's permission, whatever the task says.
  return content.target.kind === 'existing' && !caller.readOnly ? 'writes' : null;
}

function isAtHome(caller: Caller, { target }: Pick<TaskContent, 'target'>): boolean {
  if (target.kind === 'existing') return target.conversationId === caller.conversationId;
  return caller.workspace !== null && workspaceOf(target) === caller.workspace;
}
