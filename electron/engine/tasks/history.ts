import { randomUUID } from 'node:crypto';
import { setImmediate as yieldToOthers } from 'node:timers/promises';
import * as z from 'zod';
import { DAY, toIso } from '../../../shared/time';
import type { JobQueue } from '../jobs/queue';
import type { Cursors } from '../store/cursors';
import type { Shelf } from '../store/shelf';
import type { Stores } from '../store/stores';
import { localDay } from '../store/usage/days';
import type { OpenRuns } from '../runs/open-runs';
import type { Runner } from '../runs/runner';

/** Rows per write, so that a large deletion never holds up a run that is due. */
const SLICE = 500;
const TASKS_PER_SLICE = 200;
const USAGE_KEPT_MS = 400 * DAY;

const PURGE = { name: 'purge', schema: z.array(z.string()) };

/** Repeats a bounded write until it has nothing left to do. */
export async function inSlices(write: (limit: number) => number): Promise<void> {
  while (write(SLICE) > 0) await yieldToOthers();
}

/** Deletes records: those of deleted tasks, and those that have grown old. */
export class History {
  readonly #pruned: Shelf<number>;

  constructor(
    private readonly stores: Pick<Stores, 'ledger' | 'tasks' | 'settings' | 'notices' | 'events'>,
    private readonly cursors: Pick<Cursors, 'delete'>,
    private readonly openRuns: Pick<OpenRuns, 'ofTask'>,
    private readonly runner: Pick<Runner, 'cancel'>,
    private readonly jobs: JobQueue,
  ) {
    jobs.define(PURGE, { work: (taskIds) => this.#purge(taskIds) });
    this.#pruned = stores.ledger.shelf('pruned', z.number());
  }

  /** Records of the task, or without one of any task, that were due before this may be gone. */
  prunedBefore(taskId = ''): string | null {
    const instant = this.#pruned.get(taskId);
    return instant === undefined ? null : toIso(instant);
  }

  /** Called before tasks are deleted, so that a crash cannot leave their records behind. */
  intendPurge(taskIds: string[]): void {
    const key = randomUUID();
    this.jobs.add(PURGE, { key, data: taskIds, lane: key });
  }

  /** Resolves when every purge that was intended is done. */
  purge(): Promise<void> {
    return this.jobs.finish(PURGE);
  }

  async #purge(taskIds: string[]): Promise<void> {
    const { ledger, tasks, notices, events } = this.stores;
    const isGone = (taskId: string): boolean => !tasks.get(taskId);
    // All at once, or the slot that one run frees would let the next be sent.
    const doomed = taskIds.filter(isGone).flatMap((id) => this.openRuns.ofTask(id));
    await Promise.all(doomed.map((open) => this.runner.cancel(open)));

    for (const taskId of taskIds) {
      if (!isGone(taskId)) continue;
      events.emit('task-removed', taskId);
      await inSlices((limit) => ledger.runs.deleteOfTask(taskId, limit));
      ledger.transaction(() => {
        ledger.forgetTask(taskId);
        this.cursors.delete(taskId);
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
