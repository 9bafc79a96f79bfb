import type { OutputOf } from '../../../shared/commands';
import type { costCommands } from '../../../shared/commands/costs';
import type { ModelUse } from '../../../shared/money/cost';
import type { ModelName } from '../../../shared/money/prices';
import type { RunSummary } from '../../../shared/run';
import { isEvent } from '../../../shared/task/events';
import { resolveRule } from '../../../shared/task/read-rule';
import { expectedMs } from '../runs/deferral';
import { deviceZone } from '../store/device-zone';
import type { Stores } from '../store/stores';
import { lastDays } from '../store/usage/days';
import type { Handlers } from './handler';

type Parts = Pick<Stores, 'ledger' | 'tasks' | 'settings'>;
type Sample = Omit<ModelUse, 'offPeakTokens'>[];

const SAMPLES = 20;
/** A short job with a few tool calls, on DSH's default model. */
const ASSUMED_RUN: Sample = [
  {
    provider: 'deepseek-official',
    model: 'deepseek-flash',
    tokens: { input: 20_000, cached: 100_000, output: 3000 },
  },
];

export function costHandlers(parts: Parts): Handlers<typeof costCommands> {
  const { ledger, tasks, settings } = parts;
  const nameOf = (taskId: string): string =>
    tasks.get(taskId)?.name ?? ledger.runs.page({ taskId, limit: 1 }).items[0]?.taskName ?? '';

  return {
    'runs.usage'({ taskId, days }) {
      const { currency } = settings.current.prices;
      const report = ledger.usage.report({ ...lastDays(days, Date.now()), currency }, taskId);
      const named = report.tasks.map((row) => ({ ...row, taskName: nameOf(row.taskId) }));
      return { currency, ...report, tasks: named };
    },
    async 'tasks.estimate'({ rule: given, timing, model, taskId, runId }) {
      const { costOfStarts, startsInMonth } = await import('../../../shared/money/estimate');
      const { calendar, prices } = settings.current;
      const context = { now: Date.now(), deviceZone: deviceZone(), calendar };
      const rule = resolveRule(given, context, tasks.get(taskId ?? '')?.rule);
      const { basis, samples } = samplesFor(parts, { taskId, runId }, model);
      if (isEvent(rule)) {
        const isPutOff = Number(timing.mode === 'off-peak');
        const one = { peak: 1 - isPutOff, offPeak: isPutOff };
        return { basis, runs: null, cost: costOfStarts(samples, one, prices) };
      }
      const zone = rule.zone ?? context.deviceZone;
      const planning = { now: context.now, zone, expectedMs: expectedMs(parts, taskId) };
      const starts = startsInMonth(rule, timing, planning, calendar);
      const runs = starts.peak + starts.offPeak;
      return { basis, runs, cost: costOfStarts(samples, starts, prices) };
    },
  };
}

/** The best evidence of what one run will use. */
function samplesFor(
  { ledger }: Parts,
  { taskId, runId }: { taskId?: string; runId?: string },
  model: ModelName | null,
): { basis: OutputOf<'tasks.estimate'>['basis']; samples: Sample[] } {
  const latest = (of?: string): RunSummary[] =>
    ledger.runs.page({ taskId: of, states: ['done'], limit: SAMPLES }).items;
  const given = ledger.runs.get(runId ?? '');
  const sources = [
    ['run', () => (given?.state === 'done' ? [given] : [])],
    ['task', () => (taskId ? latest(taskId) : [])],
    ['other-tasks', () => latest()],
  ] as const;
  for (const [basis, runs] of sources) {
    const samples = runs().flatMap(({ cost, model: own }) => {
      // The chosen model takes the place of the run's own, and not of its subagents' others.
      const moved = cost?.models.map((use) =>
        use.model === own?.model ? { ...use, ...model } : use,
      );
      return moved ? [moved] : [];
    });
    if (samples.length > 0) return { basis, samples };
  }
  return { basis: 'assumed', samples: [ASSUMED_RUN.map((use) => ({ ...use, ...model }))] };
}
