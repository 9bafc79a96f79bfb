import type { RunCost } from '../../../../shared/money/cost';
import type { RunSummary } from '../../../../shared/run';
import { totalTokens } from '../../../../shared/token-usage';
import type { Database } from '../database';
import { localDay } from './days';
import { readReport, type Period, type Report } from './report';
import {
  ALL_TASKS,
  costSums,
  DELETED_TASKS,
  TABLES,
  usageSums,
  type Sums,
  type Table,
} from './sums';

/** What counts towards the limits. */
export interface Spending {
  tokensToday: number;
  costToday: number;
  costThisMonth: number;
}

const NO_SPENDING: Spending = { tokensToday: 0, costToday: 0, costThisMonth: 0 };
const TABLE_NAMES = Object.keys(TABLES) as Table[];

/** Adds to a table the rows that `source` gives, which has `rest` as its columns after the task. */
function addition(table: Table, source: (rest: string[]) => string): string {
  const { key, sums } = TABLES[table];
  const rest = ['day', ...key, ...sums];
  return `INSERT INTO ${table} (task_id, ${rest.join()}) ${source(rest)}
    ON CONFLICT DO UPDATE SET ${sums.map((name) => `${name} = ${name} + excluded.${name}`).join()}`;
}

/**
 * Totals per task and local day, so that limits and charts never read the runs. Reports go by the
 * day on which a run was due, as the records do. Limits go by the day on which it ended, so that a
 * late run is not charged to a day that is over.
 */
export class UsageTable {
  constructor(private readonly database: Database) {}

  /** With a `sign` of -1 it takes out a record that spent nothing, such as a skip that is undone. */
  add(run: RunSummary, now: number, sign: 1 | -1 = 1): void {
    const { cost } = run;
    const dueDay = localDay(Date.parse(run.dueAt));
    const spent = { tokens: totalTokens(run.tokens), amount: cost?.amount ?? 0 };
    for (const taskId of [run.taskId, ALL_TASKS]) {
      this.#add('usage', [taskId, dueDay], usageSums(run), sign);
      if (cost) this.addCost(taskId, dueDay, cost);
      if (spent.tokens > 0) this.addSpending(taskId, localDay(now), cost?.currency ?? '', spent);
    }
  }

  addCost(taskId: string, day: string, { currency, models }: RunCost): void {
    for (const cost of models)
      this.#add('costs', [taskId, day, cost.provider, cost.model, currency], costSums(cost));
  }

  addSpending(taskId: string, day: string, currency: string, sums: Sums<'spending'>): void {
    this.#add('spending', [taskId, day, currency], sums);
  }

  /** Of one task and of all, in one read. */
  spending(taskId: string, currency: string, now: number): Record<'task' | 'all', Spending> {
    const rows = this.database.all<Spending & { task_id: string }>(
      `SELECT task_id, total(tokens) FILTER (WHERE day = ?3) AS tokensToday,
         total(amount) FILTER (WHERE day = ?3 AND currency = ?4) AS costToday,
         total(amount) FILTER (WHERE currency = ?4) AS costThisMonth
       FROM spending WHERE task_id IN (?1, ?2) AND day BETWEEN date(?3, 'start of month') AND ?3
       GROUP BY task_id`,
      taskId,
      ALL_TASKS,
      localDay(now),
      currency,
    );
    const of = (id: string): Spending => rows.find((row) => row.task_id === id) ?? NO_SPENDING;
    return { task: of(taskId), all: of(ALL_TASKS) };
  }

  report(period: Period, taskId?: string): Report {
    return readReport(this.database, period, taskId);
  }

  /** Its totals join those of the other deleted tasks. */
  deleteOfTask(taskId: string): void {
    for (const table of TABLE_NAMES) {
      const move = addition(
        table,
        (rest) => `SELECT ?, ${rest.join()} FROM ${table} WHERE task_id = ?`,
      );
      this.database.run(move, DELETED_TASKS, taskId);
      this.database.run(`DELETE FROM ${table} WHERE task_id = ?`, taskId);
    }
  }

  deleteBefore(day: string): void {
    for (const table of TABLE_NAMES) this.database.run(`DELETE FROM ${table} WHERE day < ?`, day);
  }

  #add<Of extends Table>(table: Of, key: string[], sums: Sums<Of>, sign = 1): void {
    const names: readonly (keyof Sums<Of>)[] = TABLES[table].sums;
    const sql = addition(table, (rest) => `VALUES (?${', ?'.repeat(rest.length)})`);
    this.database.run(sql, ...key, ...names.map((name) => sign * sums[name]));
  }
}
