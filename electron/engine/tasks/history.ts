import { setImmediate as yieldToOthers } from 'node:timers/promises';
import * as z from 'zod';
import { DAY, toIso } from '../../../shared/time';
import type { Cursors } from '../store/cursors';
import type { Shelf } from '../store/shelf';
import type { Stores } from '../store/stores';
import { localDay } from '../store/usage-table';
import type { Runner } from '../runs/runner';

/** Rows per write, so that a large deletion never holds up a run that is due. */
const SLICE = 500;
const TASKS_PER_SLICE = 200;
const USAGE_KEPT_MS = 400 * DAY;

/** Repeats a bounded write until it has nothing left to do. */
export async function inSlices(write: (limit: number) => number): Promise<void> {
  while (write(SLICE) === SLICE) await yieldToOthers();
}

/** Deletes records: those of deleted tasks, and those that have grown old. */
export class History {
  readonly #purges: Shelf<true>;
  readonly #pruned: Shelf<number>;

  constructor(
    private readonly stores: Stores,
    private readonly cursors: Cursors,
    private readonly runner: Runner,
  ) {
    this.#purges = stores.ledger.shelf('purges', z.literal(true));
    this.#pruned = stores.ledger.shelf('pruned', z.number());
  }

  /** Records of the task, or without one of any task, that were due before this may be gone. */
  prunedBefore(taskId = ''): string | null {
    const instant = this.#pruned.get(taskId);
    return instant === undefined ? null : toIso(instant);
  }

  /** Called before tasks are deleted, so that a crash cannot leave their records behind. */
  intendPurge(taskIds: string[]): void {
    this.stores.ledger.transaction(() => taskIds.forEach((id) => this.#purges.put(id, true)));
  }

  /** Carries out those intents whose tasks are really gone. */
  async purge(): Promise<void> {
    const { ledger, tasks, notices, events } = this.stores;
    const taskIds = this.#purges.entries().map(([taskId]) => taskId);
    // All at once, or the slot that one run frees would let the next be sent.
    const doomed = taskIds.flatMap((id) => (tasks.get(id) ? [] : this.runner.open.ofTask(id)));
    await Promise.all(doomed.map((open) => this.runner.cancel(open)));

    for (const taskId of taskIds) {
      const gone = !tasks.get(taskId);
      if (gone) {
        events.emit('task-removed', taskId);
        await inSlices((limit) => ledger.runs.deleteOfTask(taskId, limit));
      }
      ledger.transaction(() => {
        this.#purges.delete(taskId);
        if (!gone) return;
        ledger.snapshots.deleteUnused(taskId);
        ledger.usage.deleteOfTask(taskId);
        this.cursors.delete(taskId);
        this.#pruned.delete(taskId);
        notices.clearOfTask(taskId);
      });
    }
  }

  async prune(now: number): Promise<void> {
    const { ledger, tasks, settings } = this.stores;
    const before = now - settings.current.historyDays * DAY;
    for (const [index, taskId] of ledger.snapshots.taskIds().entries()) {
      // Test runs belong to no task, and only their age keeps them.
      const keep = tasks.has(taskId) ? settings.current.historyRuns : 0;
      let deleted = 0;
      await inSlices((limit) => {
        const count = ledger.runs.prune(taskId, { before, keep, limit });
        deleted += count;
        return count;
      });
      if (deleted > 0) {
        ledger.transaction(() => {
          ledger.snapshots.deleteUnused(taskId);
          for (const key of keep > 0 ? ['', taskId] : []) this.#pruned.put(key, before);
        });
      }
      if (index % TASKS_PER_SLICE === 0) await yieldToOthers();
    }
    ledger.usage.deleteBefore(localDay(now - USAGE_KEPT_MS));
  }
}
