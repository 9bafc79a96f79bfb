import type { SQLInputValue } from 'node:sqlite';
import type { RunFilter } from '../../../shared/commands/runs';
import { positionAt, RUN_COLUMNS } from './run-rows';
import { matchExpression } from './run-words';

export interface RunQuery extends RunFilter {
  cursor?: number;
  limit: number;
}

type Statement = [sql: string, ...values: SQLInputValue[]];
type Condition = [sql: string, value: SQLInputValue | undefined];

/** The statements whose rows, merged, hold one page. An index gives each its rows in order. */
export function pageStatements(query: RunQuery): Statement[] {
  const match = matchExpression(query);
  if (match) {
    const from = 'run_words CROSS JOIN runs ON position = run_words.rowid';
    return [statement(query, from, 'run_words.rowid', [['run_words MATCH ?', match]])];
  }
  const states = query.states?.length ? [...new Set(query.states)] : [undefined];
  return states.map((state) =>
    statement(query, `runs ${indexFor(query)}`, 'position', [
      ['task_id = ?', query.taskId],
      ['state = ?', state],
    ]),
  );
}

function statement(query: RunQuery, from: string, key: string, more: Condition[]): Statement {
  const before = query.dueTo ? positionAt(Date.parse(query.dueTo) + 1) : Number.MAX_SAFE_INTEGER;
  const conditions: Condition[] = [
    // Numbers are bound as floats, and the word index takes a range only in integers.
    [`${key} < ?`, BigInt(Math.min(before, query.cursor ?? before))],
    [`${key} >= ?`, query.dueFrom && BigInt(positionAt(Date.parse(query.dueFrom)))],
    ...more,
  ];
  const given = conditions.filter(
    (condition): condition is [string, SQLInputValue] => condition[1] !== undefined,
  );
  const where = given.map(([sql]) => sql);
  if (query.unread !== undefined) where.push(query.unread ? 'unread' : 'NOT unread');
  if (query.problems) where.push('problem');
  if (query.toReview) where.push(`summary ->> '$.review.state' = 'pending'`);
  return [
    `SELECT ${RUN_COLUMNS} FROM ${from} WHERE ${where.join(' AND ')} ORDER BY ${key} DESC LIMIT ?`,
    ...given.map(([, value]) => value),
    query.limit,
  ];
}

function indexFor(query: RunQuery): string {
  if (query.toReview) return 'INDEXED BY runs_to_review';
  if (query.taskId) return 'INDEXED BY runs_by_task';
  if (query.states?.length) return 'INDEXED BY runs_by_state';
  if (query.problems) return 'INDEXED BY runs_problems';
  return query.unread ? 'INDEXED BY runs_unread' : '';
}
