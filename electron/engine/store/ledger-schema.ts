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
  'ALTER TABLE snapshots ADD COLUMN version INTEGER NOT NULL DEFAULT 1',
];
