import type { FollowQuery } from '../../host';
import type { Projections } from '../replies';
import type { LogEvent } from './events';
import { busyAfter } from './trace';

/** The first page is only the last message, so that a look at a long log stays cheap. */
export const NEWEST_MESSAGES = 1;
export const OLDER_MESSAGES = 20;

export interface LogPage {
  /** Oldest first. */
  events: LogEvent[];
  /** Only the newest page has any. */
  projections: Projections;
  /** Null at the start of the log. */
  older: (() => Promise<LogPage>) | null;
}

export function logPage(
  page: { events: LogEvent[]; hasMore: boolean; projections?: { values: Projections } },
  readBefore: (seq: number) => Promise<LogPage>,
): LogPage {
  const first = page.events[0];
  return {
    events: page.events,
    projections: page.projections?.values ?? {},
    older: page.hasMore && first ? () => readBefore(first.seq) : null,
  };
}

/** Reads back from the newest page until `isEnough` has said so, and gives all, oldest first. */
export async function readBack(
  newest: LogPage,
  isEnough: (page: readonly LogEvent[]) => boolean,
): Promise<LogEvent[]> {
  const pages: LogEvent[][] = [];
  for (let page = newest; ; page = await page.older()) {
    pages.unshift(withoutChunkRuns(page.events));
    if (isEnough(page.events) || !page.older) return pages.flat();
  }
}

/** Most of a log is streamed chunks, and the last of a run can stand for them all. */
function withoutChunkRuns(events: LogEvent[]): LogEvent[] {
  const kept: LogEvent[] = [];
  for (const event of events) {
    const last = kept.at(-1);
    if (event.kind === 'chunk' && last?.kind === 'chunk')
      kept[kept.length - 1] = { ...event, bytes: last.bytes + event.bytes };
    else kept.push(event);
  }
  return kept;
}

/** Tells, page by page from the newest, when enough of the log has been read. */
export function historyNeededFor({
  requestId,
  after,
}: FollowQuery): (page: readonly LogEvent[]) => boolean {
  let busyKnown = false;
  let searched = after === null;
  let passed = false;
  return (page) => {
    busyKnown ||= page.some((event) => busyAfter(event) !== undefined);
    // One page beyond `after`: a crash can shorten the log, and a resend then lies before it.
    searched ||=
      passed ||
      page.some(
        (event) =>
          event.kind === 'splice' && event.inserted.some((sent) => sent.requestId === requestId),
      );
    passed = (page[0]?.seq ?? 0) <= (after ?? 0);
    return busyKnown && searched;
  };
}
