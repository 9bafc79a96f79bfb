import { engineMessages, explain } from '../../../shared/messages/engine';
import { reasonMessages } from '../../../shared/messages/reasons';
import { isPaused, type Task } from '../../../shared/task';
import { repeats } from '../../../shared/task/events';
import { ruleWarnings } from '../../../shared/task/rule-warnings';
import { HOUR } from '../../../shared/time';
import type { HostLink } from '../dsh/link';
import type { Availability } from '../runs/availability';
import type { Stores } from '../store/stores';
import type { Notices } from '../store/notices';
import { isScheduled, type Cursors } from '../store/cursors';

interface Parts extends Pick<Stores, 'tasks' | 'settings' | 'notices'> {
  cursors: Cursors;
  availability: Availability;
  link: Pick<HostLink, 'host'>;
}

/** One cause often blocks many tasks. The list of tasks shows them all. */
const MOST_NOTICES = 3;
const TASKS_CHECKED = 500;
const HOLIDAYS = 'holidays-missing';
const CLOCK = 'clock-behind';

export const blockedNoticeId = (taskId: string): string => `task-blocked:${taskId}`;

/** Looks for what would go wrong at the coming due times, while the user can still mend it. */
export async function lookOut(parts: Parts, now: number): Promise<void> {
  const { tasks, cursors, availability, link, notices } = parts;
  const coming = tasks
    .all()
    .flatMap((task) => {
      const cursor = cursors.of(task, now);
      return isScheduled(task, cursor) && cursor.nextDueAt !== null
        ? [{ task, dueAt: cursor.nextDueAt }]
        : [];
    })
    .sort((a, b) => a.dueAt - b.dueAt)
    .slice(0, TASKS_CHECKED);
  warnOfHolidays(
    parts,
    coming.map(({ task }) => task),
    now,
  );
  warnOfClock(notices, tasks.all(), now);

  // All at once, so that the waits for silent drives do not add up.
  await Promise.all(coming.map(({ task }) => availability.check(null, task)));
  let blockedTasks = 0;
  for (const { task } of coming) {
    if (task.target.kind === 'notification') continue;
    const blocked = await availability.check(link.host, task);
    if (blocked && ++blockedTasks <= MOST_NOTICES) {
      const [title, body] = [
        engineMessages.taskBlocked(task.name),
        explain(reasonMessages[blocked]),
      ];
      notices.raise({
        id: blockedNoticeId(task.id),
        kind: 'task-blocked',
        title,
        body,
        taskId: task.id,
      });
    } else if (!blocked && link.host) {
      notices.clear(blockedNoticeId(task.id));
    }
  }
}

/** Nothing fires from before a task was set up, and only the user knows which clock was wrong. */
function warnOfClock(notices: Notices, tasks: readonly Task[], now: number): void {
  const early = tasks.find(
    ({ rule, activeSince, pausedUntil }) =>
      repeats(rule) && Date.parse(activeSince) > now + HOUR && !isPaused(pausedUntil, now),
  );
  if (!early) return notices.clear(CLOCK);
  notices.raise({
    id: CLOCK,
    kind: 'system',
    title: engineMessages.clockBehindTitle,
    body: engineMessages.clockBehind(early.name, early.activeSince.slice(0, 10)),
  });
}

function warnOfHolidays({ settings, notices }: Parts, tasks: Task[], now: number): void {
  for (const { rule, timing } of tasks) {
    const [body] = ruleWarnings(rule, timing, now, settings.current.calendar);
    if (body)
      return notices.raise({
        id: HOLIDAYS,
        kind: 'calendar',
        title: engineMessages.holidaysMissing,
        body,
      });
  }
  notices.clear(HOLIDAYS);
}
