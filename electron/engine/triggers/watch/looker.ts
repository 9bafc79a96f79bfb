import { Refusal } from '../../../../shared/refusal';
import { SECOND } from '../../../../shared/time';
import type { Subject } from './watch';

const AFTER_FAULT_MS = 10 * SECOND;

/** Does one look at a time, when one is asked for. One that fails is done again. */
export class Looker {
  #next: { at: number; timer: NodeJS.Timeout } | null = null;
  #latest = Promise.resolve();
  #isQueued = false;

  constructor(
    private readonly subject: Pick<Subject, 'parts' | 'signal'>,
    private readonly look: () => Promise<void>,
  ) {
    subject.signal.addEventListener('abort', () => clearTimeout(this.#next?.timer));
  }

  within(ms: number): void {
    const at = performance.now() + ms;
    if (this.subject.signal.aborted || (this.#next && this.#next.at <= at)) return;
    clearTimeout(this.#next?.timer);
    this.#next = { at, timer: setTimeout(() => this.#queue(), ms) };
  }

  #queue(): void {
    const { parts, signal } = this.subject;
    this.#next = null;
    if (this.#isQueued) return;
    this.#isQueued = true;
    this.#latest = this.#latest
      .then(() => {
        this.#isQueued = false;
        return signal.aborted ? undefined : this.look();
      })
      .catch((error: unknown) => {
        // A refusal is for too many unfinished runs, and what was found stays to be found again.
        if (!signal.aborted && !(error instanceof Refusal)) parts.log.error('watching', error);
        this.within(AFTER_FAULT_MS);
      });
  }
}
