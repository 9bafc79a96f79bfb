import { refusals } from '../../../shared/messages/engine';
import { invalid, Refusal } from '../../../shared/refusal';
import type { PausedUntil, Task, TaskContent } from '../../../shared/task';
import { toIso } from '../../../shared/time';
import { newId } from '../runs/ids';

export type Birth = Partial<Pick<Task, 'id' | 'origin' | 'proposed' | 'pausedUntil'>>;

export function newTask(content: TaskContent, birth: Birth, now: number): Task {
  const { id = newId(), origin = { kind: 'user' }, proposed = false, pausedUntil = null } = birth;
  const at = toIso(now);
  return {
    id,
    revision: 1,
    ...content,
    origin,
    proposed,
    pausedUntil,
    activeSince: pausedUntil === 'resumed-by-hand' ? at : (pausedUntil ?? at),
    createdAt: at,
    updatedAt: at,
  };
}

export const revised = (task: Task, change: Partial<Task>, now: number): Task => ({
  ...task,
  ...change,
  revision: task.revision + 1,
  updatedAt: toIso(now),
});

export function checkRevision(revision: number, expected: number | undefined): void {
  if (expected !== undefined && expected !== revision)
    throw new Refusal('conflict', refusals.stale(revision));
}

export function pauseEnd(until: string | undefined, now: number): NonNullable<PausedUntil> {
  if (until === undefined) return 'resumed-by-hand';
  if (Date.parse(until) <= now) throw invalid('until', refusals.pastTime);
  return toIso(Date.parse(until));
}
