import { isDeepStrictEqual } from 'node:util';
import type { TaskDraft } from '../../../shared/commands/tasks';
import { LIMITS } from '../../../shared/limits';
import { refusals } from '../../../shared/messages/engine';
import { invalid, Refusal } from '../../../shared/refusal';
import {
  contentOf,
  isPaused,
  type PausedUntil,
  type Task,
  type TaskContent,
} from '../../../shared/task';
import { toIso } from '../../../shared/time';
import { pausedNoticeId } from '../runs/ending';
import { newId } from '../runs/ids';
import { isOnHold } from '../store/cursors';
import type { Services } from '../services';
import { resolveDraft } from './content';
import { standingOf, type ViewParts } from './views';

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
    activeSince: at,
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

export function requireTask(
  { tasks }: Pick<Services, 'tasks'>,
  id: string,
  expectedRevision?: number,
): Task {
  const task = tasks.get(id);
  if (!task) throw new Refusal('not-found', refusals.noTask(id), 'id');
  checkRevision(task.revision, expectedRevision);
  return task;
}

export function checkChangeable(services: ViewParts, task: Task): void {
  const { status } = standingOf(services, task, Date.now());
  if (status === 'ended') throw new Refusal('conflict', refusals.taskEnded);
  if (status === 'proposed') throw new Refusal('conflict', refusals.taskProposed);
}

/** Stores new tasks in one write. */
export function addTasks({ tasks }: Pick<Services, 'tasks'>, added: Task[]): void {
  if (tasks.all().length + added.length > LIMITS.tasks)
    throw new Refusal('invalid', refusals.tooManyTasks(LIMITS.tasks));
  tasks.put(added);
}

/** With an `id` that exists already, this is a repeated request, and gives that task. */
export async function createTask(
  services: Services,
  draft: TaskDraft,
  birth: Birth = {},
): Promise<Task> {
  const existing = birth.id === undefined ? undefined : services.tasks.get(birth.id);
  if (existing) return existing;
  // Taken first, so that a time only just ahead is still ahead of the task's creation.
  const now = Date.now();
  const task = newTask(await resolveDraft(services, draft), birth, now);
  addTasks(services, [task]);
  return task;
}

export async function updateTask(
  services: Services,
  id: string,
  draft: Partial<TaskDraft>,
  expectedRevision?: number,
): Promise<Task> {
  const task = requireTask(services, id);
  checkChangeable(services, task);
  const now = Date.now();
  const content = await resolveDraft(services, draft, task);
  if (services.tasks.get(id) !== task) return updateTask(services, id, draft, expectedRevision);
  if (isDeepStrictEqual(content, contentOf(task))) return task;
  checkRevision(task.revision, expectedRevision);

  const restarts = !isDeepStrictEqual(content.rule, task.rule) && !isPaused(task.pausedUntil, now);
  const updated = revised(task, { ...content, ...(restarts && { activeSince: toIso(now) }) }, now);
  // What fell due under the old rule is claimed before that rule goes.
  services.tick();
  services.tasks.put([updated]);
  return updated;
}

export function pauseEnd(until: string | undefined, now: number): NonNullable<PausedUntil> {
  if (until === undefined) return 'resumed-by-hand';
  if (Date.parse(until) <= now) throw invalid('until', refusals.pastTime);
  return toIso(Date.parse(until));
}

/** Returns how many tasks changed. */
export function pauseTasks(services: Services, tasks: Task[], until: string | undefined): number {
  const now = Date.now();
  const pausedUntil = pauseEnd(until, now);
  const activeSince = pausedUntil === 'resumed-by-hand' ? toIso(now) : pausedUntil;
  const changing = tasks.filter((task) => task.pausedUntil !== pausedUntil);
  services.handover.callOff(tasks);
  services.tick();
  services.tasks.put(changing.map((task) => revised(task, { pausedUntil, activeSince }, now)));
  return changing.length;
}

/** Returns how many tasks started. A reminder from DSH starts only once DSH has given it up. */
export async function resumeTasks(services: Services, tasks: Task[]): Promise<number> {
  const { handover } = services;
  const now = Date.now();
  const held = tasks.filter((task) => isOnHold(task, services.cursors.of(task, now), now));
  const free = held.filter((task) => !handover.isOwed(task));
  services.tasks.put(
    free.map((task) => revised(task, { pausedUntil: null, activeSince: toIso(now) }, now)),
  );
  for (const task of free) services.notices.clear(pausedNoticeId(task.id));

  const { started, refusal } = await handover.start(held.filter((task) => handover.isOwed(task)));
  if (refusal && free.length + started === 0) throw refusal;
  return free.length + started;
}

/** Also stops their unfinished runs, since nobody would be left to watch those. */
export async function removeTasks(services: Services, ids: string[]): Promise<void> {
  services.history.intendPurge(ids);
  services.tasks.remove(ids);
  // The deletion has committed. What fails from here on is finished at the next start.
  await services.history
    .purge()
    .catch((error: unknown) => services.log.error('deleting records', error));
}
