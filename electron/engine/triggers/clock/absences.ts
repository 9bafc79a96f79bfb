import * as z from 'zod';
import { ABSENCE_REASONS, type AbsenceReason } from '../../../../shared/run';
import { DAY, toIso } from '../../../../shared/time';
import type { Ledger } from '../../store/ledger';
import type { Shelf } from '../../store/shelf';
import { GUARD_MS } from '../../jobs/alarm';

/** `at` is its end, or null while the app is still stopped. */
const absenceSchema = z.object({
  from: z.number(),
  at: z.number().nullable(),
  reason: z.enum(ABSENCE_REASONS),
});
type Absence = z.output<typeof absenceSchema>;

const KEPT_MS = 8 * DAY;
const STOPPED = 'stopped';

/** The times when Belfry could not act, to explain late runs and to shade the timeline. */
export class Absences {
  readonly #shelf: Shelf<Absence>;
  #startedAt: number;
  #lastSeen: number;
  #suspendedAt: number | null = null;

  constructor(ledger: Ledger, now: number) {
    this.#shelf = ledger.shelf('absences', absenceSchema);
    this.#startedAt = this.#lastSeen = now;
  }

  /** To the engine, a clock set forward is the same as a sleep. */
  reasonFor(dueAt: number): AbsenceReason {
    return dueAt < this.#startedAt ? 'app-not-running' : 'asleep';
  }

  started(): void {
    const stopped = this.#shelf.get(STOPPED);
    if (!stopped) return;
    this.#shelf.delete(STOPPED);
    this.#record(stopped.from, this.#startedAt, 'app-not-running');
  }

  stopped(now: number): void {
    this.#shelf.put(STOPPED, { from: now, at: null, reason: 'app-not-running' });
  }

  suspended(now: number): void {
    this.#suspendedAt = now;
  }

  /** Called at every wake-up. A long silence was a sleep, whether or not the system said so. */
  observe(now: number, resumed = false): void {
    const from = this.#suspendedAt ?? this.#lastSeen;
    const slept = now - this.#lastSeen > 2 * GUARD_MS || (resumed && this.#suspendedAt !== null);
    this.#lastSeen = now;
    // Or after a clock set back, Belfry would seem not to have started yet.
    this.#startedAt = Math.min(this.#startedAt, now);
    if (!slept) return;
    this.#suspendedAt = null;
    this.#record(from, now, 'asleep');
  }

  since(instant: number): { from: string; to: string; reason: AbsenceReason }[] {
    return this.#shelf
      .values()
      .flatMap(({ from, at, reason }) =>
        at !== null && at > instant ? [{ from: toIso(from), to: toIso(at), reason }] : [],
      );
  }

  #record(from: number, to: number, reason: AbsenceReason): void {
    this.#shelf.deleteOlderThan(to - KEPT_MS);
    if (to > from) this.#shelf.put(toIso(from), { from, at: to, reason });
  }
}
