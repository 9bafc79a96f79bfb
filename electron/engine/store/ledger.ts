import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { storageMessages } from '../../../shared/messages/storage';
import type { Prices } from '../../../shared/money/prices';
import { Refusal } from '../../../shared/refusal';
import type { RunSummary } from '../../../shared/run';
import { Database, openPrivateDatabase } from './database';
import { setAside } from './durable-file';
import { LEDGER_MIGRATIONS } from './ledger-schema';
import { RunTable } from './run-table';
import { Shelf } from './shelf';
import { TASK_SHELVES, type ShelfName } from './shelf-names';
import { SnapshotTable } from './snapshot-table';
import { StepTable } from './step-table';
import { isDamaged } from './storage-errors';
import { storeEarlierCosts } from './usage/earlier-costs';
import { UsageTable } from './usage/usage-table';

/** What running produces: runs, their totals, and the shelves. */
export class Ledger {
  readonly runs: RunTable;
  readonly steps: StepTable;
  readonly snapshots: SnapshotTable;
  readonly usage: UsageTable;
  readonly #database: Database;

  constructor(
    home: string,
    onSetAside: (path: string) => void,
    onChange: (run: RunSummary | 'many') => void,
  ) {
    this.#database = openOrReplace(join(home, 'ledger.sqlite'), onSetAside);
    this.runs = new RunTable(this.#database, home, onChange);
    this.steps = new StepTable(this.#database);
    this.snapshots = new SnapshotTable(this.#database);
    this.usage = new UsageTable(this.#database);
  }

  shelf<Value>(
    name: ShelfName,
    schema: z.ZodType<Value>,
    toStored?: (value: Value) => unknown,
  ): Shelf<Value> {
    return new Shelf(this.#database, name, schema, toStored);
  }

  /** Deletes all that is kept of a task, once its runs are gone. */
  forgetTask(taskId: string): void {
    this.snapshots.deleteUnused(taskId);
    this.usage.deleteOfTask(taskId);
    for (const name of TASK_SHELVES) this.shelf(name, z.unknown()).delete(taskId);
  }

  /** The part of the migrations that needs the settings. */
  finishMigrating(prices: Prices): void {
    storeEarlierCosts(this.#database, this.usage, prices);
  }

  transaction<Result>(work: () => Result): Result {
    return this.#database.transaction(work);
  }

  afterCommit(action: () => void): void {
    this.#database.afterCommit(action);
  }

  afterRollback(undo: () => void): void {
    this.#database.afterRollback(undo);
  }

  close(): void {
    this.#database.connection.close();
  }
}

function openOrReplace(path: string, onSetAside: (path: string) => void): Database {
  try {
    return open(path);
  } catch (error) {
    if (!isDamaged(error)) throw error;
    const aside = setAside(path);
    [`${path}-wal`, `${path}-shm`].filter(existsSync).forEach(setAside);
    onSetAside(aside);
    return open(path);
  }
}

function open(path: string): Database {
  const database = new Database(openPrivateDatabase(path));
  const { connection } = database;
  try {
    const version =
      database.get<{ user_version: number }>('PRAGMA user_version')?.user_version ?? 0;
    if (version > LEDGER_MIGRATIONS.length)
      throw new Refusal('storage', storageMessages.newer(path, version));
    connection.exec(
      'PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 8000000',
    );
    // What a user deletes must not linger in the file's free pages.
    connection.exec('PRAGMA secure_delete = ON');
    if (version < LEDGER_MIGRATIONS.length) {
      database.transaction(() => {
        for (const migration of LEDGER_MIGRATIONS.slice(version)) connection.exec(migration);
        connection.exec(`PRAGMA user_version = ${LEDGER_MIGRATIONS.length}`);
      });
    }
    database.get('SELECT max(position) FROM runs');
    return database;
  } catch (error) {
    connection.close();
    throw error;
  }
}
