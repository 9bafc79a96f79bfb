import { engineMessages } from '../../../shared/messages/engine';
import { isPaused, type Task } from '../../../shared/task';
import { isEvent, leaderOf } from '../../../shared/task/events';
import { followersOf } from '../../../shared/task/followers';
import { ruleWarnings } from '../../../shared/task/rule-warnings';
import type { Health, TaskStatus, TaskView } from '../../../shared/task/view';
import type { Text } from '../../../shared/text';
import { MINUTE, SECOND, toIso } from '../../../shared/time';
import type { HostLink } from '../dsh/link';
import type { OpenRuns } from '../runs/open-runs';
import type { Availability } from '../runs/availability';
import { isOnHold, isScheduled, type Cursors } from '../store/cursors';
import type { Stores } from '../store/stores';
import type { Watches } from '../triggers/watch/watches';
import { NextRuns, shownStart, type Coming } from './next-runs';
import { matcherOf } from './search';

export interface ViewParts extends Pick<Stores, 'tasks' | 'ledger' | 'settings'> {
  cursors: Cursors;
  openRuns: Pick<OpenRuns, 'ofTask' | 'all' | 'size'>;
  availability: Availability;
  link: Pick<HostLink, 'host' | 'status'>;
  watches: Pick<Watches, 'troubleOf'>;
}

const RECENT_RUNS = 10;
const STALLED_AFTER_MS = 5 * MINUTE;
const HEALTH_FRESH_MS = 2 * SECOND;
/** A list does not wait longer than this for a slow host or disk. */
const HEALTH_PATIENCE_MS = 250;

/** What sorting, filtering and counting need to know of a task. */
export interface Standing {
  task: Task;
  status: TaskStatus;
  nextDueAt: number | null;
  next: Coming | null;
}

const STATUS_ORDER: TaskStatus[] = ['proposed', 'active', 'paused', 'ended'];

export const soonestFirst = (a: Standing, b: Standing): number =>
  STATUS_ORDER.indexOf(a.status) - STATUS_ORDER.indexOf(b.status) ||
  (a.next?.startsAt ?? Number.MAX_VALUE) - (b.next?.startsAt ?? Number.MAX_VALUE);

/** Says how tasks stand. It changes nothing. */
export class TaskViews {
  readonly nextRuns: NextRuns;

  constructor(private readonly parts: ViewParts) {
    this.nextRuns = new NextRuns(parts);
  }

  standing(task: Task, now = Date.now()): Standing {
    const { cursors, openRuns } = this.parts;
    const cursor = cursors.of(task, now);
    const nextDueAt = isScheduled(task, cursor) ? cursor.nextDueAt : null;
    // Resuming early would bring back what a timed pause passes over.
    const mayResumeEarly =
      task.pausedUntil !== 'resumed-by-hand' && isPaused(task.pausedUntil, now);
    const over = cursor.nextDueAt === null && !isEvent(task.rule) && !mayResumeEarly;

    const hasEnded = cursor.doneAt !== null || (over && openRuns.ofTask(task.id).length === 0);
    const live = isOnHold(task, cursor, now) ? 'paused' : 'active';
    const status = task.proposed ? 'proposed' : hasEnded ? 'ended' : live;
    return { task, status, nextDueAt, next: this.nextRuns.first(task, now) };
  }

  /** To await before `standings`, which is then quick however many tasks are put off. */
  prepare(): Promise<void> {
    return this.nextRuns.prepare(this.parts.tasks.all());
  }

  /** Of every task that has this status and these words. */
  standings({ status, search = '' }: { status?: TaskStatus; search?: string } = {}): Standing[] {
    const now = Date.now();
    return this.parts.tasks
      .all()
      .filter(matcherOf(search, this.parts.tasks))
      .map((task) => this.standing(task, now))
      .filter((standing) => status === undefined || standing.status === status);
  }

  /** Asks DSH and the disk for what these tasks name, since a view goes by their last answers. */
  async refreshHealth(tasks: readonly Task[], patienceMs = HEALTH_PATIENCE_MS): Promise<void> {
    const { link, availability } = this.parts;
    await Promise.race([
      Promise.allSettled([
        link.host && availability.catalog(link.host, HEALTH_FRESH_MS),
        ...tasks.map((task) => availability.check(null, task)),
      ]),
      new Promise((resolve) => setTimeout(resolve, patienceMs).unref()),
    ]);
  }

  of(task: Task): TaskView {
    const now = Date.now();
    const { cursors, ledger, settings, tasks } = this.parts;
    const { status, nextDueAt, next } = this.standing(task, now);
    const { pausedByFailures, doneAt, lastDeliveredAt, failures } = cursors.of(task, now);
    const recent = ledger.runs.recent(task.id, RECENT_RUNS);
    const leader = leaderOf(task.rule);
    const settled: Health =
      failures > 0
        ? { state: 'failing', reason: recent[0]?.reason ?? null }
        : { state: 'on-time', reason: null };

    return {
      ...task,
      status,
      pausedByFailures,
      doneAt,
      leaderName: leader && (tasks.get(leader)?.name ?? null),
      nextDueAt: nextDueAt === null ? null : toIso(nextDueAt),
      next: next && shownStart(next),
      skippedDueAt:
        recent.find((run) => this.nextRuns.isSkippedAhead(task, run, now))?.dueAt ?? null,
      lastDeliveredAt,
      health: (status === 'ended' ? null : this.#liveHealth(task, now)) ?? settled,
      warnings: [
        ...(status === 'ended'
          ? []
          : ruleWarnings(task.rule, task.timing, now, settings.current.calendar)),
        ...(leader && !tasks.has(leader) ? [engineMessages.leaderDeleted] : []),
        ...[this.parts.watches.troubleOf(task.id) ?? []].flat(),
      ],
      recent: recent.map(({ id, state, attention, dueAt }) => ({ id, state, attention, dueAt })),
    };
  }

  removalWarnings(ids: string[]): Text[] {
    const doomed = new Set(ids);
    const stranded = [...doomed]
      .flatMap((id) => followersOf(this.parts.tasks.all(), id))
      .flatMap(({ id, name }) => (doomed.has(id) ? [] : name));
    return stranded.length > 0 ? [engineMessages.followersStranded(stranded)] : [];
  }

  #liveHealth(task: Task, now: number): Health | null {
    const { openRuns, availability } = this.parts;
    const open = openRuns.ofTask(task.id);
    const working = open.find(({ run }) => run.state !== 'waiting');
    if (working?.run.state === 'needs-you') return { state: 'needs-you', reason: null };
    if (working) {
      const silentMs = now - (working.watch?.follower.trace.lastEventAt ?? now);
      return { state: silentMs > STALLED_AFTER_MS ? 'stalled' : 'progressing', reason: null };
    }
    const blocked = availability.known(task);
    if (blocked) return { state: 'blocked', reason: blocked };
    return open[0] ? { state: 'queued', reason: open[0].run.reason } : null;
  }
}
