import { DateTime } from 'luxon';
import type { UsageRow } from '../../../shared/commands/runs';
import { FAILURE_STATES, totalTokens, type RunSummary } from '../../../shared/run';
import type { Database } from './database';

/** The rows for all tasks together. They outlive a task, so deleting it frees no allowance. */
const ALL_TASKS = '';

const COLUMNS = [
  'runs',
  'done',
  'failed',
  'duration_ms',
  'timed_runs',
  'input',
  'output',
  'cached',
  'off_peak_input',
  'off_peak_output',
  'off_peak_cached',
] as const;
type Sums = Record<(typeof COLUMNS)[number], number>;

const ADD = `INSERT INTO usage VALUES (?, ?, ${COLUMNS.map(() => '?').join()})
  ON CONFLICT DO UPDATE SET ${COLUMNS.map((name) => `${name} = ${name} + excluded.${name}`).join()}`;

export const localDay = (instant: number): string => DateTime.fromMillis(instant).toISODate() ?? '';

/** Totals per task and local day, so that limits and charts never read the runs. */
export class UsageTable {
  constructor(private readonly database: Database) {}

  /** With a `sign` of -1 it takes the run out again. */
  add(run: RunSummary, now: number, sign: 1 | -1 = 1): void {
    const sums = sumsOf(run);
    for (const taskId of [run.taskId, ALL_TASKS]) {
      this.database.run(ADD, taskId, localDay(now), ...COLUMNS.map((name) => sign * sums[name]));
    }
  }

  tokensOn(day: string, taskId = ALL_TASKS): number {
    const row = this.database.get<Sums>(
      'SELECT * FROM usage WHERE task_id = ? AND day = ?',
      taskId,
      day,
    );
    return row ? totalTokens(row) : 0;
  }

  byDay(firstDay: string, taskId = ALL_TASKS): (UsageRow & { day: string })[] {
    return this.database
      .all<Sums & { day: string }>(
        'SELECT * FROM usage WHERE task_id = ? AND day >= ? ORDER BY day',
        taskId,
        firstDay,
      )
      .map((row) => ({ day: row.day, ...toUsage(row) }));
  }

  /** The 100 tasks that used most, or the one asked for. */
  byTask(firstDay: string, taskId?: string): (UsageRow & { taskId: string })[] {
    const tokens = 'sum(input + output + cached)';
    // Ranking task by task reads only the days asked for, and only three columns of them.
    const most = `SELECT id FROM (SELECT DISTINCT task_id AS id FROM snapshots)
      ORDER BY (SELECT ${tokens} FROM usage WHERE task_id = id AND day >= ?1) DESC LIMIT 100`;
    return this.database
      .all<Sums & { task_id: string }>(
        `SELECT task_id, ${COLUMNS.map((name) => `sum(${name}) AS ${name}`).join()} FROM usage
         WHERE task_id IN (${taskId ? '?2' : most}) AND day >= ?1
         GROUP BY task_id ORDER BY ${tokens} DESC`,
        firstDay,
        ...(taskId ? [taskId] : []),
      )
      .map((row) => ({ taskId: row.task_id, ...toUsage(row) }));
  }

  deleteOfTask(taskId: string): void {
    this.database.run('DELETE FROM usage WHERE task_id = ?', taskId);
  }

  deleteBefore(day: string): void {
    this.database.run('DELETE FROM usage WHERE day < ?', day);
  }
}

function sumsOf({ state, occurrences, startedAt, finishedAt, tokens, offPeak }: RunSummary): Sums {
  const duration = startedAt && finishedAt ? Date.parse(finishedAt) - Date.parse(startedAt) : null;
  const share = Number(offPeak);
  return {
    runs: occurrences,
    done: Number(state === 'done'),
    failed: Number(FAILURE_STATES.includes(state)),
    duration_ms: Math.max(0, duration ?? 0),
    timed_runs: Number(duration !== null),
    ...tokens,
    off_peak_input: tokens.input * share,
    off_peak_output: tokens.output * share,
    off_peak_cached: tokens.cached * share,
  };
}

function toUsage(sums: Sums): UsageRow {
  const { runs, done, failed, input, output, cached } = sums;
  return {
    runs,
    done,
    failed,
    notRun: runs - done - failed,
    durationMs: sums.duration_ms,
    timedRuns: sums.timed_runs,
    tokens: { input, output, cached },
    offPeakTokens: {
      input: sums.off_peak_input,
      output: sums.off_peak_output,
      cached: sums.off_peak_cached,
    },
  };
}
