import type { OutputOf } from '../../../shared/commands';
import type { UsageRow } from '../../../shared/commands/runs';
import {
  addUsage,
  costOf,
  formatMoney,
  NO_USAGE,
  offPeakShare,
  usageByWeek,
  type Prices,
} from '../../../shared/cost';
import { shortDuration } from '../../../shared/duration';
import { totalTokens } from '../../../shared/run';
import { SECOND } from '../../../shared/time';
import { words } from '../language';
import { show } from '../program';
import { shorten, table, type Cell } from '../table';

export async function showUsage(
  usage: OutputOf<'runs.usage'>,
  prices: Prices | null,
): Promise<void> {
  const priced = <Row extends UsageRow>(row: Row): Row & { cost: number | null } => ({
    ...row,
    cost: prices && costOf(row, prices),
  });
  const report = {
    currency: prices?.currency ?? null,
    total: priced(usage.days.reduce(addUsage, NO_USAGE)),
    weeks: usageByWeek(usage.days).map(priced),
    days: usage.days.map(priced),
    tasks: usage.tasks.map(priced),
  };
  const figures = words(
    'RUNS,DONE,FAILED,AVERAGE,TOKENS,OFF-PEAK,COST',
    '运行,完成,失败,平均耗时,TOKENS,闲时占比,费用',
  );
  const cells = (row: UsageRow): Cell[] => cellsOf(row, prices);

  await show(report, async ({ total, weeks, tasks }) => {
    const byWeek = await table(`${words('WEEK', '周')},${figures}`, [
      ...weeks.map((row) => [row.week, ...cells(row)]),
      [words('Total', '合计'), ...cells(total)],
    ]);
    const byTask = await table(
      `${words('TASK', '任务')},${figures}`,
      tasks.map((row) => [shorten(row.taskName), ...cells(row)]),
    );
    return `${byWeek}\n\n${byTask}`;
  });
}

function cellsOf(row: UsageRow, prices: Prices | null): Cell[] {
  const share = offPeakShare(row);
  return [
    row.runs,
    row.done,
    row.failed,
    row.timedRuns > 0 ? shortDuration(row.durationMs / row.timedRuns / SECOND) : null,
    totalTokens(row.tokens),
    share === null ? null : `${Math.round(share * 100)}%`,
    prices && formatMoney(costOf(row, prices), prices.currency, words('en', 'zh')),
  ];
}
