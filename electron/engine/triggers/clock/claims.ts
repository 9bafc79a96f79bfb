import { nextOccurrence, occurrencesBetween } from '../../../../shared/calendar/occurrences';
import type { Schedule } from '../../../../shared/calendar/schedule';
import { isPaused, type Task } from '../../../../shared/task';
import { isEvent } from '../../../../shared/task/events';
import { SECOND, toIso } from '../../../../shared/time';
import type { RunTable } from '../../store/run-table';
import type { SettingsStore } from '../../store/settings-store';
import { lost, PAUSED, type RunStarter } from '../trigger';
import type { Absences } from './absences';
import { catchUp, type Missed } from './catch-up';
import { isScheduled, type Cursors } from '../../store/cursors';

/** A run claimed later than this says why. */
const LATE_MS = 5 * SECOND;

/** Gives each occurrence of a task its run, or a record of why it has none. */
export class Claims {
  constructor(
    private readonly settings: SettingsStore,
    private readonly runs: RunTable,
    private readonly cursors: Cursors,
    private readonly absences: Absences,
    private readonly starter: RunStarter,
  ) {}

  /** Accounts for all that has fallen due, and moves the cursor past it. */
  due(task: Task, now: number): void {
    const { rule } = task;
    const cursor = this.cursors.of(task, now);
    const { nextDueAt, rewoundFrom } = cursor;
    if (isScheduled(task, cursor)) this.#beforeCursor(task, now);
    if (isEvent(rule) || !isScheduled(task, cursor) || nextDueAt === null || nextDueAt > now)
      return this.cursors.update(task, now, {});

    const pausedThrough = this.#pausedThrough(task, now);
    // A clock that is put right again passes over time that was accounted for the first time.
    const seenBefore = rewoundFrom.filter((instant) => instant <= now);
    const after = Math.max(nextDueAt - 1, pausedThrough, ...seenBefore);
    const { run, missed } = catchUp(
      { ...task, rule },
      { after, now },
      this.settings.current.calendar,
    );
    this.cursors.advance(task, now, now);

    if (rule.kind === 'once' && nextDueAt <= pausedThrough)
      this.starter.record(task, { trigger: 'schedule', occurrence: nextDueAt }, PAUSED);
    if (missed) this.#recordMissed(task, rule, missed);
    if (run === null) return;
    const reason = this.absences.reasonFor(run);
    const late = now - run > LATE_MS || reason === 'app-not-running';
    const lateReason = late ? reason : null;
    this.starter.start(task, { trigger: 'schedule', occurrence: run, lateReason });
  }

  /** What a rebuilt cursor starts after: the time of a lost ledger, or of a rule edited by hand. */
  #beforeCursor(task: Task, now: number): void {
    const onlyTime = task.rule.kind === 'once' ? Date.parse(task.rule.at) : Infinity;
    if (onlyTime <= this.cursors.unknownThrough(task, now))
      this.starter.record(
        task,
        { trigger: 'schedule', occurrence: onlyTime },
        lost(task, now - onlyTime),
      );

    const replaced = this.cursors.replacedRule(task);
    if (!replaced) return;
    const after = Math.max(replaced.nextDueAt - 1, this.#pausedThrough(task, now));
    const editedAt = Math.min(Date.parse(task.updatedAt), now);
    if (after >= editedAt) return;
    const due = occurrencesBetween(replaced.rule, after, editedAt, this.settings.current.calendar);
    if (due) this.#recordMissed(task, replaced.rule, { ...due, last: due.latest });
  }

  /** Some may have a record already: skipped ahead, or run before the clock was set back. */
  #recordMissed(task: Task, rule: Schedule, { count, first, last }: Missed): void {
    const { calendar } = this.settings.current;
    const recorded = this.runs
      .occurrences(task.id, first, last)
      .filter((dueAt) => nextOccurrence(rule, dueAt - 1, calendar) === dueAt);
    if (recorded.length === count) return;
    this.starter.record(
      task,
      {
        trigger: 'schedule',
        ...(recorded.includes(last) ? { dueAt: last } : { occurrence: last }),
      },
      {
        state: 'missed',
        reason: this.absences.reasonFor(last),
        occurrences: count - recorded.length,
        firstDueAt: toIso(first),
      },
    );
  }

  /** Occurrences up to this instant fell in a pause, of the task or of all tasks. */
  #pausedThrough(task: Task, now: number): number {
    const pauses = [this.settings.current.pausedUntil, task.pausedUntil];
    if (pauses.some((until) => isPaused(until, now))) return now;
    const ends = [...pauses, task.activeSince].map((end) => Date.parse(end ?? ''));
    return Math.max(-Infinity, ...ends.filter((end) => end <= now));
  }
}
