import { ChartColumn, Coins } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { costNotes } from '../../shared/messages/money';
import { stateLabels } from '../../shared/messages/runs';
import { chargeText, formatMoney } from '../../shared/money/format';
import { NO_USAGE, type UsageRow } from '../../shared/money/usage';
import { END_STATES, totalTokens } from '../../shared/run';
import { toneOf } from '../run/outcome';
import { midnight } from '../state/days';
import { navigate } from '../state/navigation';
import { useFormat } from '../state/use-format';
import { useNow } from '../state/use-now';
import { useQuery } from '../state/use-query';
import { useText } from '../state/use-text';
import { Button } from '../ui/button';
import { EmptyState, Unloaded } from '../ui/empty-state';
import { Select } from '../ui/select';
import { BarChart } from './bar-chart';
import { usageWords as words, words as recordWords } from './messages';
import { startOf, UsageTables, type Report } from './usage-table';

type Day = UsageRow & { start: number };

const PERIODS = [7, 30, 90];

function Charts({ report, length }: { report: Report; length: number }): ReactNode {
  const t = useText();
  const format = useFormat();
  const { currency } = report;
  const now = useNow();
  const known = new Map(report.days.map((usage) => [startOf(usage.day), usage]));
  const rows = Array.from({ length }, (_, index): Day => {
    const start = midnight(now, index + 1 - length);
    return { ...(known.get(start) ?? NO_USAGE), start };
  });
  const total = { ...report.total, start: now };
  const chart = { rows, total, labelOf: (day: Day) => format.date(day.start) };
  const offPeak = (day: Day): number => totalTokens(day.offPeakTokens);
  const average = (day: Day): number => day.timedRuns && day.durationMs / day.timedRuns;
  return (
    <div className="charts">
      <BarChart
        {...chart}
        title={t(words.cost)}
        format={(value) => formatMoney(value, currency)}
        figureOf={(day) => t(chargeText({ ...day, amount: day.cost }, currency))}
        noteOf={({ saved }) =>
          saved > 0 && `${t(words.savedOffPeak)} ${formatMoney(saved, currency)}`
        }
        series={[{ name: t(words.cost), tone: 'accent', valueOf: (day) => day.cost ?? 0 }]}
      />
      <BarChart
        {...chart}
        title={t(words.runs)}
        format={format.number}
        series={END_STATES.filter((state) => total.outcomes[state] > 0).map((state) => ({
          name: t(stateLabels[state]),
          tone: toneOf({ state, attention: null }),
          valueOf: (day: Day) => day.outcomes[state],
        }))}
      />
      <BarChart
        {...chart}
        title={t(words.tokens)}
        format={format.tokens}
        series={[
          { name: t(words.offPeak), tone: 'accent', valueOf: offPeak },
          {
            name: t(words.peak),
            tone: 'warning',
            valueOf: (day) => totalTokens(day.tokens) - offPeak(day),
          },
        ]}
      />
      <BarChart
        {...chart}
        title={t(words.duration)}
        format={(value) => (value ? format.duration(value) : '–')}
        series={[{ name: t(words.duration), tone: 'accent', valueOf: average }]}
      />
    </div>
  );
}

export function Usage({ taskId, picker }: { taskId?: string; picker: ReactNode }): ReactNode {
  const t = useText();
  const [days, setDays] = useState(30);
  const query = useQuery('runs.usage', { taskId, days });
  const report = query.data;
  const ran = report?.days.some((day) => day.runs > 0);
  return (
    <>
      <div className="page-toolbar">
        {picker}
        <Select
          hideLabel
          label={t(recordWords.period)}
          value={days}
          onChange={setDays}
          options={PERIODS.map((id) => ({ id, label: t(words.period(id)) }))}
        />
        <span className="grow" />
        <Button
          variant="ghost"
          icon={Coins}
          onPress={() => navigate({ view: 'settings', section: 'prices' })}
        >
          {t(words.prices)}
        </Button>
      </div>
      {!report && <Unloaded query={query} />}
      {report && !ran && (
        <EmptyState icon={ChartColumn} title={t(words.none)}>
          {t(words.noneAdvice)}
        </EmptyState>
      )}
      {report && ran && (
        <div className="page-body usage" tabIndex={0}>
          <Charts report={report} length={days} />
          {costNotes(report).map((note) => (
            <p key={note.en} className="small muted">
              {t(note)}
            </p>
          ))}
          <UsageTables report={report} />
        </div>
      )}
    </>
  );
}
