import { isDeepStrictEqual } from 'node:util';
import type { Wish } from '../../../../shared/commands/agent';
import { proposalMessages } from '../../../../shared/messages/proposals';
import type { Proposal } from '../../../../shared/proposal';
import { contentOf, type Task, type TaskContent } from '../../../../shared/task';
import { describeRule } from '../../../../shared/task/describe-rule';
import { leaderOf } from '../../../../shared/task/events';
import { zoneOf } from '../../store/device-zone';
import { newId } from '../../runs/ids';
import { dispatched } from '../records';
import { newTask } from '../revisions';
import type { Agent } from './caller';
import { awaitsConsent, forbidden, OBJECTIONS } from './messages';
import { decide, isWithinReach, madeBy, type Ground } from './privilege';
import { outline, record } from './views';
import { wishedFor } from './wish';

export async function create(agent: Agent, { wish }: { wish: Wish }): Promise<object> {
  const now = Date.now();
  const content = await wishedFor(agent, wish, null);
  const conversationId = agent.caller?.conversationId ?? null;
  const task = newTask(content, { origin: { kind: 'agent', conversationId } }, now);

  const ground = groundToAsk(agent, 'create', null, content);
  if (ground) ask(agent, 'create', task, content);
  else start(agent, task);
  return outcome(agent, task.id, ground);
}

export async function update(
  agent: Agent,
  { id, wish, status }: { id: string; wish?: Wish; status?: 'active' | 'paused' },
): Promise<object> {
  const { parts, caller } = agent;
  const { changes, views } = parts;
  const task = changes.changeable(id);
  const content = wish && (await wishedFor(agent, wish, task));

  let ground: Ground | null = null;
  // Sparing an empty change must not tell the caller whether it has guessed an instruction.
  const isEmpty = isWithinReach(caller, task) && isDeepStrictEqual(content, contentOf(task));
  if (content && !isEmpty) {
    ground = groundToAsk(agent, 'update', task, content);
    if (ground) ask(agent, 'update', task, content);
    // It applies to the very revision that was judged, or not at all.
    else await changes.update(id, content, task.revision);
  }
  if (status && status !== views.standing(task).status) {
    const action = status === 'paused' ? 'pause' : 'resume';
    const current = changes.require(id);
    // Resuming must not run ahead of a change that still waits for consent.
    ground ??= groundToAsk(agent, action, current);
    if (ground) ask(agent, action, current);
    else await changes[action]([changes.changeable(id)]);
  }
  return outcome(agent, id, ground);
}

export async function run(agent: Agent, { id }: { id: string }): Promise<object> {
  const task = agent.parts.changes.require(id);
  const ground = groundToAsk(agent, 'run', task);
  if (ground) ask(agent, 'run', task);
  const started = ground
    ? null
    : await dispatched(agent.parts, agent.parts.changes.run(task, newId()));
  return { ...outcome(agent, id, ground), run: started && record(started) };
}

export async function remove(agent: Agent, { id }: { id: string }): Promise<object> {
  const task = agent.parts.changes.require(id);
  const ground = groundToAsk(agent, 'remove', task);
  if (!ground) {
    await agent.parts.changes.remove([task]);
    return { proposed: false, deleted: { id, name: task.name } };
  }
  ask(agent, 'remove', task);
  return outcome(agent, id, ground);
}

/** Null if the caller may go ahead. Throws if it may not even ask. */
function groundToAsk(
  { parts, caller }: Agent,
  action: Proposal['action'],
  task: Task | null,
  content: TaskContent | null = null,
): Ground | null {
  const alreadyMade = parts.tasks
    .all()
    .filter(
      (each) => caller && madeBy(caller, each) && parts.views.standing(each).status !== 'ended',
    ).length;
  const isFollowed = parts.tasks.all().some(({ rule }) => leaderOf(rule) === task?.id);
  const verdict = decide(caller, { action, task, content, alreadyMade, isFollowed });
  if (verdict.kind === 'refuse') throw forbidden(OBJECTIONS[verdict.objection]);
  return verdict.kind === 'propose' ? verdict.ground : null;
}

function ask(
  { parts, caller }: Agent,
  action: Proposal['action'],
  task: Task,
  content: TaskContent | null = null,
): void {
  parts.consent.propose({ action, task, content, conversationId: caller?.conversationId ?? null });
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
