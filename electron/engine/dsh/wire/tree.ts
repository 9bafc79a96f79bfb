// Puts a conversation's story and its subagents' together. Pure: the follower brings the clock.
import { addTokens, addTools, totalTokens, type WorkItem } from '../../../../shared/run';
import type { PromptTrace } from '../host';
import { toolsFailed } from './log/tool-calls';
import type { Tracing } from './log/trace';
import type { Subagent } from './subagents';

export const openJobs = ({ work }: Tracing): string[] =>
  Object.keys(work.jobs).filter((id) => work.jobs[id]?.open);

/** DSH drives no more rounds after a turn that did not complete. */
const drivesGoal = ({ work, trace }: Tracing): boolean =>
  work.goal?.phase === 'active' && trace.end?.kind === 'completed';

export const isWorking = ({ opening, story }: Subagent): boolean => opening || !story.end;

/** What is at work for the run, the weightiest first. */
export function atWork(root: Tracing, subagents: Subagent[]): PromptTrace['waitingFor'] {
  if (!root.trace.end) return 'turn';
  if (subagents.some(isWorking)) return 'subagent';
  const modes = openJobs(root).map((id) => root.work.jobs[id]?.mode);
  if (modes.includes('awaited')) return 'job';
  // A round or a notice waits for the end of the user's turn.
  if (root.turn !== 'none' && (drivesGoal(root) || root.slots.length > 0)) return 'turn';
  return modes.includes('background') ? 'background-job' : null;
}

/** Nothing is at work, but DSH is about to wake an agent: for a goal, or with a subagent's result. */
export function expectsWaking(root: Tracing, subagents: Subagent[]): boolean {
  const works = [root.work, ...subagents.map(({ story }) => story.work)];
  const waits = root.trace.end?.kind === 'completed' && root.slots.length > 0;
  return (
    waits ||
    drivesGoal(root) ||
    works.some(({ children }) => Object.values(children).includes(true))
  );
}

/** Whether anything of it could outlast a turn. If not, the end of its turn is the end of the run. */
export const hasBranched = ({ work, trace }: Tracing): boolean =>
  Object.keys(trace.steers).length > 0 ||
  work.goal !== null ||
  work.delegating.length > 0 ||
  Object.keys(work.children).length > 0 ||
  Object.values(work.jobs).some(({ mode }) => mode !== 'foreground');

export function wholeTrace(root: Tracing, subagents: Subagent[], resting: boolean): PromptTrace {
  const works = [root.work, ...subagents.map(({ story }) => story.work)];
  const calls = works.map((work) => work.calls);
  const uses = works.map((work) => work.use);
  const { goal } = root.work;
  const { lastEventAt } = root.trace;
  const helpers = subagentItems(subagents, null);
  return {
    ...root.trace,
    lastEventAt:
      lastEventAt && Math.max(lastEventAt, ...subagents.map((it) => it.story.lastEventAt)),
    waitingFor: atWork(root, subagents) ?? (resting ? null : 'waking'),
    usage: works.map(({ usage }) => usage).reduce(addTokens),
    modelCalls: works.flatMap(({ modelCalls }) => modelCalls),
    estimatedTokens: works.reduce((sum, work) => sum + work.estimatedTokens, 0),
    tools: calls.map(({ tally }) => tally).reduce(addTools),
    toolNames: {
      pending: [...new Set(uses.flatMap(({ pending }) => Object.values(pending)))],
      ran: [...new Set(uses.flatMap(({ ran }) => ran))],
      refused: [...new Set(uses.flatMap(({ refused }) => refused))],
    },
    toolsFailed:
      toolsFailed(calls) ||
      helpers.findLast(({ state }) => state !== 'stopped')?.state === 'failed',
    approved: calls.some(({ approved }) => approved),
    lackedSandbox: works.some(({ lackedSandbox }) => lackedSandbox),
    acts: works.flatMap(({ acts }) => acts),
    goalBlocked: goal?.phase === 'blocked' ? goal.blockedBy : null,
    work: [...goalItems(root), ...helpers, ...jobItems(root)],
  };
}

function goalItems({ work: { goal } }: Tracing): WorkItem[] {
  if (!goal) return [];
  const state =
    ({ active: 'running', complete: 'done', blocked: 'failed' } as const)[goal.phase as 'active'] ??
    'stopped';
  return [{ kind: 'goal', label: goal.objective, depth: 1, state, tokens: null }];
}

function subagentItems(subagents: Subagent[], parent: Subagent | null): WorkItem[] {
  const isChild = ({ parentId, depth }: Subagent): boolean =>
    parent ? parentId === parent.id : depth === 1;
  return subagents.filter(isChild).flatMap((subagent) => {
    const { label, end, work } = subagent.story;
    const hasFailed = end?.kind === 'error' || end?.kind === 'output-limit';
    const state = !end
      ? 'running'
      : end.kind === 'completed'
        ? 'done'
        : hasFailed
          ? 'failed'
          : 'stopped';
    const tokens = totalTokens(work.usage);
    return [
      { kind: 'subagent', label, depth: subagent.depth, state, tokens },
      ...subagentItems(subagents, subagent),
    ];
  });
}

const jobItems = ({ work }: Tracing): WorkItem[] =>
  Object.values(work.jobs)
    .filter(({ mode }) => mode !== 'foreground')
    .map(({ label, open, ending }) => ({
      kind: 'job',
      label,
      depth: 1,
      state: open ? 'running' : (ending ?? 'done'),
      tokens: null,
    }));
