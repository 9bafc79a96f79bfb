// Version 0.1.0 stored no costs. It showed them from one price, which is now that of any model.
import { costOf, type ModelUse } from '../../../../shared/money/cost';
import { ANY_MODEL, type Prices } from '../../../../shared/money/prices';
import type { RunSummary } from '../../../../shared/run';
import { NO_TOKENS } from '../../../../shared/token-usage';
import type { Database } from '../database';
import { tokensIn, type Sums } from './sums';
import type { UsageTable } from './usage-table';

const PAGE = 1000;

/** Once after the ledger's migration, stores the costs that were shown, so that they stay. */
export function storeEarlierCosts(database: Database, usage: UsageTable, now: Prices): void {
  if (!database.get("SELECT 1 FROM shelves WHERE shelf = 'costs-owed'")) return;
  // No built-in price has the empty currency, and none is known to have held then.
  const then = { currency: '', models: now.models.filter(({ model }) => model === ANY_MODEL) };
  const price = (use: ModelUse): RunSummary['cost'] => {
    const cost = costOf([use], then);
    return cost && { ...cost, currency: now.currency };
  };
  database.transaction(() => {
    database.run("DELETE FROM shelves WHERE shelf = 'costs-owed'");
    if (then.models.length === 0) return;
    for (const row of database.all<Sums<'usage'> & { task_id: string; day: string }>(
      'SELECT * FROM usage',
    )) {
      const cost = price({ provider: '', model: '', ...tokensIn(row) });
      if (!cost) continue;
      usage.addCost(row.task_id, row.day, cost);
      usage.addSpending(row.task_id, row.day, cost.currency, {
        tokens: 0,
        amount: cost.amount ?? 0,
      });
    }
    priceRecords(database, price);
  });
}

function priceRecords(database: Database, price: (use: ModelUse) => RunSummary['cost']): void {
  const page = `SELECT id, summary FROM runs WHERE id > ? ORDER BY id LIMIT ${PAGE}`;
  for (let after: string | undefined = ''; after !== undefined;) {
    const rows: { id: string; summary: string }[] = database.all(page, after);
    for (const { id, summary } of rows) {
      const run = JSON.parse(summary) as Partial<RunSummary>;
      const { tokens = NO_TOKENS } = run;
      const { provider = '', model = '' } = run.model ?? {};
      const cost = price({
        provider,
        model,
        tokens,
        offPeakTokens: run.offPeak ? tokens : NO_TOKENS,
      });
      if (cost)
        database.run(
          'UPDATE runs SET summary = ? WHERE id = ?',
          JSON.stringify({ ...run, cost }),
          id,
        );
    }
    after = rows.at(-1)?.id;
  }
}
