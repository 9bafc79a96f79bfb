import { randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { stringify } from 'csv-stringify';
import type { RunFilter } from '../../../../shared/commands/runs';
import { invalid } from '../../../../shared/refusal';
import { totalTokens, type Run } from '../../../../shared/run';
import { shortened } from '../../../../shared/shortened';
import type { RunTable } from '../../store/run-table';
import { requireAnswer } from '../../store/user-paths';
import { fileProblems } from './messages';

const PAGE_SIZE = 500;
/** Excel spills a longer cell into the rows below. */
const LONGEST_CELL = 32_000;

const COLUMNS: Record<string, (run: Run) => string | number | null> = {
  task: (run) => run.taskName,
  state: (run) => run.state,
  reason: (run) => run.reason,
  attention: (run) => run.attention,
  dueAt: (run) => run.dueAt,
  deliveredAt: (run) => run.deliveredAt,
  finishedAt: (run) => run.finishedAt,
  lateReason: (run) => run.lateReason,
  trigger: (run) => run.trigger,
  occurrences: (run) => run.occurrences,
  attempt: (run) => run.attempt,
  model: ({ model }) => model && `${model.provider}/${model.model}`,
  inputTokens: (run) => run.tokens.input,
  cachedTokens: (run) => run.tokens.cached,
  outputTokens: (run) => run.tokens.output,
  detail: (run) => run.detail,
  answer: (run) => run.answer ?? run.excerpt,
  id: (run) => run.id,
  taskId: (run) => run.taskId,
  conversationId: (run) => run.conversationId,
  cost: ({ cost, tokens }) => (totalTokens(tokens) === 0 ? 0 : (cost?.amount ?? null)),
  currency: ({ cost }) => cost?.currency ?? null,
  offPeakSaved: ({ cost }) => cost?.saved ?? null,
  unpricedTokens: ({ cost, tokens }) => cost?.unpricedTokens ?? totalTokens(tokens),
};

const fitted = (cell: string | number | null): string | number | null =>
  typeof cell === 'string' ? shortened(cell, LONGEST_CELL) : cell;

/** Writes the records a page at a time, newest first. A failure leaves `path` as it was. */
export async function writeRecords(
  runs: Pick<RunTable, 'page' | 'text'>,
  filter: RunFilter,
  path: string,
): Promise<number> {
  await requireAnswer(path, 'path');
  let written = 0;
  function* rows(): Iterable<unknown[]> {
    let cursor: number | undefined;
    do {
      const page = runs.page({ ...filter, cursor, limit: PAGE_SIZE });
      for (const summary of page.items) {
        const run = { ...summary, ...runs.text(summary.id) };
        written++;
        yield Object.values(COLUMNS).map((cell) => fitted(cell(run)));
      }
      cursor = page.next ?? undefined;
    } while (cursor !== undefined);
  }
  const csv = stringify({
    // Without the byte order mark, Excel reads Chinese in the system's code page.
    bom: true,
    header: true,
    columns: Object.keys(COLUMNS),
    record_delimiter: 'windows',
    quoted_string: true,
    escape_formulas: true,
  });
  const staged = `${path}.${randomUUID()}.writing`;
  try {
    await pipeline(rows(), csv, createWriteStream(staged, { mode: 0o600 }));
    await rename(staged, path);
    return written;
  } catch (error) {
    await rm(staged, { force: true }).catch(() => undefined);
    const { code, syscall } = error as NodeJS.ErrnoException;
    throw code && syscall ? invalid('path', fileProblems.unwritable(path, code)) : error;
  }
}
