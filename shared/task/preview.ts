import type { Preview } from '../commands/tasks';
import { toIso } from '../time';
import type { CalendarData } from '../calendar/calendar-data';
import { calendarNotes } from '../calendar/messages';
import { nextOccurrence, occurrencesBetween } from '../calendar/occurrences';
import type { Timing } from '../calendar/schedule';
import { skippedBetween, type Skip } from '../calendar/skipped';
import { plannedStart } from '../calendar/start-time';
import { describeRule } from './describe-rule';
import { isEvent, repeats } from './events';
import type { Rule } from './rule';
import { ruleWarnings } from './rule-warnings';

export interface PreviewOptions {
  after: number;
  /** How many starts to give. Skipped entries come on top. */
  count: number;
  expectedMs: number;
  deviceZone: string;
}

/** The coming starts of a rule, with those that are skipped or put off explained. */
export function previewRule(
  rule: Rule,
  timing: Timing,
  { after, count, expectedMs, deviceZone }: PreviewOptions,
  calendar: CalendarData,
): Preview {
  const { zone = deviceZone } = rule;
  const putOff =
    timing.mode === 'finish-by' ? calendarNotes.finishBy(timing.time) : calendarNotes.offPeak;
  const entries: Preview['entries'] = [];
  let cursor = after;
  for (let starts = 0; starts < count && !isEvent(rule); starts++) {
    const dueAt = nextOccurrence(rule, cursor, calendar);
    if (dueAt === null) break;
    if (repeats(rule)) entries.push(...skippedBetween(rule, cursor, dueAt, calendar).map(entryOf));
    cursor = plannedStart(timing, { dueAt, now: dueAt, zone, expectedMs }, calendar);
    const note = cursor > dueAt ? putOff : null;
    entries.push({ dueAt: toIso(dueAt), startsAt: toIso(cursor), note });
    const overlaps = occurrencesBetween(rule, dueAt, cursor, calendar);
    if (overlaps) {
      const skip = { at: overlaps.first, count: overlaps.count, note: calendarNotes.stillWaiting };
      entries.push(entryOf(skip));
    }
  }
  const warnings = ruleWarnings(rule, timing, after, calendar, cursor);
  return { sentence: describeRule(rule), zone, entries, warnings };
}

const entryOf = ({ at, count, note }: Skip): Preview['entries'][number] => ({
  dueAt: toIso(at),
  startsAt: null,
  note: count > 1 ? calendarNotes.andMore(note, count - 1) : note,
});
