import { proposalActions } from '../../../shared/messages/proposals';
import { flagOf, headlineOf, reasonMessages } from '../../../shared/messages/runs';
import type { Overview } from '../../../shared/overview';
import type { Proposal } from '../../../shared/proposal';
import type { RunSummary } from '../../../shared/run';
import type { Language, Text } from '../../../shared/text';
import type { Route } from '../../../shared/window';
import { dueTime } from '../due-time';
import { alertMessages, trayMessages as words } from '../messages';
import { inLines, oneLine } from '../one-line';

export type TrayAction =
  | { do: 'show'; route: Route | null }
  | { do: 'open-result' | 'cancel'; runId: string }
  | { do: 'run'; taskId: string }
  | { do: 'skip'; taskId: string; dueAt: string }
  | { do: 'accept' | 'reject'; proposalId: string }
  | { do: 'remind'; minutes: number }
  | { do: 'pause'; minutes: number | null }
  | { do: 'resume' | 'open-host' | 'quit' };

/** Plain data, so that two menus can be compared. With no action and no submenu it is a heading. */
export type TrayItem = 'separator' | { label: string; action?: TrayAction; submenu?: TrayItem[] };

const MOST_PER_SECTION = 5;
const MENU_COLUMNS = 60;
const REMINDER_MINUTES = [5, 15, 30, 60, 180];
const PAUSE_MINUTES = [60, 4 * 60, 24 * 60];

const show = (route: Route | null): TrayAction => ({ do: 'show', route });
const INBOX = show({ view: 'inbox' });

export function trayMenu(overview: Overview, language: Language, now: number): TrayItem[] {
  const { open, upcoming, latest, notices, proposals, counts, settings } = overview;
  const item = (label: Text, action: TrayAction): TrayItem => ({ label: label[language], action });
  const time = (instant: string): string => dueTime(instant, now, overview.deviceZone, language);
  const runLabel = (run: RunSummary): string => `${short(run.taskName)} · ${status(run)[language]}`;
  const openResult = (run: RunSummary): TrayAction => ({ do: 'open-result', runId: run.id });

  function section(heading: Text, items: TrayItem[], total = items.length): TrayItem[] {
    if (items.length === 0) return [];
    const more =
      total > MOST_PER_SECTION ? [item(words.more(total - MOST_PER_SECTION), INBOX)] : [];
    return [
      { label: heading[language] },
      ...items.slice(0, MOST_PER_SECTION),
      ...more,
      'separator',
    ];
  }

  /** Accept stands under all that it would grant, and is left out where that is too much to show. */
  function proposalItem({ id: proposalId, action, taskName, gist }: Proposal): TrayItem {
    const label = words.proposal(short(taskName));
    if (!gist) return item(label, INBOX);
    const said = (part: string): TrayItem[] =>
      inLines(part, MENU_COLUMNS).map((line) => ({ label: line }));
    return {
      label: label[language],
      submenu: [
        ...said(proposalActions[action](gist.name)[language]),
        ...said(gist.terms[language]),
        'separator',
        ...said(gist.prompt),
        'separator',
        item(alertMessages.accept, { do: 'accept', proposalId }),
        item(words.reject, { do: 'reject', proposalId }),
        item(words.review, INBOX),
      ],
    };
  }

  const asking = open.filter(({ state }) => state === 'needs-you');
  const needsYou: TrayItem[] = [
    ...asking.map(({ id, taskName }) => ({
      label: short(taskName),
      action: show({ view: 'inbox', runId: id }),
    })),
    ...proposals.toSorted((a, b) => b.proposedAt.localeCompare(a.proposedAt)).map(proposalItem),
    ...(counts.unreadProblems ? [item(words.unreadProblems(counts.unreadProblems), INBOX)] : []),
    ...notices
      .filter(({ kind }) => kind !== 'proposal')
      .map(({ title }) => ({ label: oneLine(title[language], 60), action: INBOX })),
  ];
  const toReview = overview.reviews.map(({ id, taskName }) => ({
    label: short(taskName),
    action: show({ view: 'reviews', runId: id }),
  }));
  const running = open
    .filter(({ state }) => state !== 'needs-you')
    .map((run) => ({
      label: runLabel(run),
      submenu: [
        item(words.openRun, openResult(run)),
        item(words.cancelRun, { do: 'cancel', runId: run.id }),
      ],
    }));
  const next = upcoming.slice(0, MOST_PER_SECTION).map(({ taskId, name, dueAt, startsAt }) => ({
    label: `${short(name)} · ${time(startsAt)}`,
    submenu: [
      item(words.runNow, { do: 'run', taskId }),
      item(words.skip, { do: 'skip', taskId, dueAt }),
      item(words.edit, show({ view: 'editor', taskId })),
    ],
  }));
  const results = latest.map((run) => ({ label: runLabel(run), action: openResult(run) }));

  const remind: TrayItem[] = [
    ...REMINDER_MINUTES.map((minutes) => item(words.span(minutes), { do: 'remind', minutes })),
    item(words.customReminder, show({ view: 'editor', reminder: true })),
  ];
  const pause: TrayItem[] = [
    ...PAUSE_MINUTES.map((minutes) =>
      item(words.pauseFor(words.span(minutes)), { do: 'pause', minutes }),
    ),
    item(words.pauseUntilResumed, { do: 'pause', minutes: null }),
  ];
  const { pausedUntil } = settings;
  const timed = pausedUntil !== null && pausedUntil !== 'resumed-by-hand';

  return [
    item(words.open, show(null)),
    'separator',
    ...section(words.needsYou, needsYou),
    ...section(words.toReview, toReview),
    ...section(words.running, running, counts.open - asking.length),
    ...(next.length > 0
      ? section(words.next, next)
      : [{ label: words.nothingDue[language] }, 'separator' as const]),
    ...section(words.latest, results),
    item(words.newTask, show({ view: 'editor' })),
    { label: words.remindMe[language], submenu: remind },
    overview.paused
      ? item(timed ? words.resumeBefore(time(pausedUntil)) : words.resume, { do: 'resume' })
      : { label: words.pause[language], submenu: pause },
    overview.host.state === 'connected'
      ? item(words.openHost, { do: 'open-host' })
      : item(words.connectHost, show({ view: 'settings', section: 'dsh' })),
    'separator',
    item(words.quit, { do: 'quit' }),
  ];
}

const short = (name: string): string => oneLine(name, 40);

function status(run: RunSummary): Text {
  const { state, reason } = run;
  if (state === 'waiting' && reason) return reasonMessages[reason].label;
  return (state === 'done' && flagOf(run)?.label) || headlineOf(run);
}
