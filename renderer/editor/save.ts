import { Refusal } from '../../shared/refusal';
import type { TaskView } from '../../shared/task/view';
import { call } from '../state/bridge';
import { mutate } from '../state/mutate';
import { same } from '../../shared/same';
import { asShown, changesFrom, draftOf, type Draft } from './draft';

/** Saves a draft over `base`, or as a new task, and gives the task as it is then read back. */
export async function saveDraft(draft: Draft, base: TaskView | null): Promise<TaskView> {
  const { id } = base ? await update(draft, base) : await mutate('tasks.create', asShown(draft));
  return call('tasks.get', { id });
}

async function update(draft: Draft, base: TaskView): Promise<TaskView> {
  const changes = changesFrom(draftOf(base), asShown(draft, base));
  if (Object.keys(changes).length === 0) return base;
  try {
    return await mutate('tasks.update', {
      id: base.id,
      expectedRevision: base.revision,
      ...changes,
    });
  } catch (error) {
    if (!(error instanceof Refusal) || error.problem.code !== 'conflict') throw error;
    // Pausing or resuming raises the revision too, and clashes with nothing in a draft.
    const latest = await call('tasks.get', { id: base.id });
    if (latest.revision === base.revision || !same(draftOf(latest), draftOf(base))) throw error;
    return update(draft, latest);
  }
}
