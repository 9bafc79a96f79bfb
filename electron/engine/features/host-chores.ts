import * as z from 'zod';
import { HostGone, type Host } from '../dsh/host';
import type { Services } from '../services';
import type { Shelf } from '../store/shelf';

/** Tidying in DSH that is done as soon as DSH is there, and that never causes it to be started. */
export class HostChores {
  /** Counts the requests for each chore, so that one made while it is being done is not lost. */
  readonly #shelf: Shelf<number>;
  #working = false;

  constructor(
    private readonly services: Services,
    name: string,
    private readonly perform: (chore: string, host: Host) => Promise<void>,
  ) {
    this.#shelf = services.ledger.shelf(name, z.number());
  }

  add(chore: string): void {
    this.#shelf.put(chore, (this.#shelf.get(chore) ?? 0) + 1);
    this.services.ledger.afterCommit(() => this.start());
  }

  /** Call it whenever DSH may have come back. */
  start(): void {
    if (this.#working) return;
    this.#work().catch((error: unknown) => {
      if (!(error instanceof HostGone)) this.services.log.error('tidying DSH', error);
    });
  }

  async #work(): Promise<void> {
    this.#working = true;
    try {
      for (let host = this.services.link.host; host; host = this.services.link.host) {
        const chores = this.#shelf.entries();
        if (chores.length === 0) return;
        for (const [chore, requests] of chores) {
          await this.perform(chore, host).catch((error: unknown) => {
            if (error instanceof HostGone) throw error;
            this.services.log.error('a chore in DSH', error);
          });
          if (this.#shelf.get(chore) === requests) this.#shelf.delete(chore);
        }
      }
    } finally {
      this.#working = false;
    }
  }
}
