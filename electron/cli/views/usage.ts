import type { OutputOf } from '../../../shared/commands';
import { shortDuration } from '../../../shared/duration';
import { costNotes, moneyWords } from '../../../shared/messages/money';
import { chargeText, formatMoney } from '../../../shared/money/format';
import { fullName } from '../../../shared/money/prices';
import { offPeakShare, usageByWeek, type Spent, type UsageRow } from '../../../shared/money/usage';
import { totalTokens } from '../../../shared/run';
import type { Text } from '../../../shared/text';
import { SECOND } from '../../../shared/time';
import { say, words } from '../language';
import { show } from '../program';
import { shorten, table, type Cell } from '../table';

export async function showUsage(usage: OutputOf<'runs.usage'>): Promise<void> {
  const { currency, total, tasks, models } = usage;
  const weeks = usageByWeek(usage.days);
  const spent = words('TOKENS,OFF-PEAK,SAVED,COST', 'TOKENS,闲时占比,闲时节省,费用');
  const figures = `${words('RUNS,DONE,WENT WRONG,AVERAGE', '运行,完成,出错,平均耗时')},${spent}`;
  const cells = (row: UsageRow): Cell[] => [
    row.runs,
    row.done,
    row.failed,
    row.timedRuns > 0 ? shortDuration(row.durationMs / row.timedRuns / SECOND) : null,
    ...spentCells(row, currency),
  ];
  const rest = (name: Text, row: UsageRow | null): Cell[][] =>
    row ? [[say(name), ...cells(row)]] : [];

  await show({ ...usage, weeks }, async () => {
    const byWeek = await table(`${words('WEEK', '周')},${figures}`, [
      ...weeks.map((row) => [row.week, ...cells(row)]),
      [words('Total', '合计'), ...cells(total)],
    ]);
    const byTask = await table(`${words('TASK', '任务')},${figures}`, [
      ...tasks.map((row) => [shorten(row.taskName), ...cells(row)]),
      ...rest(moneyWords.otherTasks, usage.otherTasks),
      ...rest(moneyWords.deletedTasks, usage.deletedTasks),
    ]);
    const byModel = await table(
      `${words('MODEL', '模型')},${spent}`,
      models.map((row) => [
        fullName(row) || say(moneyWords.unknownModel),
        ...spentCells(row, currency),
      ]),
    );
    return [
      byWeek,
      byTask,
      ...(models.length > 0 ? [byModel] : []),
      ...costNotes(usage).map(say),
    ].join('\n\n');
  });
}

function spentCells(row: Spent, currency: string): Cell[] {
  const share = offPeakShare(row);
  return [
    totalTokens(row.tokens),
    share === null ? null : `${Math.round(share * 100)}%`,
    row.saved > 0 ? formatMoney(row.saved, currency) : null,
    say(chargeText({ ...row, amount: row.cost }, currency)),
  ];
}
