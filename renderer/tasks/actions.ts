import type { NextRun, TaskSummary } from '../../shared/task/view';
import type { Text } from '../../shared/text';
import type { WindowInput } from '../../shared/window';
import { announceStart } from '../run/actions';
import { attempt } from '../state/attempt';
import { call } from '../state/bridge';
import { mutate } from '../state/mutate';
import { navigate } from '../state/navigation';
import { confirm } from '../ui/confirm';
import { toast } from '../ui/toast';
import { words } from './messages';

export const canRun = ({ status }: TaskSummary): boolean =>
  status === 'active' || status === 'paused';

export function openTask({ id, status }: TaskSummary): void {
  navigate(status === 'proposed' ? { view: 'inbox' } : { view: 'editor', taskId: id });
}

export async function runNow(id: string, input?: string): Promise<void> {
  announceStart(await mutate('tasks.run', { id, input }));
}

export function undoSkip(id: string, dueAt: string): void {
  attempt(mutate('tasks.undoSkip', { id, dueAt }), words.unskipped);
}

/** `when` is its start as it was shown. */
export async function skipNext(id: string, { dueAt }: NextRun, when: string): Promise<void> {
  const { skippedDueAt } = await mutate('tasks.skipNext', { id, dueAt });
  const action = { label: words.undo, run: () => undoSkip(id, dueAt) };
  toast(words.skipped(when), skippedDueAt === null ? {} : { action });
}

async function confirmRemoval(title: Text, ids: string[]): Promise<boolean> {
  const warnings = await call('tasks.removalWarnings', { ids });
  return confirm({ title, warnings, body: words.removeBody, action: words.remove, danger: true });
}

/** False when the user thought better of it. */
export async function removeTask({ id, name }: Pick<TaskSummary, 'id' | 'name'>): Promise<boolean> {
  if (!(await confirmRemoval(words.removeOne(name), [id]))) return false;
  await mutate('tasks.remove', { id });
  toast(words.removed);
  return true;
}

/** False when the user thought better of it. */
export async function changeMany(change: WindowInput<'tasks.bulk'>): Promise<boolean> {
  const removing = change.action === 'remove';
  if (removing && !(await confirmRemoval(words.removeMany(change.ids.length), change.ids)))
    return false;
  const { changed } = await mutate('tasks.bulk', change);
  toast(removing ? words.removed : words.changed(changed));
  return true;
}
