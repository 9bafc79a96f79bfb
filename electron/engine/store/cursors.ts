import * as z from 'zod';
import { nextOccurrence } from '../../../shared/calendar/occurrences';
import { scheduleSchema, type Schedule } from '../../../shared/calendar/schedule';
import { isPaused, type Task } from '../../../shared/task';
import { isEvent } from '../../../shared/task/events';
import type { Shelf } from './shelf';
import type { Stores } from './stores';

const cursorSchema = z.object({
  revision: z.number(),
  /** What `nextDueAt` was reckoned from. */
  rule: z.string(),
  activeSince: z.string(),
  /** The earliest occurrence not yet accounted for. */
  nextDueAt: z.number().nullable(),
  setAt: z.number(),
  /** How far it had got, each time that the clock was set back and has yet to return. */
  rewoundFrom: z.array(z.number()).default([]),
  failures: z.number(),
  pausedByFailures: z.boolean(),
  /** When a run found that the thing watched for has happened. Resuming clears it. */
  doneAt: z.string().nullable().default(null),
  lastDeliveredAt: z.string().nullable(),
});
export type Cursor = z.output<typeof cursorSchema>;

const NEW = { failures: 0, pausedByFailures: false, doneAt: null, lastDeliveredAt: null };

/**
 * How far each task has got. A cursor that lags an edit is rebuilt from the task alone, so the
 * two stores never have to commit together.
 */
export class Cursors {
  readonly #shelf: Shelf<Cursor>;
  readonly #byTask: Map<string, Cursor>;

  constructor(
    private readonly stores: Pick<
      Stores,
      'tasks' | 'settings' | 'ledger' | 'provenance' | 'events'
    >,
  ) {
    this.#shelf = stores.ledger.shelf('cursors', cursorSchema);
    this.#byTask = new Map(this.#shelf.entries());
    // A migration, or an edit of the file and its copy, changes a rule within its revision.
    for (const task of stores.tasks.all()) {
      const stored = this.#byTask.get(task.id);
      if (stored && stored.rule !== JSON.stringify(task.rule)) stored.revision = 0;
    }
  }

  /** The task's cursor as it should be now, whether or not that has been stored. */
  of(task: Task, now: number): Cursor {
    const stored = this.#byTask.get(task.id);
    if (stored?.revision === task.revision && stored.setAt <= now) return stored;

    const { revision, activeSince } = task;
    const rule = JSON.stringify(task.rule);
    const sameRule = stored?.rule === rule;
    const unchanged = sameRule && stored.activeSince === activeSince;
    if (unchanged && stored.setAt <= now) return { ...stored, revision };

    // What is left is a new task, a new rule, a pause or resumption, or a clock that was set back.
    const resumed = sameRule &&
      !unchanged && { failures: 0, pausedByFailures: false, doneAt: null };
    const nextDueAt = this.nextAfter(task, this.#reckonFrom(task, stored, sameRule, now));
    const rewoundFrom = unchanged ? [...stored.rewoundFrom, accountedThrough(stored)] : [];
    const reckoned = { revision, rule, activeSince, nextDueAt, setAt: now, rewoundFrom };
    return { ...NEW, ...stored, ...resumed, ...reckoned };
  }

  /** For a task that is older than the ledger and new to it: up to when it may have run unrecorded. */
  unknownThrough(task: Task, now: number): number {
    const { beganAt } = this.stores.provenance;
    const isUnknown = !this.#byTask.has(task.id) && Date.parse(task.createdAt) < beganAt;
    return isUnknown ? Math.min(beganAt, now) : -Infinity;
  }

  /** The rule that an edit by hand has replaced, with its first occurrence not accounted for. */
  replacedRule(task: Task): { rule: Schedule; nextDueAt: number } | null {
    const stored = this.#byTask.get(task.id);
    if (!stored || stored.nextDueAt === null || stored.revision === task.revision) return null;
    if (stored.activeSince !== task.activeSince || stored.rule === JSON.stringify(task.rule))
      return null;
    const rule = scheduleSchema.safeParse(JSON.parse(stored.rule)).data;
    return rule ? { rule, nextDueAt: stored.nextDueAt } : null;
  }

  isStored(task: Task, cursor: Cursor): boolean {
    return this.#byTask.get(task.id) === cursor;
  }

  update(task: Task, now: number, change: Partial<Cursor>): void {
    const before = this.#byTask.get(task.id);
    const cursor = { ...this.of(task, now), ...change };
    this.#shelf.put(task.id, cursor);
    // At once, because one transaction can change a cursor twice.
    this.#byTask.set(task.id, cursor);
    this.stores.ledger.afterRollback(() =>
      before ? this.#byTask.set(task.id, before) : this.#byTask.delete(task.id),
    );
    this.stores.events.touch('tasks');
  }

  /** Moves the cursor to the first occurrence after `after`. */
  advance(task: Task, now: number, after: number): void {
    const rewoundFrom = this.of(task, now).rewoundFrom.filter((instant) => instant > now);
    this.update(task, now, { nextDueAt: this.nextAfter(task, after), setAt: now, rewoundFrom });
  }

  delete(taskId: string): void {
    this.#shelf.delete(taskId);
    this.#byTask.delete(taskId);
  }

  /** Passes over occurrences that have a record: skipped ahead, or met again after a clock change. */
  nextAfter(task: Task, after: number): number | null {
    if (isEvent(task.rule)) return null;
    const { ledger, settings } = this.stores;
    let next: number | null = after;
    do next = nextOccurrence(task.rule, next, settings.current.calendar);
    while (next !== null && ledger.runs.hasOccurrence(task.id, next));
    return next;
  }

  #reckonFrom(task: Task, stored: Cursor | undefined, sameRule: boolean, now: number): number {
    const unknownThrough = this.unknownThrough(task, now);
    // A one-time task stays due even through a pause, so that a record can say why it did not run.
    if (isOverdue(task)) return Math.max(Date.parse(task.activeSince), unknownThrough);
    if (task.rule.kind === 'once')
      return Math.max(Math.min(Date.parse(task.createdAt), now), unknownThrough);

    const activeSince = Date.parse(task.activeSince);
    if (!stored || task.activeSince > stored.activeSince)
      return Math.max(activeSince, unknownThrough);
    // A rule that was edited by hand counts from the edit, though `activeSince` has not moved.
    const editedAt = sameRule ? -Infinity : Date.parse(task.updatedAt);
    return Math.max(activeSince, Math.min(now, Math.max(accountedThrough(stored), editedAt)));
  }
}

const accountedThrough = ({ setAt, nextDueAt }: Cursor): number =>
  Math.min(setAt, (nextDueAt ?? Infinity) - 1);

/** Whether its occurrences are being claimed. A timed pause needs no say: it moves `activeSince`. */
export const isScheduled = (task: Task, cursor: Cursor): boolean =>
  !task.proposed &&
  task.pausedUntil !== 'resumed-by-hand' &&
  !cursor.pausedByFailures &&
  cursor.doneAt === null;

export const isOnHold = (task: Task, cursor: Cursor, now: number): boolean =>
  !isScheduled(task, cursor) || isPaused(task.pausedUntil, now);

/** What it watched for has happened. Only the user starts it again. */
export const isDone = (cursors: Cursors, task: Task): boolean =>
  cursors.of(task, Date.now()).doneAt !== null;

/** A one-time task that was imported after its time, undelivered. It counts from before it came. */
export const isOverdue = ({ rule, activeSince, createdAt }: Task): boolean =>
  rule.kind === 'once' && activeSince < rule.at && rule.at <= createdAt;
