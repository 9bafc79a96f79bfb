import { setImmediate as yieldToOthers } from 'node:timers/promises';
import * as z from 'zod';
import { isOpen } from '../../../shared/run';
import type { JobQueue } from '../jobs/queue';
import type { Ledger } from '../store/ledger';

/** Its data is the cursor of the next page of records. */
const INDEX = { name: 'index-records', schema: z.number().nullable() };
const PAGE = 200;

/** Indexes every record anew, the newest first. A migration asks for it when search learns more. */
export function defineReindexing(jobs: JobQueue, { runs }: Ledger): void {
  jobs.define(INDEX, {
    async work(cursor, { key }) {
      await yieldToOthers();
      return {
        record() {
          const { items, next } = runs.page({ cursor: cursor ?? undefined, limit: PAGE });
          for (const run of items) if (!isOpen(run)) runs.index(run, runs.text(run.id).answer);
          if (next !== null) jobs.add(INDEX, { key, data: next });
        },
      };
    },
  });
}
