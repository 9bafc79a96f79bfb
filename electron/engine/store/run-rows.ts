import { BLANK_REVIEW } from '../../../shared/review';
import type { RunSummary } from '../../../shared/run';
import { locateWorktree, storedWorktreePath } from './worktree-path';

/** What a run holds before anything has happened to it. Rows store only what differs. */
export const BLANK_RUN = {
  parentRunId: null,
  mergedRunIds: [],
  reason: null,
  detail: null,
  detailText: null,
  attention: null,
  lateReason: null,
  occurrences: 1,
  firstDueAt: null,
  attempt: 1,
  carriedOn: false,
  uncertainEffects: false,
  waitingUntil: null,
  sentAt: null,
  deliveredAt: null,
  startedAt: null,
  finishedAt: null,
  conversationId: null,
  conversationTitle: null,
  conversationArchived: false,
  requestId: null,
  model: null,
  tokens: { input: 0, output: 0, cached: 0 },
  tools: { calls: 0, failed: 0, denied: 0 },
  estimatedTokens: 0,
  cost: null,
  permission: null,
  work: [],
  refusedTools: [],
  waitingFor: null,
  notes: [],
  offPeak: false,
  requests: [],
  excerpt: null,
  unread: false,
  silent: false,
  verification: null,
  review: null,
  landing: null,
  sends: [],
} satisfies Partial<RunSummary>;

const blank: Partial<Record<string, unknown>> = BLANK_RUN;

export interface RunRow {
  position: number;
  id: string;
  task_id: string;
  state: RunSummary['state'];
  unread: number;
  summary: string;
}

export const RUN_COLUMNS = 'position, id, task_id, state, unread, summary';

export function summaryColumn(run: RunSummary): string {
  const { id, taskId, state, unread, ...rest } = run;
  rest.review &&= { ...rest.review, path: storedWorktreePath(rest.review.path) };
  return JSON.stringify(
    Object.fromEntries(Object.entries(rest).filter(([key, value]) => value !== blank[key])),
  );
}

export function toRun(
  { id, task_id: taskId, state, unread, summary }: RunRow,
  home: string,
): RunSummary {
  const rest = JSON.parse(summary) as Omit<RunSummary, 'id' | 'taskId' | 'state' | 'unread'>;
  rest.review &&= { ...BLANK_REVIEW, ...rest.review, path: locateWorktree(home, rest.review.path) };
  return { id, taskId, state, ...BLANK_RUN, ...rest, unread: unread === 1 };
}

/**
 * Rows are keyed by due instant, with room for a thousand in each millisecond. Newest-first pages,
 * date ranges, text search and pruning then all walk the same key.
 */
export const positionAt = (instant: number): number => instant * 1000;
