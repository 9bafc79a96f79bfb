import { nextOccurrence, occurrencesBetween } from '../../../../shared/calendar/occurrences';
import type { Schedule } from '../../../../shared/calendar/schedule';
import { isPaused, type Task } from '../../../../shared/task';
import { isEvent } from '../../../../shared/task/events';
import { SECOND, toIso } from '../../../../shared/time';
import type { Cause } from '../../runs/open-runs';
import type { Stores } from '../../store/stores';
import { lost, PAUSED, type RunStarter } from '../trigger';
import type { Absences } from './absences';
import { catchUp, type Missed } from './catch-up';
import { isScheduled, type Cursors } from '../../store/cursors';

/** A run claimed later than this says why. */
const LATE_MS = 5 * SECOND;

export const causeAt = (occurrence: number): Cause => ({ trigger: 'schedule', occurrence });

/** Gives each occurrence of a task its run, or a record of why it has none. */
export class Claims {
  constructor(
    private readonly stores: Pick<Stores, 'settings' | 'ledger'>,
    private readonly cursors: Cursors,
    private readonly absences: Absences,
    private readonly runs: RunStarter,
  ) {}

  /**
   * Accounts for all that is due by `asOf`, and moves the cursor past it. Waiting in line since
   * `noticedAt` is no absence.
   */
  due(task: Task, now: number, noticedAt: number, asOf = now): void {
    const { rule } = task;
    const { calendar } = this.stores.settings.current;
    const cursor = this.cursors.of(task, now);
    const { nextDueAt, rewoundFrom } = cursor;
    if (isScheduled(task, cursor)) this.#beforeCursor(task, now);
    if (isEvent(rule) || !isScheduled(task, cursor) || nextDueAt === null || nextDueAt > asOf)
      return this.cursors.update(task, now, {});

    const pausedThrough = this.#pausedThrough(task, asOf);
    // A clock that is put right again passes over time that was accounted for the first time.
    const seenBefore = rewoundFrom.filter((instant) => instant <= asOf);
    const after = Math.max(nextDueAt - 1, pausedThrough, ...seenBefore);
    const { run, missed } = catchUp({ ...task, rule }, { after, now: asOf }, calendar);
    this.cursors.advance(task, now, asOf);

    if (rule.kind === 'once' && nextDueAt <= pausedThrough)
      this.runs.record(task, causeAt(nextDueAt), PAUSED);
    if (missed) this.#recordMissed(task, rule, missed);
    if (run === null) return;
    const reason = this.absences.reasonFor(run);
    const late = noticedAt - run > LATE_MS || reason === 'app-not-running';
    this.runs.start(task, { ...causeAt(run), asOf, lateReason: late ? reason : null });
  }

  /** What a rebuilt cursor starts after: the time of a lost ledger, or of a rule edited by hand. */
  #beforeCursor(task: Task, now: number): void {
    const onlyTime = task.rule.kind === 'once' ? Date.parse(task.rule.at) : Infinity;
    if (onlyTime <= this.cursors.unknownThrough(task, now))
      this.runs.record(task, causeAt(onlyTime), lost(task, now - onlyTime));

    const replaced = this.cursors.replacedRule(task);
    if (!replaced) return;
    const after = Math.max(replaced.nextDueAt - 1, this.#pausedThrough(task, now));
    const editedAt = Math.min(Date.parse(task.updatedAt), now);
    if (after >= editedAt) return;
    const { calendar } = this.stores.settings.current;
    const due = occurrencesBetween(replaced.rule, after, editedAt, calendar);
    if (due) this.#recordMissed(task, replaced.rule, { ...due, last: due.latest });
  }

  /** Some may have a record already: skipped ahead, or run before the clock was set back. */
  #recordMissed(task: Task, rule: Schedule, { count, first, last }: Missed): void {
    const { calendar } = this.stores.settings.current;
    const recorded = this.stores.ledger.runs
      .occurrences(task.id, first, last)
      .filter((at) => nextOccurrence(rule, at - 1, calendar) === at);
    if (recorded.length === count) return;
    const cause: Cause = recorded.includes(last)
      ? { trigger: 'schedule', dueAt: last }
      : causeAt(last);
    this.runs.record(task, cause, {
      state: 'missed',
      reason: this.absences.reasonFor(last),
      occurrences: count - recorded.length,
      firstDueAt: toIso(first),
    });
  }

  /** Occurrences up to this instant fell in a pause, of the task or of all tasks. */
  #pausedThrough(task: Task, now: number): number {
    const pauses = [this.stores.settings.current.pausedUntil, task.pausedUntil];
    if (pauses.some((until) => isPaused(until, now))) return now;
    const ends = [...pauses, task.activeSince].map((end) => Date.parse(end ?? ''));
    return Math.max(-Infinity, ...ends.filter((end) => end <= now));
  }
}
