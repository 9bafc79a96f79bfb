import { nextOccurrence } from '../../../shared/calendar/occurrences';
import type { Settings } from '../../../shared/settings';
import type { PausedUntil, Task } from '../../../shared/task';
import { isEvent } from '../../../shared/task/events';
import { plannedStarts, type Backlog, type Start } from '../../../shared/task/planned-starts';
import type { NextRun } from '../../../shared/task/view';
import { toIso } from '../../../shared/time';
import { wasMoved } from '../runs/admit';
import { deferralOf, expectedMs, startOf } from '../runs/deferral';
import type { OpenRun } from '../runs/open-run';
import type { OpenRuns } from '../runs/open-runs';
import { isScheduled, type Cursor, type Cursors } from '../store/cursors';
import { zoneOf } from '../store/device-zone';
import type { Stores } from '../store/stores';
import { mapInSlices } from './bulk';

interface Parts extends Pick<Stores, 'ledger' | 'settings'> {
  cursors: Cursors;
  openRuns: Pick<OpenRuns, 'ofTask'>;
}

/** `open` is its run, if it has been claimed and waits. */
export type Coming = Start & { open?: OpenRun };

export const shownStart = ({ dueAt, startsAt }: Start): NextRun => ({
  dueAt: toIso(dueAt),
  startsAt: toIso(startsAt),
});

const endOf = (pause: PausedUntil): number =>
  pause === null ? -Infinity : pause === 'resumed-by-hand' ? Infinity : Date.parse(pause);

const UNKNOWN_AT_ONCE = 100;

const mayWaitForTime = ({ run }: OpenRun): boolean =>
  run.waitingUntil !== null || run.reason === 'paused';

/** The one answer to what runs next, for the list, the preview, the timeline, the tray and Skip. */
export class NextRuns {
  /** Every list asks for every task. A cursor is replaced whenever its task's plan may change. */
  readonly #known = new WeakMap<Cursor, { settings: Settings; next: Coming | null }>();

  constructor(private readonly parts: Parts) {}

  first(task: Task, now: number): Coming | null {
    const { cursors, openRuns, settings } = this.parts;
    const reckon = (): Coming | null => this.all(task, now).next().value ?? null;
    if (openRuns.ofTask(task.id).some(mayWaitForTime)) return reckon();
    const cursor = cursors.of(task, now);
    const { nextDueAt: dueAt } = cursor;
    if (dueAt === null || !isScheduled(task, cursor)) return null;
    if (this.#startsWhenDue(task)) return { dueAt, startsAt: dueAt };

    const known = this.#known.get(cursor);
    if (known?.settings === settings.current) return known.next;
    const next = reckon();
    this.#known.set(cursor, { settings: settings.current, next });
    return next;
  }

  /** Works out in slices what is not known yet, so that a list of all tasks then holds up no call. */
  async prepare(tasks: readonly Task[]): Promise<void> {
    const { cursors, settings } = this.parts;
    const now = Date.now();
    const isUnknown = (task: Task): boolean =>
      !this.#startsWhenDue(task) &&
      this.#known.get(cursors.of(task, now))?.settings !== settings.current;
    const unknown = tasks.filter(isUnknown);
    if (unknown.length > UNKNOWN_AT_ONCE)
      await mapInSlices(unknown, (task) => this.first(task, Date.now()));
  }

  *all(task: Task, now: number): Generator<Coming, undefined> {
    const { parts } = this;
    const { nextDueAt } = parts.cursors.of(task, now);
    const pausedThrough = this.pausedThrough(task, now);
    const firstDueAt =
      nextDueAt === null || pausedThrough === Infinity
        ? null
        : nextDueAt > pausedThrough
          ? nextDueAt
          : parts.cursors.nextAfter(task, pausedThrough);
    const backlog = this.backlog(task, now);
    const plan = {
      ...backlog,
      rule: task.rule,
      timing: task.timing,
      zone: zoneOf(task),
      firstDueAt,
      isSkipped: (dueAt: number) => dueAt !== firstDueAt && backlog.isSkipped(dueAt),
      expectedMs: () => expectedMs(parts, task.id),
    };
    for (const entry of plannedStarts(plan, parts.settings.current.calendar))
      if (entry.startsAt !== null) yield entry;
  }

  /** Nothing starts by itself up to this instant, which is `Infinity` if the user must resume. */
  pausedThrough(task: Task, now: number): number {
    const { cursors, settings } = this.parts;
    if (!isScheduled(task, cursors.of(task, now))) return Infinity;
    return Math.max(endOf(task.pausedUntil), endOf(settings.current.pausedUntil));
  }

  /** `task` may be an edit that is not saved yet. */
  backlog(task: Task, now: number, saved = task): Backlog {
    const { ledger, openRuns } = this.parts;
    const resumesAt = Math.max(now, this.pausedThrough(saved, now));
    const waiting = openRuns.ofTask(task.id).flatMap((open): Coming[] => {
      if (!mayWaitForTime(open)) return [];
      if (!open.unseen || open.activity || open.progress.stop || wasMoved(open, task)) return [];
      const startsAt = this.#startOfWaiting(
        open,
        task,
        open.progress.byUser ? now : resumesAt,
        now,
      );
      const dueAt = Date.parse(open.run.dueAt);
      return startsAt > now && startsAt < Infinity ? [{ dueAt, startsAt, open }] : [];
    });
    return {
      waiting: waiting.sort((a, b) => a.startsAt - b.startsAt),
      room: task.target.kind === 'notification' ? Infinity : Number(task.overlap === 'queue'),
      isSkipped: (dueAt) => ledger.runs.hasOccurrence(task.id, dueAt),
    };
  }

  /** Whether the user skipped this record's occurrence, and its start is still ahead. */
  isSkippedAhead(task: Task, { reason, trigger, dueAt }: SkipRecord, now: number): boolean {
    if (reason !== 'skipped-by-user' || trigger !== 'schedule' || isEvent(task.rule)) return false;
    const due = Date.parse(dueAt);
    const { calendar } = this.parts.settings.current;
    return (
      startOf(this.parts, task, due, due) > now &&
      nextOccurrence(task.rule, due - 1, calendar) === due
    );
  }

  #startsWhenDue({ timing, pausedUntil }: Task): boolean {
    const pauses = pausedUntil ?? this.parts.settings.current.pausedUntil;
    return timing.mode === 'on-time' && pauses === null;
  }

  #startOfWaiting(open: OpenRun, task: Task, from: number, now: number): number {
    if (from === Infinity) return from;
    const { run, progress } = open;
    // Admission has worked it out already, unless a pause or an edit comes between.
    if (from === now && task === open.task) return Date.parse(run.waitingUntil ?? '');
    return deferralOf(this.parts, { run, task, byUser: progress.byUser }, from)?.until ?? from;
  }
}

type SkipRecord = Pick<OpenRun['run'], 'reason' | 'trigger' | 'dueAt'>;
