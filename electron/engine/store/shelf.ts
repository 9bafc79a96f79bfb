import type * as z from 'zod';
import type { Database } from './database';
import type { ShelfName } from './shelf-names';

/** Small durable values by key. Writes join the current transaction. */
export class Shelf<Value> {
  constructor(
    private readonly database: Database,
    private readonly name: ShelfName,
    private readonly schema: z.ZodType<Value>,
    private readonly toStored: (value: Value) => unknown = (value) => value,
  ) {}

  get(key: string): Value | undefined {
    const row = this.database.get<{ value: string }>(
      'SELECT value FROM shelves WHERE shelf = ? AND key = ?',
      this.name,
      key,
    );
    return row && this.schema.parse(JSON.parse(row.value));
  }

  /** In the order of the keys. */
  entries(prefix = ''): [key: string, value: Value][] {
    return this.database
      .all<{ key: string; value: string }>(
        'SELECT key, value FROM shelves WHERE shelf = ? AND instr(key, ?) = 1 ORDER BY key',
        this.name,
        prefix,
      )
      .map(({ key, value }) => [key, this.schema.parse(JSON.parse(value))]);
  }

  values(): Value[] {
    return this.entries().map(([, value]) => value);
  }

  put(key: string, value: Value): void {
    this.database.run(
      'INSERT OR REPLACE INTO shelves VALUES (?, ?, ?)',
      this.name,
      key,
      JSON.stringify(this.toStored(value)),
    );
  }

  delete(key: string): void {
    this.database.run('DELETE FROM shelves WHERE shelf = ? AND key = ?', this.name, key);
  }

  deleteStartingWith(prefix: string): void {
    this.database.run(
      'DELETE FROM shelves WHERE shelf = ? AND instr(key, ?) = 1',
      this.name,
      prefix,
    );
  }

  /** For values with an `at` in epoch milliseconds. */
  deleteOlderThan(instant: number): void {
    this.database.run(
      "DELETE FROM shelves WHERE shelf = ? AND value ->> 'at' < ?",
      this.name,
      instant,
    );
  }
}
