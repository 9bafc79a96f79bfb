import type { Preview } from '../commands/tasks';
import { toIso } from '../time';
import type { CalendarData } from '../calendar/calendar-data';
import { calendarNotes } from '../calendar/messages';
import { nextOccurrence } from '../calendar/occurrences';
import type { Timing } from '../calendar/schedule';
import { skippedBetween, type Skip } from '../calendar/skipped';
import { describeRule } from './describe-rule';
import { isEvent, repeats } from './events';
import { NO_BACKLOG, plannedStarts, type Backlog } from './planned-starts';
import type { Rule } from './rule';
import { ruleWarnings } from './rule-warnings';

export interface PreviewOptions {
  after: number;
  /** How many starts to give. Skipped entries come on top. */
  count: number;
  expectedMs: number;
  deviceZone: string;
  /** For a saved task. */
  backlog?: Backlog;
}

/** The coming starts of a rule, with those that are skipped or put off explained. */
export function previewRule(
  rule: Rule,
  timing: Timing,
  { after, count, expectedMs, deviceZone, backlog = NO_BACKLOG }: PreviewOptions,
  calendar: CalendarData,
): Preview {
  const { zone = deviceZone } = rule;
  const putOff =
    timing.mode === 'finish-by' ? calendarNotes.finishBy(timing.time) : calendarNotes.offPeak;
  const firstDueAt = isEvent(rule) ? null : nextOccurrence(rule, after, calendar);
  const plan = { ...backlog, rule, timing, zone, firstDueAt, expectedMs: () => expectedMs };
  const entries: Preview['entries'] = [];
  let [cursor, starts] = [after, 0];
  for (const entry of plannedStarts(plan, calendar)) {
    const { dueAt } = entry;
    const isOverlap = entry.startsAt === null && entry.why === 'overlap';
    if (starts >= count && !isOverlap) break;
    if (repeats(rule) && dueAt > cursor)
      entries.push(...skippedBetween(rule, cursor, dueAt, calendar).map(entryOf));
    cursor = Math.max(cursor, entry.startsAt ?? dueAt);
    if (entry.startsAt === null) {
      const note = isOverlap ? calendarNotes.stillWaiting : calendarNotes.skippedByYou;
      entries.push(entryOf({ at: dueAt, count: entry.count, note }));
    } else {
      const note = entry.startsAt > dueAt && timing.mode !== 'on-time' ? putOff : null;
      entries.push({ dueAt: toIso(dueAt), startsAt: toIso(entry.startsAt), note });
      starts++;
    }
  }
  const warnings = ruleWarnings(rule, timing, after, calendar, cursor);
  return { sentence: describeRule(rule, null, after), zone, entries, warnings };
}

const entryOf = ({ at, count, note }: Skip): Preview['entries'][number] => ({
  dueAt: toIso(at),
  startsAt: null,
  note: count > 1 ? calendarNotes.andMore(note, count - 1) : note,
});
