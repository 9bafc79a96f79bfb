import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import * as z from 'zod';
import { Database } from '../database';
import { ifPossible } from '../if-possible';
import type { Ledger } from '../ledger';
import { Shelf } from '../shelf';
import { LEDGER } from './swap';

/**
 * A token that the user has ended, perhaps because it leaked, must not come back with a backup. So
 * if the backup is of the ledger in `home`, its hooks give way to those that are there now.
 */
export function keepCurrentHooks(home: string, restored: Ledger): void {
  // A ledger that is missing or damaged is the usual reason for a restore.
  const current = ifPossible(() => readHooks(home));
  if (!current || current.began !== restored.shelf('marks', z.number()).get('began')) return;
  const shelf = restored.shelf('hooks', z.unknown());
  restored.transaction(() => {
    for (const [taskId] of shelf.entries()) {
      if (current.hooks.has(taskId)) shelf.put(taskId, current.hooks.get(taskId));
      else shelf.delete(taskId);
    }
  });
}

function readHooks(home: string): { began: number | undefined; hooks: Map<string, unknown> } {
  const database = new Database(new DatabaseSync(join(home, LEDGER), { readOnly: true }));
  try {
    return {
      began: new Shelf(database, 'marks', z.number()).get('began'),
      hooks: new Map(new Shelf(database, 'hooks', z.unknown()).entries()),
    };
  } finally {
    database.connection.close();
  }
}
