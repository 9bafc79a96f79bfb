import { isDeepStrictEqual } from 'node:util';
import type { Wish } from '../../../../shared/commands/agent';
import { proposalMessages } from '../../../../shared/messages/proposals';
import { contentOf, type Task } from '../../../../shared/task';
import { describeRule } from '../../../../shared/task/describe-rule';
import { followersOf } from '../../../../shared/task/followers';
import { zoneOf } from '../../store/device-zone';
import { newId } from '../../runs/ids';
import type { Request } from '../proposals';
import { dispatched } from '../records';
import { newTask } from '../revisions';
import type { Agent } from './caller';
import { gistOf } from './gist';
import { awaitsConsent, forbidden, OBJECTIONS } from './messages';
import { decide, isWithinReach, madeBy, type Ground } from './privilege';
import { outline, record } from './views';
import { wishedFor } from './wish';

export async function create(agent: Agent, { wish }: { wish: Wish }): Promise<object> {
  const now = Date.now();
  const content = await wishedFor(agent, wish, null);
  const conversationId = agent.caller?.conversationId ?? null;
  const task = newTask(content, { origin: { kind: 'agent', conversationId } }, now);

  const ground = askIfNeeded(agent, { action: 'create', task, content });
  if (!ground) start(agent, task);
  return outcome(agent, task.id, ground);
}

export async function update(
  agent: Agent,
  { id, wish, status }: { id: string; wish?: Wish; status?: 'active' | 'paused' },
): Promise<object> {
  const { changes, views } = agent.parts;
  const task = changes.changeable(id);
  const content = wish && (await wishedFor(agent, wish, task));

  let ground: Ground | null = null;
  // Sparing an empty change must not tell the caller whether it has guessed an instruction.
  const isEmpty = isWithinReach(agent.caller, task) && isDeepStrictEqual(content, contentOf(task));
  if (content && !isEmpty) {
    ground = askIfNeeded(agent, { action: 'update', task, content });
    // It applies to the very revision that was judged, or not at all.
    if (!ground) await changes.update(id, content, task.revision);
  }
  const { status: had } = views.standing(task);
  // One that has ended is as still as a pause would make it.
  if (status && status !== (had === 'ended' ? 'paused' : had)) {
    const action = status === 'paused' ? 'pause' : 'resume';
    // Resuming must not run ahead of a change that still waits for consent.
    ground = askIfNeeded(agent, { action, task: changes.require(id) }, ground);
    if (!ground) await changes[action]([changes.changeable(id)]);
  }
  return outcome(agent, id, ground);
}

export async function run(
  agent: Agent,
  { id, input }: { id: string; input?: string },
): Promise<object> {
  const { parts } = agent;
  const task = parts.changes.require(id);
  const ground = askIfNeeded(agent, { action: 'run', task, input });
  const started = ground
    ? null
    : await dispatched(parts, parts.changes.run(task, newId(), { input }));
  return { ...outcome(agent, id, ground), run: started && record(started) };
}

export async function remove(agent: Agent, { id }: { id: string }): Promise<object> {
  const task = agent.parts.changes.require(id);
  const ground = askIfNeeded(agent, { action: 'remove', task });
  if (ground) return outcome(agent, id, ground);
  await agent.parts.changes.remove([task]);
  return { proposed: false, deleted: { id, name: task.name } };
}

/**
 * Proposes what the caller may not simply do, and says on what ground. Null if it may go ahead.
 * Throws if it may not even ask. `known`: a ground that holds already.
 */
function askIfNeeded(
  { parts, caller }: Agent,
  { action, task, content = null, input }: Pick<Request, 'action' | 'task'> & Partial<Request>,
  known: Ground | null = null,
): Ground | null {
  const isLive = (each: Task): boolean => parts.views.standing(each).status !== 'ended';
  const isFollowed = followersOf(parts.tasks.all(), task.id).length > 0;
  const verdict = decide(caller, {
    action,
    task: action === 'create' ? null : task,
    content,
    alreadyMade: parts.tasks.all().filter((it) => caller && madeBy(caller, it) && isLive(it))
      .length,
    revives: action === 'resume' && !isLive(task),
    isFollowed,
  });
  if (verdict.kind === 'refuse') throw forbidden(OBJECTIONS[verdict.objection]);
  const ground = known ?? (verdict.kind === 'propose' ? verdict.ground : null);
  const conversationId = caller?.conversationId ?? null;
  if (!ground) return null;
  // One click must not grant words that the user has not seen.
  const gist = caller && !isFollowed && !input ? gistOf(caller, task, content) : null;
  parts.consent.propose({ action, task, content, input, conversationId, gist });
  return ground;
}

/** The notice offers to undo it. */
function start({ parts }: Agent, task: Task): void {
  parts.changes.add([task]);
  parts.notices.raise({
    id: `agent-task:${task.id}`,
    kind: 'agent-task',
    title: proposalMessages.createdTitle(task.name),
    body: proposalMessages.created(describeRule(task.rule), zoneOf(task)),
    taskId: task.id,
  });
}

function outcome({ parts }: Agent, id: string, ground: Ground | null): object {
  const automation = outline(parts.views.of(parts.changes.require(id)));
  return {
    proposed: ground !== null,
    automation,
    message: ground ? awaitsConsent(ground) : undefined,
  };
}
