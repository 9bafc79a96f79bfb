import type { TaskDraft } from '../../../shared/commands/tasks';
import { LIMITS } from '../../../shared/limits';
import { refusals } from '../../../shared/messages/engine';
import { Refusal } from '../../../shared/refusal';
import type { RunSummary } from '../../../shared/run';
import { same } from '../../../shared/same';
import { contentOf, isPaused, type Task, type TaskContent } from '../../../shared/task';
import { toIso } from '../../../shared/time';
import { pausedNoticeId } from '../runs/ending';
import { occurrenceId } from '../runs/ids';
import type { Cause, OpenRuns } from '../runs/open-runs';
import { isDone, isOnHold, isOverdue, type Cursors } from '../store/cursors';
import type { Stores } from '../store/stores';
import type { Scheduler } from '../triggers/clock/scheduler';
import type { Watches } from '../triggers/watch/watches';
import { isTwin, type Drafts } from './drafts';
import type { History } from './history';
import { checkRevision, newTask, pauseEnd, revised, type Birth } from './revisions';
import type { ReminderHandover } from './transfer/reminder-handover';
import type { TaskViews } from './views';

interface Parts extends Pick<Stores, 'tasks' | 'notices' | 'log'> {
  drafts: Drafts;
  views: TaskViews;
  cursors: Cursors;
  openRuns: Pick<OpenRuns, 'start'>;
  scheduler: Pick<Scheduler, 'claim' | 'skip'>;
  watches: Pick<Watches, 'check'>;
  history: History;
  handover: ReminderHandover;
}

/** All that can be done to a task, whoever asks for it. */
export class TaskChanges {
  constructor(private readonly parts: Parts) {}

  require(id: string, expectedRevision?: number): Task {
    const task = this.parts.tasks.get(id);
    if (!task) throw new Refusal('not-found', refusals.noTask(id), 'id');
    checkRevision(task.revision, expectedRevision);
    return task;
  }

  /** One that ended because it was done can still be edited, and started again. */
  changeable(id: string, expectedRevision?: number): Task {
    const task = this.require(id, expectedRevision);
    const { status } = this.parts.views.standing(task);
    if (status === 'ended' && !isDone(this.parts.cursors, task))
      throw new Refusal('conflict', refusals.taskEnded);
    if (status === 'proposed') throw new Refusal('conflict', refusals.taskProposed);
    return task;
  }

  /** Checking a watch may fetch, so it is left out of what a draft gets before anyone has consented. */
  async #resolve(draft: Partial<TaskDraft>, previous?: Task): Promise<TaskContent> {
    const content = await this.parts.drafts.resolve(draft, previous);
    await this.parts.watches.check(content, previous);
    return content;
  }

  /** Stores new tasks in one write. */
  add(added: Task[]): void {
    this.requireRoom(added.length);
    this.parts.tasks.put(added);
  }

  requireRoom(count: number): void {
    if (this.parts.tasks.all().length + count > LIMITS.tasks)
      throw new Refusal('invalid', refusals.tooManyTasks(LIMITS.tasks));
  }

  /** With an `id` that exists already, this is a repeated request, and gives that task. */
  async create(draft: TaskDraft, birth: Birth & { id: string }): Promise<Task> {
    const existing = this.parts.tasks.get(birth.id);
    if (existing) return existing;
    // Taken first, so that a time only just ahead is still ahead of the task's creation.
    const now = Date.now();
    const task = newTask(await this.#resolve(draft), birth, now);
    this.add([task]);
    return task;
  }

  /** Creates the task, unless an active one does the same. */
  async ensure(draft: TaskDraft, id: string): Promise<{ task: Task; created: boolean }> {
    const { tasks, views } = this.parts;
    const now = Date.now();
    const content = await this.#resolve(draft);
    // Nothing is awaited from here on, so two requests at once cannot both find no twin.
    const twin = views
      .standings({ status: 'active' })
      .find(({ task }) => isTwin(task, content, draft.rule.kind === 'delay'));
    const found = tasks.get(id) ?? twin?.task;
    if (!found) this.add([newTask(content, { id }, now)]);
    return { task: found ?? this.require(id), created: !found };
  }

  async update(id: string, draft: Partial<TaskDraft>, expectedRevision?: number): Promise<Task> {
    const { tasks } = this.parts;
    const task = this.changeable(id);
    const now = Date.now();
    const content = await this.#resolve(draft, task);
    if (tasks.get(id) !== task) return this.update(id, draft, expectedRevision);
    if (same(content, contentOf(task))) return task;
    checkRevision(task.revision, expectedRevision);
    this.revise([{ task, content }], now);
    return this.require(id);
  }

  /** Stores, in one write, content that has been checked. */
  revise(edits: { task: Task; content: TaskContent }[], now: number): void {
    const { tasks, scheduler } = this.parts;
    const updated = edits
      .filter(({ task, content }) => !same(content, contentOf(task)))
      .map(({ task, content }) => {
        const restarts = !same(content.rule, task.rule) && !isPaused(task.pausedUntil, now);
        return revised(task, { ...content, ...(restarts && { activeSince: toIso(now) }) }, now);
      });
    // What fell due under the old rule is claimed before that rule goes.
    scheduler.claim(edits.map(({ task }) => task));
    tasks.put(updated);
  }

  /** Returns how many tasks changed. */
  pause(chosen: Task[], until?: string): number {
    const { tasks, handover, scheduler } = this.parts;
    const now = Date.now();
    if (chosen.some((task) => isDone(this.parts.cursors, task)))
      throw new Refusal('conflict', refusals.taskDone);
    const pausedUntil = pauseEnd(until, now);
    const activeSince = pausedUntil === 'resumed-by-hand' ? toIso(now) : pausedUntil;
    const changing = chosen.filter((task) => task.pausedUntil !== pausedUntil);
    handover.callOff(chosen);
    scheduler.claim(changing);
    tasks.put(changing.map((task) => revised(task, { pausedUntil, activeSince }, now)));
    return changing.length;
  }

  /** Returns how many tasks started. A reminder from DSH starts only once DSH has given it up. */
  async resume(chosen: Task[]): Promise<number> {
    const { tasks, notices, cursors, handover } = this.parts;
    const now = Date.now();
    const held = chosen.filter((task) => isOnHold(task, cursors.of(task, now), now));
    const free = held.filter((task) => !handover.isOwed(task));
    const since = (task: Task): string => (isOverdue(task) ? task.activeSince : toIso(now));
    tasks.put(
      free.map((task) => revised(task, { pausedUntil: null, activeSince: since(task) }, now)),
    );
    for (const task of free) notices.clear(pausedNoticeId(task.id));

    const { started, refusal } = await handover.start(held.filter((task) => handover.isOwed(task)));
    if (refusal && free.length + started === 0) throw refusal;
    return free.length + started;
  }

  /** Skips occurrences that lie ahead, in order. */
  skip(task: Task, dueTimes: number[]): void {
    for (const dueAt of dueTimes)
      this.parts.scheduler.skip(task, dueAt, occurrenceId(task.id, dueAt), Date.now());
  }

  run(
    task: Task,
    runId: string,
    cause: Partial<Pick<Cause, 'trigger' | 'input' | 'parentRunId'>> = {},
  ): RunSummary {
    if (task.proposed) throw new Refusal('conflict', refusals.taskProposed);
    return this.parts.openRuns.start(task, {
      id: runId,
      trigger: 'manual',
      byUser: true,
      ...cause,
    });
  }

  /** Also stops their unfinished runs, since nobody would be left to watch those. */
  async remove(chosen: Pick<Task, 'id'>[]): Promise<number> {
    const { tasks, history, log } = this.parts;
    const ids = chosen.map(({ id }) => id);
    history.intendPurge(ids);
    tasks.remove(ids);
    // The deletion has committed. What fails from here on is finished at the next start.
    await history.purge().catch((error: unknown) => log.error('deleting records', error));
    return ids.length;
  }
}
