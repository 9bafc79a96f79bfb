// The words of each kind of letter.
import { approvalText, questionText } from '../../../../shared/messages/requests';
import { headlineOf, reasonMessages } from '../../../../shared/messages/runs';
import type { Notice } from '../../../../shared/notice';
import type { PendingRequest, Run, RunSummary } from '../../../../shared/run';
import type { Language } from '../../../../shared/text';
import { MINUTE } from '../../../../shared/time';
import type { Route } from '../../../../shared/window';
import { idFrom } from '../../runs/ids';
import type { OpenRuns } from '../../runs/open-runs';
import { currentLanguage } from '../../store/language';
import type { Stores } from '../../store/stores';
import { webLink } from '../../store/web-link';
import type { Letter } from './letter';
import { fit } from './markdown/fit';
import { sectionsOf, type Message, type Section } from './message';
import { channelMessages } from './messages';
import { outcomeSections, waitsForReview } from './outcome';

/** Enough to know what is asked. The whole is read before deciding, in the window. */
const DETAIL_BYTES = 1200;
const TITLE_BYTES = 480;
const NAMES_SHOWN = 10;

export interface ComposeParts extends Pick<Stores, 'home' | 'ledger' | 'settings' | 'notices'> {
  openRuns: Pick<OpenRuns, 'get' | 'all'>;
}

type Draft = Omit<Message, 'language' | 'link'> & { route: Route };

/** Null if there is nothing to say any more: it was answered, mended, dismissed or deleted. */
export function compose(parts: ComposeParts, letter: Letter): Message | null {
  const language = currentLanguage(parts);
  const draft = draftOf(parts, letter, language);
  if (!draft) return null;
  const { route, title, ...rest } = draft;
  const oneLine = fit(title.replace(/[\s\p{Cc}]+/gu, ' '), TITLE_BYTES);
  return { ...rest, title: oneLine, language, link: webLink(parts, route) };
}

function draftOf(parts: ComposeParts, letter: Letter, language: Language): Draft | null {
  const { ledger, notices, openRuns } = parts;
  const whole = (run: RunSummary): Run => ({ ...run, ...ledger.runs.text(run.id) });
  const titleOf = (run: RunSummary): string => `${run.taskName} · ${headlineOf(run)[language]}`;
  switch (letter.about) {
    case 'outcome': {
      const run = ledger.runs.get(letter.runId);
      if (!run) return null;
      const route = { view: waitsForReview(run) ? 'reviews' : 'records', runId: run.id } as const;
      const told = outcomeSections(whole(run), language);
      return { id: run.id, event: 'run.ended', title: titleOf(run), ...told, route };
    }
    case 'request': {
      const open = openRuns.get(letter.runId);
      const request = open?.run.requests.find(({ id }) => id === letter.requestId);
      if (!open || !request) return null;
      const { run } = open;
      return {
        id: idFrom(run.id, request.id),
        event: 'run.needs-you',
        title: titleOf(run),
        sections: [...requestSections(request, language), ...deadlineOf(request, language)],
        run: whole(run),
        route: { view: 'inbox', runId: run.id },
      };
    }
    case 'notice': {
      const notice = notices.all().find(({ id }) => id === letter.noticeId);
      return notice ? noticeDraft(notice, language) : null;
    }
    case 'host': {
      const runs = letter.runIds.flatMap((id) => openRuns.get(id)?.run ?? []).filter(waitsForHost);
      const [first] = runs;
      if (!first) return null;
      const names = [...new Set(runs.map(({ taskName }) => taskName))];
      const shown = names.slice(0, NAMES_SHOWN);
      const waiting = channelMessages.waitingForHost(shown, names.length - shown.length);
      const { advice } = reasonMessages['host-unreachable'];
      return {
        id: idFrom('host', letter.since),
        event: 'run.waiting',
        title: channelMessages.hostDown[language],
        sections: sectionsOf('plain', waiting[language], advice[language]),
        run: whole(first),
        route: { view: 'records', runId: first.id },
      };
    }
  }
}

export const waitsForHost = ({ state, reason }: RunSummary): boolean =>
  state === 'waiting' && reason === 'host-unreachable';

function requestSections(request: PendingRequest, language: Language): Section[] {
  if (request.kind === 'approval') {
    return [
      ...sectionsOf('plain', channelMessages.asksApproval(request.tool)[language]),
      ...sectionsOf('code', fit(approvalText(request), DETAIL_BYTES)),
    ];
  }
  const questions = request.questions.map((question) => fit(questionText(question), DETAIL_BYTES));
  return sectionsOf('plain', ...questions);
}

function deadlineOf({ deniedAt }: PendingRequest, language: Language): Section[] {
  if (!deniedAt) return [];
  const minutes = Math.round((Date.parse(deniedAt) - Date.now()) / MINUTE);
  return sectionsOf('plain', channelMessages.deniedIn(Math.max(minutes, 1))[language]);
}

const noticeDraft = ({ id, raisedAt, title, body, runId }: Notice, language: Language): Draft => ({
  id: idFrom(id, raisedAt),
  event: 'notice',
  title: title[language],
  sections: sectionsOf('plain', body[language]),
  run: null,
  route: runId ? { view: 'reviews', runId } : { view: 'inbox', noticeId: id },
});
