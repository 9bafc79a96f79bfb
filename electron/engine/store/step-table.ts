import { BLANK_STEP, type NewStep, type Step } from '../../../shared/step';
import { STEP_LIMITS } from '../../../shared/step-limits';
import type { Database } from './database';

const OF_RUN = 'position = (SELECT position FROM runs WHERE id = ?1)';

/** The steps of runs. They are deleted with their record. */
export class StepTable {
  constructor(private readonly database: Database) {}

  /** Numbers the steps, and drops those that no longer are among the first or the latest. */
  append(runId: string, steps: NewStep[]): void {
    if (steps.length === 0) return;
    const { database } = this;
    const newest = `SELECT max(number) AS last FROM run_steps WHERE ${OF_RUN}`;
    let number = database.get<{ last: number | null }>(newest, runId)?.last ?? 0;
    for (const step of steps)
      database.run(
        'INSERT INTO run_steps SELECT position, ?, ? FROM runs WHERE id = ?',
        ++number,
        JSON.stringify(step, (_key, value: unknown) => value ?? undefined),
        runId,
      );
    database.run(
      `DELETE FROM run_steps WHERE ${OF_RUN} AND number > ?2 AND number <= ?3`,
      runId,
      STEP_LIMITS.first,
      number - STEP_LIMITS.latest,
    );
  }

  after(runId: string, last: number): Step[] {
    const sql = `SELECT number, step FROM run_steps WHERE ${OF_RUN} AND number > ?2 ORDER BY number`;
    return this.database
      .all<{ number: number; step: string }>(sql, runId, last)
      .map(({ number, step }) => ({ number, ...BLANK_STEP, ...(JSON.parse(step) as NewStep) }));
  }
}
