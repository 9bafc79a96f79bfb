/** Entry N takes a ledger from format version N to N + 1. A released entry never changes. */
export const LEDGER_MIGRATIONS = [
  `
  CREATE TABLE runs (
    position INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    task_id TEXT NOT NULL,
    occurrence INTEGER,
    state TEXT NOT NULL,
    unread INTEGER NOT NULL,
    problem INTEGER NOT NULL,
    summary TEXT NOT NULL,
    progress TEXT
  );
  CREATE UNIQUE INDEX runs_by_occurrence ON runs (task_id, occurrence) WHERE occurrence IS NOT NULL;
  CREATE INDEX runs_by_task ON runs (task_id, position, state, unread, problem);
  CREATE INDEX runs_by_state ON runs (state, position, unread, problem);
  CREATE INDEX runs_unread ON runs (position, problem) WHERE unread;
  CREATE INDEX runs_problems ON runs (position, unread) WHERE problem;
  CREATE INDEX runs_to_review ON runs (position) WHERE summary ->> '$.review.state' = 'pending';

  CREATE TABLE run_texts (position INTEGER PRIMARY KEY, prompt TEXT, answer TEXT);
  CREATE VIRTUAL TABLE run_words USING fts5 (words, tags, content = '', contentless_delete = 1);
  CREATE TRIGGER run_deleted AFTER DELETE ON runs BEGIN
    DELETE FROM run_texts WHERE position = old.position;
    DELETE FROM run_words WHERE rowid = old.position;
  END;

  CREATE TABLE snapshots (
    task_id TEXT NOT NULL,
    revision INTEGER NOT NULL,
    task TEXT NOT NULL,
    PRIMARY KEY (task_id, revision)
  );

  CREATE TABLE usage (
    task_id TEXT NOT NULL,
    day TEXT NOT NULL,
    runs INTEGER, done INTEGER, failed INTEGER, duration_ms INTEGER, timed_runs INTEGER,
    input INTEGER, output INTEGER, cached INTEGER,
    off_peak_input INTEGER, off_peak_output INTEGER, off_peak_cached INTEGER,
    PRIMARY KEY (task_id, day)
  ) WITHOUT ROWID;

  CREATE TABLE shelves (
    shelf TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (shelf, key)
  ) WITHOUT ROWID;
  `,
  `
  ALTER TABLE snapshots ADD COLUMN version INTEGER NOT NULL DEFAULT 1;

  -- Deferred work moves from a shelf for each kind into the one queue.
  WITH old (kind, key, lane, data) AS (
    SELECT 'send-outcome', key, value ->> 'channelId', value FROM shelves WHERE shelf = 'outbox'
    UNION ALL SELECT 'take-back-prompt', key, NULL, value FROM shelves WHERE shelf = 'abandoned-prompts'
    UNION ALL SELECT 'archive-unused', key, NULL, NULL FROM shelves WHERE shelf = 'unused-conversations'
    UNION ALL SELECT 'tidy-sidebar', key, NULL, NULL FROM shelves WHERE shelf = 'tasks-to-tidy'
    UNION ALL SELECT 'remove-workspace', key, NULL, NULL FROM shelves WHERE shelf = 'workspaces-to-remove'
    UNION ALL SELECT 'close-worktree', key, key, value -> 'intent' FROM shelves
      WHERE shelf = 'worktrees' AND value ->> 'intent' IS NOT NULL
    UNION ALL SELECT 'purge', 'all', NULL, json_group_array(key) FROM shelves
      WHERE shelf = 'purges' GROUP BY shelf
  )
  INSERT INTO shelves
  SELECT 'jobs', kind || ' ' || key, json_object(
    'kind', kind, 'key', key, 'lane', ifnull(lane, kind), 'data', json(data),
    'attempts', ifnull(data ->> 'attempts', 0), 'setAt', 0, 'dueAt', ifnull(data ->> 'dueAt', 0)
  ) FROM old;
  DELETE FROM shelves WHERE shelf IN (
    'outbox', 'abandoned-prompts', 'unused-conversations', 'tasks-to-tidy', 'workspaces-to-remove', 'purges'
  );
  `,
  'ALTER TABLE run_texts ADD COLUMN input TEXT;',
  `
  CREATE TABLE run_steps (
    position INTEGER NOT NULL,
    number INTEGER NOT NULL,
    step TEXT NOT NULL,
    PRIMARY KEY (position, number)
  );
  CREATE TRIGGER steps_deleted AFTER DELETE ON runs BEGIN
    DELETE FROM run_steps WHERE position = old.position;
  END;
  `,
  `
  ALTER TABLE usage ADD COLUMN timed_out INTEGER DEFAULT 0;
  ALTER TABLE usage ADD COLUMN interrupted INTEGER DEFAULT 0;
  ALTER TABLE usage ADD COLUMN blocked INTEGER DEFAULT 0;
  ALTER TABLE usage ADD COLUMN cancelled INTEGER DEFAULT 0;
  ALTER TABLE usage ADD COLUMN missed INTEGER DEFAULT 0;

  -- What all tasks used beyond the sum of those that are left belongs to the deleted ones.
  INSERT INTO usage (
    task_id, day, runs, done, failed, duration_ms, timed_runs, input,
    output, cached, off_peak_input, off_peak_output, off_peak_cached
  )
  SELECT ' deleted', day,
    sum(sign * runs), sum(sign * done), sum(sign * failed),
    sum(sign * duration_ms), sum(sign * timed_runs), sum(sign * input),
    sum(sign * output), sum(sign * cached), sum(sign * off_peak_input),
    sum(sign * off_peak_output), sum(sign * off_peak_cached)
  FROM (SELECT *, iif(task_id = '', 1, -1) AS sign FROM usage)
  GROUP BY day HAVING sum(sign * runs) > 0;

  CREATE TABLE costs (
    task_id TEXT NOT NULL,
    day TEXT NOT NULL,
    provider TEXT NOT NULL,
    model TEXT NOT NULL,
    currency TEXT NOT NULL,
    input INTEGER, output INTEGER, cached INTEGER,
    off_peak_input INTEGER, off_peak_output INTEGER, off_peak_cached INTEGER,
    priced INTEGER, amount REAL, saved REAL,
    PRIMARY KEY (task_id, day, provider, model, currency)
  ) WITHOUT ROWID;

  CREATE TABLE spending (
    task_id TEXT NOT NULL,
    day TEXT NOT NULL,
    currency TEXT NOT NULL,
    tokens INTEGER, amount REAL,
    PRIMARY KEY (task_id, day, currency)
  ) WITHOUT ROWID;
  INSERT INTO spending SELECT task_id, day, '', input + output + cached, 0 FROM usage
    WHERE day >= date('now', '-1 day');

  INSERT INTO shelves SELECT 'costs-owed', 'all', 'true' FROM usage LIMIT 1;
  `,
  `
  -- Search now covers instructions and outcomes, so a job indexes the records that exist.
  INSERT INTO shelves SELECT 'jobs', 'index-records all', json_object(
    'kind', 'index-records', 'key', 'all', 'lane', 'index-records', 'data', json('null'),
    'attempts', 0, 'setAt', 0, 'dueAt', 0
  ) WHERE EXISTS (SELECT 1 FROM runs);
  `,
];
