import { DEFAULT_CALENDAR } from '../../shared/calendar/default-calendar';
import { needsHolidays } from '../../shared/calendar/holidays';
import type { Bounds } from '../../shared/calendar/parse-schedule';
import { previewRule } from '../../shared/task/preview';
import { readingAt } from '../../shared/calendar/zone';
import type { Preview } from '../../shared/commands/tasks';
import { repeats } from '../../shared/task/events';
import { parseRule } from '../../shared/task/read-rule';
import { deviceZone } from '../engine/store/device-zone';
import { say, words } from './language';
import { readMoment } from './moments';
import { show } from './program';
import { table } from './table';
import { remark } from './terminal';
import { localTime, readingWords } from './views/time';

export interface NextFlags extends Pick<Bounds, 'days' | 'activeHours'> {
  zone?: string;
  after?: string;
  count: number;
  offPeak?: true;
}

/** A preview as if the task were saved at `--after`. */
export async function showNext(text: string, flags: NextFlags): Promise<void> {
  const { zone, days, activeHours, count } = flags;
  const after =
    flags.after === undefined ? Date.now() : readMoment(flags.after, '--after', 'start', zone);
  const input = { kind: 'text', text, zone, days, activeHours } as const;
  const rule = parseRule(input, { now: after, deviceZone: deviceZone() });
  const timing = { mode: flags.offPeak ? 'off-peak' : 'on-time' } as const;
  // Checking the settings takes longer than all the rest.
  const calendar =
    flags.offPeak || (repeats(rule) && needsHolidays(rule.days))
      ? (await import('./saved-calendar')).savedCalendar()
      : DEFAULT_CALENDAR;
  const options = { after, count, expectedMs: 0, deviceZone: deviceZone() };
  const preview = previewRule(rule, timing, options, calendar);

  const starts = preview.entries.flatMap(({ startsAt }) => startsAt ?? []);
  await show(starts, () => previewWords(preview));
  for (const warning of preview.warnings) remark(say(warning));
}

async function previewWords({ sentence, zone, entries }: Preview): Promise<string> {
  if (entries.length === 0) {
    return `${say(sentence)}\n${words('No start is ahead.', '之后没有可预览的开始时间。')}`;
  }
  const zones = [...new Set([deviceZone(), zone])];
  const rows = entries.map(({ dueAt, startsAt, note }) => {
    const at = startsAt ?? dueAt;
    const times = [localTime(at), readingWords(readingAt(zone, Date.parse(at)))];
    return [...times.slice(0, zones.length), note ? say(note) : ''];
  });
  return `${say(sentence)}\n\n${await table(`${zones.join()},`, rows)}`;
}
