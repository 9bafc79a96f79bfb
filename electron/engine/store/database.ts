import { existsSync, writeFileSync } from 'node:fs';
import { DatabaseSync, type SQLInputValue, type StatementSync } from 'node:sqlite';

export function openPrivateDatabase(path: string): DatabaseSync {
  // SQLite gives its side files the mode of this one.
  if (!existsSync(path)) writeFileSync(path, '', { mode: 0o600, flag: 'a' });
  return new DatabaseSync(path);
}

/** An SQLite connection with cached statements and transactions that nest. */
export class Database {
  readonly #statements = new Map<string, StatementSync>();
  #open: { onCommit: (() => void)[]; onRollback: (() => void)[] } | null = null;

  constructor(readonly connection: DatabaseSync) {}

  /** Returns the number of rows changed. */
  run(sql: string, ...values: SQLInputValue[]): number {
    return Number(this.#prepare(sql).run(...values).changes);
  }

  get<Row>(sql: string, ...values: SQLInputValue[]): Row | undefined {
    return this.#prepare(sql).get(...values) as Row | undefined;
  }

  all<Row>(sql: string, ...values: SQLInputValue[]): Row[] {
    return this.#prepare(sql).all(...values) as Row[];
  }

  /** Inside another transaction, `work` simply joins it. */
  transaction<Result>(work: () => Result): Result {
    if (this.#open) return work();
    this.run('BEGIN IMMEDIATE');
    this.#open = { onCommit: [], onRollback: [] };
    const { onCommit, onRollback } = this.#open;
    let result: Result;
    try {
      result = work();
      this.run('COMMIT');
    } catch (error) {
      for (const undo of onRollback.reverse()) undo();
      if (this.connection.isTransaction) this.run('ROLLBACK');
      throw error;
    } finally {
      this.#open = null;
    }
    for (const action of onCommit) action();
    return result;
  }

  /** For changing memory and telling others, which must not get ahead of the disk. */
  afterCommit(action: () => void): void {
    if (this.#open) this.#open.onCommit.push(action);
    else action();
  }

  /** For memory that had to change early, because the same transaction reads it again. */
  afterRollback(undo: () => void): void {
    this.#open?.onRollback.push(undo);
  }

  #prepare(sql: string): StatementSync {
    let statement = this.#statements.get(sql);
    if (!statement) this.#statements.set(sql, (statement = this.connection.prepare(sql)));
    return statement;
  }
}
