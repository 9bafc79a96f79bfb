import { refusals } from '../../../../shared/messages/engine';
import { Refusal } from '../../../../shared/refusal';
import { isPaused, type Task } from '../../../../shared/task';
import type { Runner } from '../../runs/runner';
import { isOfStorage } from '../../store/storage-errors';
import type { Stores } from '../../store/stores';
import { Absences } from './absences';
import type { Alarm } from '../../jobs/alarm';
import { Claims } from './claims';
import { isScheduled, type Cursors } from '../../store/cursors';
import { bootInstant } from '../boot/boot-instant';
import { LONGEST_LEAD_MS, lookAhead, type Upcoming } from './look-ahead';

/** Decides when: turns the passing of time into claimed occurrences, and sets the next wake-up. */
export class Scheduler {
  readonly absences: Absences;
  readonly #claims: Claims;

  constructor(
    private readonly stores: Pick<Stores, 'tasks' | 'settings' | 'ledger' | 'log'>,
    private readonly cursors: Cursors,
    private readonly runner: Runner,
    private readonly alarm: Alarm,
  ) {
    this.absences = new Absences(stores.ledger, Date.now());
    this.#claims = new Claims(stores.settings, stores.ledger.runs, cursors, this.absences, runner);
  }

  /** Claims this boot for the tasks that run once per boot. */
  start(now: number): void {
    const { ledger, tasks } = this.stores;
    const atBoot = tasks.all().filter(({ rule }) => rule.kind === 'reboot');
    const bootedAt = ledger.transaction(() => {
      this.absences.started();
      return bootInstant(ledger, now, atBoot.length > 0);
    });
    this.#forEach(atBoot, (task) => this.#claims.boot(task, bootedAt, now));
  }

  suspended(): void {
    this.absences.suspended(Date.now());
  }

  resumed(): void {
    this.absences.observe(Date.now(), true);
    this.alarm.ring();
  }

  /** Claims all that is due. Each claim and its cursor commit together. */
  tick(now: number): void {
    const behind = this.stores.tasks.all().filter((task) => this.#isBehind(task, now));
    this.#forEach(behind, (task) => this.#claims.due(task, now));
    this.absences.observe(now);
    this.#planAhead(now);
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
      this.runner.record(
        task,
        { id: runId, trigger: 'schedule', occurrence: dueAt },
        { state: 'skipped', reason: 'skipped-by-user' },
      );
      this.cursors.advance(task, now, dueAt);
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

  /** In one commit, unless a task is at fault: that one is set aside, and the others go on. */
  #forEach(some: readonly Task[], work: (task: Task) => void): void {
    const { ledger, tasks, log } = this.stores;
    const [first, second] = some;
    if (!first) return;
    try {
      ledger.transaction(() => some.forEach(work));
    } catch (error) {
      if (isOfStorage(error)) throw error;
      if (second) return some.forEach((task) => this.#forEach([task], work));
      log.told('claiming an occurrence', error);
      tasks.setAside(first, new Refusal('internal', refusals.internal).problem);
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
    this.runner.expect(soon.length > 0, prepare);
    this.alarm.set('tasks', Math.min(nextDueAt, againAt, nextBeyondLead - LONGEST_LEAD_MS));
  }
}
