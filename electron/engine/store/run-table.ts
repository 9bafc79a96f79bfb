import { isOpen, isProblem, OPEN_STATES, type Run, type RunSummary } from '../../../shared/run';
import type { Database } from './database';
import { pageStatements, type RunQuery } from './run-query';
import { positionAt, RUN_COLUMNS, summaryColumn, toRun, type RunRow } from './run-rows';
import { indexEntry, matcherOf, matchExpression, type SearchedTexts } from './run-words';

export type RunText = Pick<Run, 'input' | 'prompt' | 'answer'>;
type RecentRun = Pick<RunSummary, 'id' | 'state' | 'trigger' | 'dueAt' | 'reason' | 'attention'>;

const COUNT_LIMIT = 1000;
/** Several times what one record can hold. */
const STEPS_AT_ONCE = 2000;
const OPEN = `state IN (${OPEN_STATES.map((state) => `'${state}'`).join()})`;

export class RunTable {
  constructor(
    private readonly database: Database,
    private readonly home: string,
    private readonly onChange: (run: RunSummary | 'many') => void,
  ) {}

  /** False, and nothing is written, if the id or the task's occurrence already has a record. */
  insert(run: RunSummary, occurrence: number | null): boolean {
    const inserted = this.database.run(
      `INSERT INTO runs (position, id, task_id, occurrence, state, unread, problem, summary)
       VALUES (?, ?, ?, ?, ?, ?, ?, ?)
       ON CONFLICT (id) DO NOTHING
       ON CONFLICT (task_id, occurrence) WHERE occurrence IS NOT NULL DO NOTHING`,
      this.#freePosition(Date.parse(run.dueAt)),
      run.id,
      run.taskId,
      occurrence,
      ...this.#changingColumns(run),
    );
    if (inserted) this.#announce(run);
    return inserted > 0;
  }

  /** Returns the changed run, or undefined if it has been deleted. */
  update(id: string, change: Partial<RunSummary>): RunSummary | undefined {
    const before = this.get(id);
    if (!before) return undefined;
    const run = { ...before, ...change };
    this.database.run(
      'UPDATE runs SET state = ?, unread = ?, problem = ?, summary = ? WHERE id = ?',
      ...this.#changingColumns(run),
      id,
    );
    this.#announce(run);
    return run;
  }

  get(id: string): RunSummary | undefined {
    const row = this.database.get<RunRow>(`SELECT ${RUN_COLUMNS} FROM runs WHERE id = ?`, id);
    return row && toRun(row, this.home);
  }

  /** Up to `limit` runs whose ids start with the prefix. */
  startingWith(prefix: string, limit: number): RunSummary[] {
    const sql = `SELECT ${RUN_COLUMNS} FROM runs WHERE id BETWEEN ?1 AND ?1 || char(0x10ffff) LIMIT ?2`;
    return this.database.all<RunRow>(sql, prefix, limit).map((row) => toRun(row, this.home));
  }

  hasOccurrence(taskId: string, dueAt: number): boolean {
    return !!this.database.get(
      'SELECT 1 FROM runs WHERE task_id = ? AND occurrence = ?',
      taskId,
      dueAt,
    );
  }

  /** The due instants from `first` through `last` that have a record of their own. */
  occurrences(taskId: string, first: number, last: number): number[] {
    const sql = 'SELECT occurrence FROM runs WHERE task_id = ? AND occurrence BETWEEN ? AND ?';
    return this.database
      .all<{ occurrence: number }>(sql, taskId, first, last)
      .map(({ occurrence }) => occurrence);
  }

  /** Those of the tasks that have a record due in this time. */
  tasksDueBetween(taskIds: string[], from: number, to: number): string[] {
    const sql = `SELECT value FROM json_each(?) WHERE EXISTS (
      SELECT 1 FROM runs INDEXED BY runs_by_task WHERE task_id = value AND position BETWEEN ? AND ?)`;
    return this.database
      .all<{ value: string }>(sql, JSON.stringify(taskIds), positionAt(from), positionAt(to))
      .map(({ value }) => value);
  }

  /** Newest first. `next` is the cursor of the following page. */
  page(query: RunQuery): { items: RunSummary[]; next: number | null } {
    const rows = pageStatements({ ...query, limit: query.limit + 1 })
      .flatMap((statement) => this.database.all<RunRow>(...statement))
      .concat(this.#openMatches(query))
      .sort((a, b) => b.position - a.position);
    const shown = rows.slice(0, query.limit);
    return {
      items: shown.map((row) => toRun(row, this.home)),
      next: rows.length > query.limit ? (shown.at(-1)?.position ?? null) : null,
    };
  }

  /** Newest first. Each task of a list shows these, so the rest of a record is left unread. */
  recent(taskId: string, limit: number): RecentRun[] {
    const sql = `SELECT id, state, summary ->> 'trigger' AS "trigger", summary ->> 'dueAt' AS dueAt,
        summary ->> 'reason' AS reason, summary ->> 'attention' AS attention
      FROM runs INDEXED BY runs_by_task WHERE task_id = ? ORDER BY position DESC LIMIT ?`;
    return this.database.all<RecentRun>(sql, taskId, limit);
  }

  /** The unfinished runs, oldest first, each with what was stored by `setProgress`. */
  open(): { run: RunSummary; progress: unknown }[] {
    return this.database
      .all<RunRow & { progress: string | null }>(
        `SELECT ${RUN_COLUMNS}, progress FROM runs INDEXED BY runs_by_state WHERE ${OPEN} ORDER BY position`,
      )
      .map((row) => ({
        run: toRun(row, this.home),
        progress: JSON.parse(row.progress ?? 'null') as unknown,
      }));
  }

  setProgress(id: string, progress: object | null): void {
    this.database.run(
      'UPDATE runs SET progress = ? WHERE id = ?',
      progress && JSON.stringify(progress),
      id,
    );
  }

  text(id: string): RunText {
    const sql =
      'SELECT input, prompt, answer FROM run_texts JOIN runs USING (position) WHERE id = ?';
    return { input: null, prompt: null, answer: null, ...this.database.get<RunText>(sql, id) };
  }

  setText(id: string, field: keyof RunText, value: string): void {
    this.database.run(
      `INSERT INTO run_texts (position, ${field}) SELECT position, ? FROM runs WHERE id = ?
       ON CONFLICT DO UPDATE SET ${field} = excluded.${field}`,
      // A text would be read back only as far as its first NUL.
      value.replaceAll('\0', '\uFFFD'),
      id,
    );
  }

  /** Makes an ended run findable by its words. */
  index(run: RunSummary, answer: string | null): void {
    const sql = `INSERT OR REPLACE INTO run_words (rowid, words, tags)
      SELECT position, ?, ? FROM runs WHERE id = ?`;
    this.database.run(sql, ...indexEntry(run, { ...this.#givenTo(run), answer }), run.id);
  }

  /** Files a run that has not begun under another due time. */
  move(id: string, dueAt: number): void {
    const position = this.#freePosition(dueAt);
    const own = 'position = (SELECT position FROM runs WHERE id = ?)';
    for (const table of ['run_texts', 'runs'])
      this.database.run(`UPDATE ${table} SET position = ? WHERE ${own}`, position, id);
  }

  countUnread(): { unread: number; unreadProblems: number } {
    const count = (index: string, where: string): number =>
      this.database.get<{ total: number }>(
        `SELECT count(*) AS total FROM (SELECT 1 FROM runs INDEXED BY ${index} WHERE ${where} LIMIT ${COUNT_LIMIT})`,
      )?.total ?? 0;
    return {
      unread: count('runs_unread', 'unread'),
      unreadProblems: count('runs_problems', 'problem AND unread'),
    };
  }

  /** Marks up to `limit` records read, and returns how many. */
  markRead(taskId: string | undefined, limit: number): number {
    const unread = `SELECT position FROM runs WHERE unread ${taskId ? 'AND task_id = ?' : ''} LIMIT ?`;
    const values = taskId ? [taskId, limit] : [limit];
    return this.#changeMany(`UPDATE runs SET unread = 0 WHERE position IN (${unread})`, ...values);
  }

  delete(id: string): void {
    this.#changeMany('DELETE FROM runs WHERE id = ?', id);
  }

  /** Deletes up to `limit` of a task's records, and returns how many. */
  deleteOfTask(taskId: string, limit: number): number {
    return this.#deleteSome('SELECT position FROM runs WHERE task_id = ? LIMIT ?', taskId, limit);
  }

  /** Like `deleteOfTask`, but spares the newest `keep`, the recent, the open and the unreviewed. */
  prune(
    taskId: string,
    { before, keep, limit }: { before: number; keep: number; limit: number },
  ): number {
    return this.#deleteSome(
      `SELECT position FROM runs INDEXED BY runs_by_task
         WHERE task_id = ?1 AND position < ?2
           AND position <= (SELECT position FROM runs WHERE task_id = ?1 ORDER BY position DESC LIMIT 1 OFFSET ?3)
           AND NOT ${OPEN} AND coalesce(summary ->> '$.review.state', '') NOT IN ('working', 'pending', 'kept')
         LIMIT ?4`,
      taskId,
      positionAt(before),
      keep,
      limit,
    );
  }

  /** The unfinished runs that a search finds, which the word index does not hold. */
  #openMatches(query: RunQuery): RunRow[] {
    const states = OPEN_STATES.filter(
      (state) => !query.states?.length || query.states.includes(state),
    );
    if (states.length === 0 || !matchExpression(query)) return [];
    const matches = matcherOf(query.search ?? '');
    const open = pageStatements({ ...query, search: '', states, limit: -1 })
      .flatMap((statement) => this.database.all<RunRow>(...statement))
      .sort((a, b) => b.position - a.position);
    const found: RunRow[] = [];
    for (const row of open) {
      const run = toRun(row, this.home);
      if (matches(run, { ...this.#givenTo(run), answer: run.excerpt })) found.push(row);
      if (found.length > query.limit) break;
    }
    return found;
  }

  #givenTo({ id, taskId, taskRevision }: RunSummary): Omit<SearchedTexts, 'answer'> {
    const sql = `SELECT
      (SELECT task ->> 'prompt' FROM snapshots WHERE task_id = ? AND revision = ?) AS instruction,
      (SELECT input FROM run_texts JOIN runs USING (position) WHERE id = ?) AS input`;
    const given = this.database.get<SearchedTexts>(sql, taskId, taskRevision, id);
    return given ?? { instruction: null, input: null };
  }

  /** After the rows of its millisecond or, if that is full, of the next that has room. */
  #freePosition(instant: number): bigint {
    const room = BigInt(positionAt(1));
    for (let first = BigInt(instant) * room; ; first += room) {
      const sql = 'SELECT max(position) - ?1 AS last FROM runs WHERE position BETWEEN ?1 AND ?2';
      const row = this.database.get<{ last: number | null }>(sql, first, first + room - 1n);
      const used = BigInt((row?.last ?? -1) + 1);
      if (used < room) return first + used;
    }
  }

  #changingColumns(run: RunSummary): [string, number, number, string] {
    return [
      run.state,
      Number(run.unread),
      Number(!isOpen(run) && isProblem(run)),
      summaryColumn(run),
    ];
  }

  /** Stops short where the records' steps would make the write a long one. */
  #deleteSome(positions: string, ...values: (string | number)[]): number {
    return this.#changeMany(
      `WITH chosen AS (${positions}), weighed AS (
         SELECT position, sum((SELECT count(*) FROM run_steps WHERE position = chosen.position))
           OVER (ORDER BY position) AS steps FROM chosen)
       DELETE FROM runs WHERE position IN (SELECT position FROM weighed WHERE steps <= ${STEPS_AT_ONCE})`,
      ...values,
    );
  }

  #changeMany(sql: string, ...values: (string | number)[]): number {
    const changed = this.database.run(sql, ...values);
    if (changed > 0) this.#announce('many');
    return changed;
  }

  #announce(run: RunSummary | 'many'): void {
    this.database.afterCommit(() => this.onChange(run));
  }
}
