import type { Overview } from '../../../shared/overview';
import { awaitsReview } from '../../../shared/review-states';
import type { RunState } from '../../../shared/run';
import { isPaused, type Task } from '../../../shared/task';
import { deviceZone } from '../store/device-zone';
import type { Stores } from '../store/stores';
import { firstSorted } from './first-sorted';
import { shownStart, type Coming } from './next-runs';
import type { Standing, ViewParts } from './views';

const OPEN_SHOWN = 50;
const REVIEWS_SHOWN = 100;
const UPCOMING_SHOWN = 10;
const LATEST_SHOWN = 5;
const URGENCY: RunState[] = ['needs-you', 'running', 'delivering', 'waiting'];
const RESULTS: RunState[] = ['done', 'failed', 'timed-out', 'interrupted', 'blocked'];

export type OverviewParts = ViewParts & Pick<Stores, 'notices' | 'proposals'>;

export function overview(parts: OverviewParts, standings: Standing[]): Overview {
  const { link, settings, notices, proposals, ledger, openRuns } = parts;
  const now = Date.now();
  const counts = {
    active: 0,
    paused: 0,
    ended: 0,
    proposed: 0,
    open: openRuns.size,
    ...ledger.runs.countUnread(),
  };
  const due: { task: Task; next: Coming }[] = [];
  for (const { task, status, next } of standings) {
    counts[status]++;
    if (next) due.push({ task, next });
  }

  return {
    host: link.status,
    settings: settings.current,
    paused: isPaused(settings.current.pausedUntil, now),
    deviceZone: deviceZone(),
    counts,
    notices: notices.all(),
    proposals: proposals.values(),
    open: openRuns
      .all()
      .map(({ run }) => run)
      .sort((a, b) => URGENCY.indexOf(a.state) - URGENCY.indexOf(b.state))
      .slice(0, OPEN_SHOWN),
    reviews: ledger.runs
      .page({ toReview: true, limit: REVIEWS_SHOWN })
      .items.filter(awaitsReview)
      .map(({ id, taskName, unread }) => ({ id, taskName, unread })),
    upcoming: firstSorted(due, UPCOMING_SHOWN, (a, b) => a.next.startsAt - b.next.startsAt).map(
      ({ task, next }) => ({ taskId: task.id, name: task.name, ...shownStart(next) }),
    ),
    latest: ledger.runs.page({ states: RESULTS, limit: LATEST_SHOWN }).items,
  };
}
