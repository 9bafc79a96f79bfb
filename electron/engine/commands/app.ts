import { parseHolidayFile } from '../../../shared/calendar/holiday-file';
import type { appCommands } from '../../../shared/commands/app';
import { givenFields } from '../../../shared/given-fields';
import type { Settings } from '../../../shared/settings';
import { VERSION } from '../../../shared/version';
import type { Services } from '../services';
import type { Handlers } from './handler';
import { overview } from './overview';
import { checkRevision, pauseEnd } from '../tasks/changes';
import { timeline } from '../tasks/timeline';

export function appHandlers(services: Services): Handlers<typeof appCommands> {
  const { settings, notices, scheduler } = services;
  const change = (changed: Partial<Settings>, expectedRevision: number | undefined): Settings => {
    checkRevision(settings.current.revision, expectedRevision);
    const now = Date.now();
    // What fell due so far is dealt with under the settings that held then.
    services.tick();
    const saved = settings.update(givenFields(changed));
    if (changed.calendar) scheduler.replan(now);
    services.tick();
    return saved;
  };

  return {
    overview: () => overview(services),
    status() {
      const { host, paused, counts, upcoming } = overview(services);
      const apiUrl = services.gateway?.url ?? '';
      return {
        version: VERSION,
        pid: process.pid,
        home: services.home,
        apiUrl,
        host,
        paused,
        counts,
        nextDueAt: upcoming[0]?.dueAt ?? null,
      };
    },
    timeline: () => timeline(services),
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
