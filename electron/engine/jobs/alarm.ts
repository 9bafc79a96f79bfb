import { scheduleJob } from 'node-schedule';
import { SECOND } from '../../../shared/time';

/** Timers notice neither sleep nor a changed clock, so the wall clock is also read this often. */
export const GUARD_MS = 30 * SECOND;

/**
 * Wakes the engine for its earliest deadline. It may ring early, late or for nothing: whoever
 * hears it reads the clock, decides, and sets the deadline again.
 */
export class Alarm {
  readonly #deadlines = new Map<string, number>();
  #guard: NodeJS.Timeout | null = null;
  #armed: { at: number; cancel(): void } | null = null;
  #onRing: (() => void) | null = null;

  get running(): boolean {
    return this.#onRing !== null;
  }

  start(onRing: () => void): void {
    this.#onRing = onRing;
    this.#guard = setInterval(() => this.ring(), GUARD_MS);
    this.ring();
  }

  /** `Infinity` stands for no deadline. */
  set(name: string, at: number): void {
    this.#deadlines.set(name, at);
    const earliest = Math.min(...this.#deadlines.values());
    if (earliest === this.#armed?.at) return;
    this.#disarm();
    if (earliest === Infinity || !this.#onRing) return;

    const job = scheduleJob(new Date(earliest), () => this.ring()) as ReturnType<
      typeof scheduleJob
    > | null;
    // node-schedule gives null for a date that has passed, and never fires.
    const now = job ? undefined : setTimeout(() => this.ring());
    this.#armed = { at: earliest, cancel: () => (job ? job.cancel() : clearTimeout(now)) };
  }

  ring(): void {
    this.#disarm();
    this.#deadlines.clear();
    this.#onRing?.();
  }

  close(): void {
    this.#onRing = null;
    if (this.#guard) clearInterval(this.#guard);
    this.#disarm();
  }

  #disarm(): void {
    this.#armed?.cancel();
    this.#armed = null;
  }
}
