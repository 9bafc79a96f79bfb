import type { CalendarData } from '../../../../shared/calendar/calendar-data';
import { nextOccurrences } from '../../../../shared/calendar/occurrences';
import { readingAt } from '../../../../shared/calendar/zone';
import type { Channel } from '../../../../shared/channel';
import type { ImportResult } from '../../../../shared/commands/transfer';
import { same } from '../../../../shared/same';
import {
  checkOptionsFit,
  contentOf,
  isPaused,
  workspaceOf,
  type Task,
  type TaskContent,
} from '../../../../shared/task';
import { isEvent } from '../../../../shared/task/events';
import { commandsIn } from '../../../../shared/task/fields';
import type { Text } from '../../../../shared/text';
import { toIso } from '../../../../shared/time';
import { isOverdue } from '../../store/cursors';
import { defaultWorkspace } from '../fallback-workspace';
import { contentOfEntry } from './content';
import type { Store } from './detect';
import { differences } from './differences';
import { digestsOf, editedFields, type Seen } from './edits';
import { dueAmong, NO_HOLDS, type Holds } from './holds';
import { importNotes } from './messages';
import type { Entry } from './sources/source';

export interface ImportOptions {
  /** The instant after which `next` is given. Default: now. */
  after?: number;
  /** For tasks whose scheduler stored none. Default: `defaultWorkspace()`. */
  workspace?: string;
  deviceZone: string;
  calendar: CalendarData;
  /** What Belfry already has, where an engine is there to say. */
  present?: {
    task(id: string): Task | undefined;
    holds(task: Task): Holds;
    seen(id: string): Seen | undefined;
    channels: Channel[];
  };
}

export type ImportedTask = ImportResult['tasks'][number];

/** One entry as it is shown, with what storing it takes. */
export interface Arrival {
  shown: ImportedTask;
  /** The task as it stood when the entry was compared with it. */
  here: Task | undefined;
  had: Holds;
  holds: Holds;
  /** Its only time has passed, and it has yet to be delivered. */
  isOwed: boolean;
  seen: Seen;
}

const NEXT_SHOWN = 3;

const toMinute = (instant: string, zone: string): string =>
  toIso(readingAt(zone, Date.parse(instant)))
    .slice(0, 16)
    .replace('T', ' ');

export function arrivalOf(
  id: string,
  entry: Entry,
  { source, folder }: Store,
  now: number,
  options: ImportOptions,
): Arrival {
  const { after = now, workspace = defaultWorkspace(), deviceZone, calendar, present } = options;
  const read = contentOfEntry(entry, {
    now,
    deviceZone,
    workspace,
    folder,
    channels: present?.channels,
  });
  const [here, seen] = [present?.task(id), present?.seen(id)];
  const isTaken = here ? editedFields(entry, source, here, seen) : () => true;
  const content = here ? merged(contentOf(here), read.content, isTaken) : read.content;
  const { rule } = content;

  const had = (here && present?.holds(here)) ?? NO_HOLDS;
  const until = entry.pausedUntil && isPaused(entry.pausedUntil, now) ? entry.pausedUntil : null;
  const isHeld = entry.state === 'paused' && !entry.pausedUntil;
  const commands = commandsIn(content).filter(
    (command) => !here || !commandsIn(here).includes(command),
  );
  // Nothing starts by itself with a command that the user has not had the time to read.
  const stops = commands.length > 0 || ((isHeld || !here) && !until && isTaken('pausedUntil'));
  const holds: Holds = {
    pausedUntil: stops ? 'resumed-by-hand' : (isTaken('pausedUntil') && until) || had.pausedUntil,
    skipped: dueAmong(
      [...had.skipped, ...((isTaken('skipped') && entry.skipped) || [])],
      rule,
      now,
      calendar,
    ),
  };

  const hasPassed = rule.kind === 'once' && Date.parse(rule.at) <= now;
  const isOwed =
    hasPassed && entry.isUndelivered === true && (!here || isOverdue({ ...here, rule }));
  const count = !here && entry.state === 'finished' ? 0 : NEXT_SHOWN + holds.skipped.length;
  const due = isEvent(rule) ? [] : nextOccurrences(rule, after, count, calendar).map(toIso);
  const next = due.filter((at) => !holds.skipped.includes(at)).slice(0, NEXT_SHOWN);
  const hasEnded = next.length === 0 && !isEvent(rule) && !isOwed;
  const wasPaused = seen?.source === source.name && !source.isOwn ? seen.wasPaused : isHeld;

  const names = {
    channels: present?.channels ?? [],
    task: (other: string) => present?.task(other)?.name ?? other,
  };
  const edits = here ? differences({ ...here, ...had }, { ...content, ...holds }, names) : [];
  const notes: (Text | false | null)[] = [
    ...(!here || edits.length > 0 ? read.notes : []),
    ...commands.map(importNotes.check),
    hasEnded && importNotes.ended,
    isOwed && importNotes.overdue,
    !here && !hasEnded && wasPaused && importNotes.wasPaused,
    !here &&
      until !== null &&
      (stops ? importNotes.timedPauseHeld : importNotes.timedPause)(toMinute(until, deviceZone)),
    source.isOwn === true && !same(content, read.content) && importNotes.changedHere,
  ];
  const shown: ImportedTask = {
    id,
    ...content,
    status: hasEnded ? 'ended' : holds.pausedUntil === null ? 'active' : 'paused',
    nextDueAt: next[0] ?? null,
    next,
    alreadyImported: here !== undefined,
    differences: edits,
    wasPaused,
    pausedUntil: until,
    lackedWorkspace: workspaceOf(entry.target)?.trim() === '',
    notes: notes.filter((note) => note !== false && note !== null),
  };
  const noted = {
    source: source.name,
    digests: digestsOf(entry, source),
    stamp: entry.stamp,
    wasPaused,
  };
  return { shown, here, had, holds, isOwed, seen: noted };
}

function merged(
  here: TaskContent,
  read: TaskContent,
  isTaken: (field: string) => boolean,
): TaskContent {
  const content = {
    ...here,
    ...Object.fromEntries(Object.entries(read).filter(([field]) => isTaken(field))),
  };
  checkOptionsFit(content);
  return content;
}
