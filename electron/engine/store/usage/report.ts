// Reads the totals of a period. Each of its breakdowns adds up to the same total.
import type { OutputOf } from '../../../../shared/commands';
import type { ModelRow } from '../../../../shared/commands/costs';
import { tidyAmount } from '../../../../shared/money/cost';
import {
  addUsage,
  NO_USAGE,
  subtractSpent,
  subtractUsage,
  type Spent,
  type UsageRow,
} from '../../../../shared/money/usage';
import { totalTokens } from '../../../../shared/token-usage';
import type { Database } from '../database';
import {
  ALL_TASKS,
  DELETED_TASKS,
  TABLES,
  toSpent,
  toUsage,
  type MoneySums,
  type Sums,
} from './sums';

export interface Period {
  firstDay: string;
  lastDay: string;
  currency: string;
}

export type Report = Omit<OutputOf<'runs.usage'>, 'currency' | 'tasks'> & {
  tasks: (UsageRow & { taskId: string })[];
};

const MONEY = ['priced', 'amount', 'saved'];
const NO_MONEY: MoneySums = { priced: 0, amount: 0, saved: 0 };
const IN_PERIOD = 'task_id IN (SELECT value FROM json_each(?1)) AND day BETWEEN ?2 AND ?3';

const totals = (names: readonly string[], filter = ''): string =>
  names.map((name) => `total(${name}) ${filter} AS ${name}`).join();
const dearestFirst = (a: Spent, b: Spent): number =>
  (b.cost ?? 0) - (a.cost ?? 0) || totalTokens(b.tokens) - totalTokens(a.tokens);

export function readReport(database: Database, period: Period, taskId?: string): Report {
  const { firstDay, lastDay, currency } = period;
  const select = <Row>(sql: string, ids: string[], ...more: string[]): Row[] =>
    database.all<Row>(sql, JSON.stringify(ids), firstDay, lastDay, ...more);

  const groupedBy = (column: 'day' | 'task_id', ids: string[]): Map<string, UsageRow> => {
    const money = select<MoneySums & { name: string }>(
      `SELECT ${column} AS name, ${totals(MONEY)} FROM costs WHERE ${IN_PERIOD} AND currency = ?4 GROUP BY 1`,
      ids,
      currency,
    );
    const moneyOf = new Map(money.map((row) => [row.name, row]));
    const rows = select<Sums<'usage'> & { name: string }>(
      `SELECT ${column} AS name, ${totals(TABLES.usage.sums)} FROM usage WHERE ${IN_PERIOD} 
       GROUP BY 1 HAVING total(runs) > 0 ORDER BY 1`,
      ids,
    );
    return new Map(
      rows.map((row) => [row.name, toUsage({ ...row, ...(moneyOf.get(row.name) ?? NO_MONEY) })]),
    );
  };

  const whose = [taskId ?? ALL_TASKS];
  const days = [...groupedBy('day', whose)].map(([day, row]) => ({ day, ...row }));
  const total = days.reduce(addUsage, NO_USAGE);
  const byTask = groupedBy(
    'task_id',
    taskId ? whose : [DELETED_TASKS, ...heaviestTasks(database, period)],
  );
  const rest = [...byTask.values()].reduce(subtractUsage, total);
  const tokenColumns = TABLES.costs.sums.filter((name) => !MONEY.includes(name));
  const models = select<Sums<'costs'> & { provider: string; model: string }>(
    `SELECT provider, model, ${totals(tokenColumns)}, ${totals(MONEY, 'FILTER (WHERE currency = ?4)')}
     FROM costs WHERE ${IN_PERIOD} AND model != '' GROUP BY 1, 2`,
    whose,
    currency,
  ).map((row) => ({ provider: row.provider, model: row.model, ...toSpent(row) }));

  return {
    total,
    days,
    models: withUnknownModel(models.sort(dearestFirst), total),
    tasks: [...byTask]
      .flatMap(([id, row]) => (id === DELETED_TASKS ? [] : { taskId: id, ...row }))
      .sort(dearestFirst),
    deletedTasks: byTask.get(DELETED_TASKS) ?? null,
    otherTasks: rest.runs > 0 ? rest : null,
    otherCurrencies: select<{ currency: string; cost: number }>(
      `SELECT currency, total(amount) AS cost FROM costs WHERE ${IN_PERIOD} AND currency != ?4 GROUP BY 1 HAVING cost > 0`,
      whose,
      currency,
    ).map((row) => ({ currency: row.currency, cost: tidyAmount(row.cost) })),
  };
}

/** Ranking task by task reads only the days asked for, and only three columns of them. */
function heaviestTasks(database: Database, { firstDay, lastDay }: Period): string[] {
  const sql = `SELECT id FROM (SELECT DISTINCT task_id AS id FROM snapshots) ORDER BY (
    SELECT sum(input + output + cached) FROM usage WHERE task_id = id AND day BETWEEN ? AND ?
  ) DESC LIMIT 100`;
  return database.all<{ id: string }>(sql, firstDay, lastDay).map(({ id }) => id);
}

function withUnknownModel(models: ModelRow[], total: Spent): ModelRow[] {
  const { tokens, offPeakTokens, cost, saved, unpricedTokens } = models.reduce(
    subtractSpent,
    total,
  );
  const unknown = { provider: '', model: '', tokens, offPeakTokens, cost, saved, unpricedTokens };
  return totalTokens(tokens) > 0 ? [...models, unknown] : models;
}
