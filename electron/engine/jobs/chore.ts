import { SECOND } from '../../../shared/time';
import { HostGone } from '../dsh/host';
import type { Log } from '../store/log';

/** Launching and catching up come first. */
const NOT_BEFORE_MS = 20 * SECOND;

/** Slow background work. It rides on the engine's wake-ups, and has no timer of its own. */
export class Chore {
  readonly #createdAt = performance.now();
  #lastRun = -Infinity;
  #underWay = false;
  #closed = false;

  constructor(
    private readonly log: Log,
    private readonly name: string,
    private readonly everyMs: number,
    private readonly work: (now: number) => void | Promise<void>,
  ) {}

  runIfDue(now: number): void {
    // The distance counts either way, since the clock may have been set back.
    const due = Math.abs(now - this.#lastRun) >= this.everyMs;
    if (due && performance.now() - this.#createdAt > NOT_BEFORE_MS) void this.run(now);
  }

  async run(now: number): Promise<void> {
    if (this.#underWay || this.#closed) return;
    this.#lastRun = now;
    this.#underWay = true;
    try {
      await this.work(now);
    } catch (error) {
      if (!(error instanceof HostGone) && !this.#closed) this.log.error(this.name, error);
    } finally {
      this.#underWay = false;
    }
  }

  close(): void {
    this.#closed = true;
  }
}
