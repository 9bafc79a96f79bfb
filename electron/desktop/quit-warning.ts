import type { Overview } from '../../shared/overview';
import type { Language } from '../../shared/text';
import { dueTime } from './due-time';
import { dialogMessages } from './messages';
import { oneLine } from './one-line';

const MOST_LISTED = 5;

/** What quitting now would leave undone, or null if nothing. */
export function quitWarning(
  { counts, upcoming, deviceZone }: Overview,
  unsavedDraft: boolean,
  language: Language,
  now: number,
): string | null {
  const soonest = upcoming
    .slice(0, MOST_LISTED)
    .map(
      ({ name, startsAt }) =>
        `${dueTime(startsAt, now, deviceZone, language)}  ${oneLine(name, 60)}`,
    );
  const paragraphs = [
    counts.active > 0 &&
      [dialogMessages.willNotRun(counts.active)[language], ...soonest].join('\n'),
    counts.open > 0 && dialogMessages.leftOpen(counts.open)[language],
    unsavedDraft && dialogMessages.draftIsLost[language],
  ];
  return paragraphs.filter(Boolean).join('\n\n') || null;
}
