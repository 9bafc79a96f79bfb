import { parseHolidayFile } from '../../../shared/calendar/holiday-file';
import type { appCommands } from '../../../shared/commands/app';
import { givenFields } from '../../../shared/given-fields';
import type { Settings } from '../../../shared/settings';
import { VERSION } from '../../../shared/version';
import { apiUrl } from '../store/api-address';
import type { Stores } from '../store/stores';
import type { Scheduler } from '../triggers/clock/scheduler';
import type { Handlers } from './handler';
import { overview, type OverviewParts } from '../tasks/overview';
import { checkRevision, pauseEnd } from '../tasks/revisions';
import { timeline } from '../tasks/timeline';
import type { TaskViews } from '../tasks/views';

interface Parts extends OverviewParts, Pick<Stores, 'home'> {
  views: TaskViews;
  scheduler: Pick<Scheduler, 'replan' | 'absences' | 'isBehind'>;
  tick: () => void;
}

export function appHandlers(parts: Parts): Handlers<typeof appCommands> {
  const { home, settings, notices, views, scheduler, tick } = parts;
  const change = async (
    changed: Partial<Settings>,
    expectedRevision?: number,
  ): Promise<Settings> => {
    const movesClock = 'pausedUntil' in changed || changed.calendar !== undefined;
    let now = Date.now();
    // What fell due so far is dealt with under the settings that held then.
    for (tick(); movesClock && scheduler.isBehind; tick()) {
      await new Promise((resolve) => setImmediate(resolve));
      now = Date.now();
    }
    checkRevision(settings.current.revision, expectedRevision);
    const saved = settings.update(givenFields(changed));
    if (changed.calendar) scheduler.replan(now);
    tick();
    return saved;
  };

  return {
    overview: () => views.prepare().then(() => overview(parts, views.standings())),
    async status() {
      await views.prepare();
      const { host, paused, counts, upcoming } = overview(parts, views.standings());
      return {
        version: VERSION,
        pid: process.pid,
        home,
        apiUrl: apiUrl(home) ?? '',
        host,
        paused,
        counts,
        nextDueAt: upcoming[0]?.dueAt ?? null,
        nextStartsAt: upcoming[0]?.startsAt ?? null,
      };
    },
    timeline: () => views.prepare().then(() => timeline(parts, views, scheduler.absences)),
    'settings.get': () => settings.current,
    'settings.update': ({ expectedRevision, requestId, ...changed }) =>
      change(changed, expectedRevision),
    'settings.loadHolidays'({ text, expectedRevision }) {
      const { calendar } = settings.current;
      return change(
        { calendar: { ...calendar, years: { ...calendar.years, ...parseHolidayFile(text) } } },
        expectedRevision,
      );
    },
    'schedule.pause': ({ until, expectedRevision }) =>
      change({ pausedUntil: pauseEnd(until, Date.now()) }, expectedRevision),
    'schedule.resume': ({ expectedRevision }) => change({ pausedUntil: null }, expectedRevision),
    'notices.dismiss'({ id }) {
      notices.dismiss(id);
      return null;
    },
  };
}
