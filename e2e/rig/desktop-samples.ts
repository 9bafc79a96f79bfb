/** As much of a run and an overview as the desktop's pure decisions read. */
import type { Overview } from '../../shared/overview';
import type { RunSummary } from '../../shared/run';
import { DEFAULT_SETTINGS } from '../../shared/settings';

export const sampleRun = (given: Partial<RunSummary> = {}) =>
  ({
    id: 'r1',
    taskName: 'Report',
    state: 'done',
    reason: null,
    attention: null,
    requests: [],
    notes: [],
    excerpt: 'All is well.',
    silent: false,
    review: null,
    landing: null,
    ...given,
  }) as RunSummary;

export const NO_COUNTS = {
  active: 0,
  paused: 0,
  ended: 0,
  proposed: 0,
  open: 0,
  unread: 0,
  unreadProblems: 0,
};

export const sampleOverview = (given: Partial<Overview> = {}) =>
  ({
    host: { state: 'connected' },
    settings: DEFAULT_SETTINGS,
    paused: false,
    deviceZone: 'Asia/Shanghai',
    counts: NO_COUNTS,
    notices: [],
    proposals: [],
    open: [],
    reviews: [],
    upcoming: [],
    latest: [],
    ...given,
  }) as Overview;
