import type { CalendarData } from '../../../../shared/calendar/calendar-data';
import { END_OF_TIME } from '../../../../shared/calendar/civil';
import { nextOccurrence } from '../../../../shared/calendar/occurrences';
import { isPaused, type PausedUntil, type Task } from '../../../../shared/task';
import { isEvent } from '../../../../shared/task/events';
import type { Rule } from '../../../../shared/task/rule';
import { toIso } from '../../../../shared/time';
import { isDone, isScheduled, type Cursors } from '../../store/cursors';
import type { Stores } from '../../store/stores';
import type { TaskChanges } from '../changes';

/** What keeps a task from running at its times. It must travel with the task. */
export interface Holds {
  pausedUntil: PausedUntil;
  /** Occurrences ahead that were skipped, in order. */
  skipped: string[];
}

export const NO_HOLDS: Holds = { pausedUntil: null, skipped: [] };

export interface HoldParts extends Pick<Stores, 'tasks' | 'ledger' | 'settings'> {
  cursors: Cursors;
}

/** A task that Belfry itself has stopped counts as paused, so that no copy of it starts. */
export function holdsOf({ cursors, ledger, settings }: HoldParts, task: Task): Holds {
  const now = Date.now();
  const timed = isPaused(task.pausedUntil, now) ? task.pausedUntil : null;
  const ahead = ledger.runs.occurrences(task.id, now + 1, END_OF_TIME).map(toIso);
  return {
    pausedUntil: isScheduled(task, cursors.of(task, now)) ? timed : 'resumed-by-hand',
    skipped: dueAmong(ahead, task.rule, now, settings.current.calendar),
  };
}

/** Those of the instants at which the rule has yet to fall due. */
export function dueAmong(
  instants: string[],
  rule: Rule,
  now: number,
  calendar: CalendarData,
): string[] {
  if (isEvent(rule)) return [];
  return [...new Set(instants.map(Date.parse))]
    .filter((at) => at > now && nextOccurrence(rule, at - 1, calendar) === at)
    .sort((a, b) => a - b)
    .map(toIso);
}

/** Gives tasks the holds that they lack, with one write for each kind of pause. */
export async function impose(
  { changes, cursors }: { changes: TaskChanges; cursors: Cursors },
  wanted: { id: string; had: Holds; holds: Holds }[],
): Promise<void> {
  for (const { id, had, holds } of wanted) {
    const lacking = holds.skipped.filter((at) => !had.skipped.includes(at));
    changes.skip(changes.require(id), lacking.map(Date.parse));
  }
  const changing = wanted.filter(
    ({ id, had, holds }) =>
      had.pausedUntil !== holds.pausedUntil && !isDone(cursors, changes.require(id)),
  );
  const byPause = Map.groupBy(changing, ({ holds }) => holds.pausedUntil);
  const tasksFor = (pause: PausedUntil): Task[] =>
    (byPause.get(pause) ?? []).map(({ id }) => changes.require(id));
  for (const pause of byPause.keys()) {
    if (isPaused(pause, Date.now()))
      changes.pause(
        tasksFor(pause),
        pause === 'resumed-by-hand' ? undefined : (pause ?? undefined),
      );
  }
  if (byPause.has(null)) await changes.resume(tasksFor(null));
}
