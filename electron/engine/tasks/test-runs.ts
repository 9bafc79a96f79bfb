import type { TaskDraft } from '../../../shared/commands/tasks';
import { Refusal } from '../../../shared/refusal';
import type { RunSummary } from '../../../shared/run';
import type { TaskContent } from '../../../shared/task';
import { idFor, trialId } from '../runs/ids';
import type { Stores } from '../store/stores';
import { latestCause } from '../triggers/chain/chain';
import type { TaskChanges } from './changes';
import type { Drafts } from './drafts';
import { newTask } from './revisions';

interface Parts extends Pick<Stores, 'tasks' | 'ledger'> {
  drafts: Drafts;
  changes: TaskChanges;
}

type Trial = TaskDraft & { taskId?: string; input?: string; requestId?: string };

/** Runs a draft as its task would run: with that task's memory, and the last result of the step before. */
export async function startTestRun(
  parts: Parts,
  { taskId, input, requestId, ...draft }: Trial,
): Promise<RunSummary> {
  const { drafts, changes } = parts;
  const saved = taskId === undefined ? undefined : parts.tasks.get(taskId);
  // A test tells no channel. A rule that is over or unfinished does not stand in its way.
  const resolve = (rule: TaskDraft['rule']): Promise<TaskContent> =>
    drafts.resolve({ ...draft, rule, channels: [] });
  const content = await resolve(draft.rule).catch((error: unknown) => {
    if (!(error instanceof Refusal && error.problem.field?.startsWith('rule'))) throw error;
    return resolve({ kind: 'delay', seconds: 1, zone: draft.rule.zone });
  });
  const task = newTask(content, saved ? { id: trialId(saved.id) } : {}, Date.now());
  const given = input === undefined ? latestCause(parts, task) : { input };
  return changes.run(task, idFor(requestId), { trigger: 'test', ...given });
}
