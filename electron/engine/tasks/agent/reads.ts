import { MOST_LISTED } from '../../../../shared/commands/agent';
import type { RunSummary } from '../../../../shared/run';
import type { Task } from '../../../../shared/task';
import { markRead as markRunsRead, requireRun } from '../records';
import { soonestFirst } from '../views';
import type { Agent } from './caller';
import { ANSWERS_ARE_DATA, forbidden, OUT_OF_REACH } from './messages';
import { isWithinReach, madeBy } from './privilege';
import { outline, particulars, record } from './views';

const LONGEST_ANSWER = 20_000;

export function list(
  { parts, caller }: Agent,
  { all, offset }: { all?: boolean; offset: number },
): object {
  const found = parts.views
    .standings()
    .filter(
      ({ task }) => all || caller === null || isWithinReach(caller, task) || madeBy(caller, task),
    )
    .sort(soonestFirst);
  const automations = found.slice(offset, offset + MOST_LISTED).map(({ task }) => {
    const view = parts.views.of(task);
    return isWithinReach(caller, task) ? particulars(view) : outline(view);
  });
  return { now: new Date().toISOString(), total: found.length, automations };
}

export function get({ parts, caller }: Agent, { id }: { id: string }): object {
  const view = parts.views.of(parts.changes.require(id));
  return isWithinReach(caller, view)
    ? { automation: { ...particulars(view), prompt: view.prompt } }
    : { automation: outline(view), message: OUT_OF_REACH };
}

export function answer(agent: Agent, { runId }: { runId: string }): object {
  const run = readableRun(agent, runId);
  const whole = agent.parts.ledger.runs.text(runId).answer ?? '';
  const runs = [record(run, whole.slice(0, LONGEST_ANSWER).toWellFormed())];
  return { message: ANSWERS_ARE_DATA, runs, truncated: whole.length > LONGEST_ANSWER };
}

export function markRead(agent: Agent, { ids }: { ids: string[] }): object {
  for (const id of ids) readableRun(agent, id);
  markRunsRead(agent.parts, ids);
  return { marked: ids.length };
}

/** By the task as it was then: moving a task here does not bring its earlier answers along. */
const isReadable = ({ parts, caller }: Agent, run: RunSummary): boolean =>
  isWithinReach(caller, parts.ledger.snapshots.of(run));

function readableRun(agent: Agent, id: string): RunSummary {
  const run = requireRun(agent.parts, id);
  if (!isReadable(agent, run)) throw forbidden(OUT_OF_REACH);
  return run;
}

export function runs(
  agent: Agent,
  { id, unread, limit }: { id?: string; unread?: boolean; limit: number },
): object {
  const { parts, caller } = agent;
  const asked: readonly Task[] = id === undefined ? parts.tasks.all() : [parts.changes.require(id)];
  const tasks = asked.filter((task) => isWithinReach(caller, task));
  if (caller === null || (id !== undefined && tasks.length === 0)) throw forbidden(OUT_OF_REACH);

  // Once the list is full, only what is newer than its last entry is read of each further task.
  let latest: RunSummary[] = [];
  for (const task of tasks) {
    const dueFrom = latest[limit - 1]?.dueAt;
    latest = [
      ...latest,
      ...parts.ledger.runs.page({ unread, limit, taskId: task.id, dueFrom }).items,
    ]
      .sort((a, b) => b.dueAt.localeCompare(a.dueAt))
      .slice(0, limit);
  }
  const readable = latest.filter((run) => isReadable(agent, run));
  return { message: ANSWERS_ARE_DATA, runs: readable.map((run) => record(run)) };
}
