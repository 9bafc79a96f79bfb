import type { ReactNode } from 'react';
import { moneyWords } from '../../shared/messages/money';
import { chargeText, formatMoney } from '../../shared/money/format';
import { fullName } from '../../shared/money/prices';
import { offPeakShare, usageByWeek, type Spent, type UsageRow } from '../../shared/money/usage';
import { totalTokens } from '../../shared/run';
import type { Text } from '../../shared/text';
import type { WindowOutput } from '../../shared/window';
import { useFormat } from '../state/use-format';
import { useText } from '../state/use-text';
import { usageWords as words } from './messages';

export type Report = WindowOutput<'runs.usage'>;
export const startOf = (day: string): number => Date.parse(`${day}T00:00`);

interface Column<Row> {
  name: Text;
  cell: (row: Row) => string;
  /** It gives way in a narrow window. */
  minor?: true;
}

interface TableProps<Row> {
  title: string;
  columns: Column<Row>[];
  rows: { key: string; name: string; usage: Row }[];
}

function Table<Row>({ title, columns, rows }: TableProps<Row>): ReactNode {
  const t = useText();
  if (rows.length === 0) return null;
  return (
    <table className="usage-table" aria-label={title}>
      <thead>
        <tr>
          <th scope="col">{title}</th>
          {columns.map(({ name, minor }) => (
            <th key={name.en} scope="col" data-minor={minor}>
              {t(name)}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ key, name, usage }) => (
          <tr key={key}>
            <th scope="row" className="truncate" title={name}>
              {name}
            </th>
            {columns.map((column) => (
              <td key={column.name.en} data-minor={column.minor}>
                {column.cell(usage)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function UsageTables({ report }: { report: Report }): ReactNode {
  const t = useText();
  const format = useFormat();
  const { currency, tasks, otherTasks, deletedTasks, models, days } = report;
  const money = ({ cost, unpricedTokens, tokens }: Spent, runs = 1): string =>
    runs === 0 || totalTokens(tokens) === 0
      ? '–'
      : t(chargeText({ amount: cost && cost / runs, unpricedTokens }, currency));
  const share = (part: number | null): string => (part === null ? '–' : format.percent(part));
  const spent: Column<Spent>[] = [
    { name: words.tokens, cell: ({ tokens }) => format.tokens(totalTokens(tokens)) },
    { name: words.offPeak, cell: (row) => share(offPeakShare(row)), minor: true },
    { name: words.saved, cell: ({ saved }) => (saved ? formatMoney(saved, currency) : '–') },
    { name: words.cost, cell: (row) => money(row) },
  ];
  const all: Column<UsageRow>[] = [
    { name: words.runs, cell: ({ runs }) => format.number(runs) },
    { name: words.wentWrong, cell: ({ failed }) => format.number(failed), minor: true },
    ...spent,
    { name: words.perRun, cell: (row) => money(row, row.timedRuns), minor: true },
  ];
  const rest = (name: Text, usage: UsageRow | null): TableProps<UsageRow>['rows'] =>
    usage ? [{ key: name.en, name: t(name), usage }] : [];
  const isShared = (model: string): boolean => models.filter((it) => it.model === model).length > 1;
  return (
    <>
      <Table
        title={t(words.byTask)}
        columns={all}
        rows={[
          ...tasks.map((usage) => ({ key: usage.taskId, name: usage.taskName, usage })),
          ...rest(moneyWords.otherTasks, otherTasks),
          ...rest(moneyWords.deletedTasks, deletedTasks),
        ]}
      />
      <Table
        title={t(words.byModel)}
        columns={spent}
        rows={models.map((usage) => ({
          key: fullName(usage),
          name: isShared(usage.model) ? fullName(usage) : usage.model || t(moneyWords.unknownModel),
          usage,
        }))}
      />
      <Table
        title={t(words.byWeek)}
        columns={all}
        rows={usageByWeek(days)
          .reverse()
          .map((usage) => ({
            key: usage.week,
            name: t(words.weekOf(format.date(startOf(usage.week)))),
            usage,
          }))}
      />
    </>
  );
}
