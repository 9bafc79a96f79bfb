import type { RunSummary } from '../../../../shared/run';
import { isPaused, type Task } from '../../../../shared/task';
import { HEAD_START_MS } from '../../../../shared/head-start';
import type { Upcoming } from '../../runs/preparations';
import type { Stores } from '../../store/stores';
import { claimEach, type RunStarter, type Trigger } from '../trigger';
import { Absences } from './absences';
import type { Alarm } from '../../jobs/alarm';
import { causeAt, Claims } from './claims';
import { isScheduled, type Cursors } from '../../store/cursors';
import { LONGEST_LEAD_MS, lookAhead } from './look-ahead';

/** Other calls are answered between two slices. */
const CLAIMS_AT_ONCE = 100;

export const SKIPPED = { state: 'skipped', reason: 'skipped-by-user' } as const;

/** Decides when: turns the passing of time into claimed occurrences, and sets the next wake-up. */
export class Scheduler implements Trigger {
  readonly absences: Absences;
  readonly #claims: Claims;
  #behindSince: number | null = null;

  constructor(
    private readonly stores: Pick<Stores, 'tasks' | 'settings' | 'ledger' | 'log'>,
    private readonly cursors: Cursors,
    private readonly runs: RunStarter,
    private readonly alarm: Alarm,
    /** Hears whether DSH will soon be needed, and which conversations to prepare. Gives those that it does. */
    private readonly expect: (dueSoon: boolean, prepare: Upcoming[]) => Upcoming[],
  ) {
    this.absences = new Absences(stores.ledger, Date.now());
    this.#claims = new Claims(stores, cursors, this.absences, runs);
  }

  start(): void {
    this.stores.ledger.transaction(() => this.absences.started());
  }

  suspended(): void {
    this.absences.suspended(Date.now());
  }

  resumed(): void {
    this.absences.observe(Date.now(), true);
    this.alarm.ring();
  }

  /** Whether more has fallen due than the last tick could claim. */
  get isBehind(): boolean {
    return this.#behindSince !== null && this.alarm.running;
  }

  /** Claims what is due, a slice at a time. Each claim and its cursor commit together. */
  tick(now: number): void {
    const noticedAt = this.#behindSince ?? now;
    this.#behindSince = null;
    const behind: Task[] = [];
    for (const task of this.stores.tasks.all())
      if (behind.length < CLAIMS_AT_ONCE && this.#isBehind(task, now)) behind.push(task);
    claimEach(this.stores, behind, (task) => this.#claims.due(task, now, noticedAt));
    this.absences.observe(now);
    if (behind.length < CLAIMS_AT_ONCE) return this.#planAhead(now);
    this.#behindSince = noticedAt;
    this.alarm.set('tasks', now);
  }

  /** Claims all that is due of these tasks, as must be done before they change. */
  claim(tasks: Task[]): void {
    if (!this.alarm.running) return;
    const now = Date.now();
    const behind = tasks.filter((task) => this.#isBehind(task, now));
    claimEach(this.stores, behind, (task) => this.#claims.due(task, now, this.#behindSince ?? now));
  }

  /** Reckons the next occurrences anew, after the holidays have changed. */
  replan(now: number): void {
    this.stores.ledger.transaction(() => {
      for (const task of this.stores.tasks.all()) {
        if ('days' in task.rule)
          this.cursors.advance(task, now, Math.max(now, Date.parse(task.activeSince)));
      }
    });
  }

  skip(task: Task, dueAt: number, runId: string, now: number): void {
    this.stores.ledger.transaction(() => {
      const cause = { id: runId, ...causeAt(dueAt) };
      this.runs.record(task, cause, SKIPPED);
      // A later one is passed over when the cursor comes to it.
      if (this.cursors.of(task, now).nextDueAt === dueAt) this.cursors.advance(task, now, dueAt);
      else this.cursors.update(task, now, {});
    });
  }

  /** Deletes the record of a skip, so that its occurrence runs after all. */
  unskip(task: Task, skip: RunSummary, now: number): void {
    const { ledger } = this.stores;
    const dueAt = Date.parse(skip.dueAt);
    ledger.transaction(() => {
      ledger.runs.delete(skip.id);
      ledger.usage.add(skip, Date.parse(skip.finishedAt ?? skip.claimedAt), -1);
      if (dueAt <= now) return void this.runs.start(task, causeAt(dueAt));
      const nextDueAt = Math.min(dueAt, this.cursors.of(task, now).nextDueAt ?? Infinity);
      this.cursors.update(task, now, { nextDueAt });
    });
  }

  #isBehind(task: Task, now: number): boolean {
    try {
      const cursor = this.cursors.of(task, now);
      const due = isScheduled(task, cursor) && (cursor.nextDueAt ?? Infinity) <= now;
      return due || !this.cursors.isStored(task, cursor);
    } catch {
      // Claiming meets the same fault, and deals with it.
      return true;
    }
  }

  #planAhead(now: number): void {
    const { tasks, settings } = this.stores;
    const soon: Upcoming[] = [];
    let nextDueAt = Infinity;
    let nextBeyondLead = Infinity;
    for (const task of tasks.all()) {
      const cursor = this.cursors.of(task, now);
      const dueAt = isScheduled(task, cursor) ? (cursor.nextDueAt ?? Infinity) : Infinity;
      nextDueAt = Math.min(nextDueAt, dueAt);
      if (task.target.kind === 'notification' || dueAt === Infinity) continue;
      if (dueAt - now > LONGEST_LEAD_MS) nextBeyondLead = Math.min(nextBeyondLead, dueAt);
      else if (!isPaused(settings.current.pausedUntil, dueAt) && !isPaused(task.pausedUntil, dueAt))
        soon.push({ task, dueAt });
    }
    const { prepare, againAt } = lookAhead(soon, settings.current.maxConcurrentRuns, now);
    const prepared = this.expect(soon.length > 0, prepare).filter(
      ({ task }) =>
        task.timing.mode === 'on-time' &&
        ![settings.current, task].some(({ pausedUntil }) => isPaused(pausedUntil, now)),
    );
    if (this.#claimAhead(prepared, now)) return this.#planAhead(now);
    const headStarts = prepared.map(({ dueAt }) => dueAt - HEAD_START_MS);
    const wakeAt = Math.min(nextDueAt, againAt, nextBeyondLead - LONGEST_LEAD_MS, ...headStarts);
    this.alarm.set('tasks', wakeAt);
  }

  /** Claims those whose head start has begun. False if there are none. */
  #claimAhead(prepared: Upcoming[], now: number): boolean {
    const begun = prepared.filter(({ dueAt }) => dueAt - HEAD_START_MS <= now);
    const dueAts = new Map(begun.map(({ task, dueAt }) => [task, dueAt]));
    claimEach(this.stores, [...dueAts.keys()], (task) =>
      this.#claims.due(task, now, now, dueAts.get(task)),
    );
    return begun.length > 0;
  }
}
