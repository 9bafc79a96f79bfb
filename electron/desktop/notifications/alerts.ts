import { explain } from '../../../shared/messages/engine';
import { proposalActions } from '../../../shared/messages/proposals';
import { flagOf, headlineOf, noteMessages, reasonMessages } from '../../../shared/messages/runs';
import { newsOfChanges } from '../../../shared/messages/review';
import type { Notice } from '../../../shared/notice';
import { plainWords } from '../../../shared/plain-words';
import type { Proposal } from '../../../shared/proposal';
import { noticeIdOf } from '../../../shared/proposal-notice';
import {
  hasEndedTask,
  isOpen,
  isProblem,
  type RunState,
  type RunSummary,
} from '../../../shared/run';
import { tellsOnlyNews, type Task } from '../../../shared/task';
import { text, verbatim, type Text } from '../../../shared/text';
import { alertMessages } from '../messages';

/** From the most pressing to the least. */
const TONES = ['request', 'problem', 'result', 'progress'] as const;
type Tone = (typeof TONES)[number];

/** What to tell the user, before any system's format. A later one with its key replaces it. */
export interface Alert {
  key: string;
  tone: Tone;
  /** What a summary calls it. */
  subject: Text;
  title: Text;
  body: Text;
  button: 'snooze' | 'undo' | 'accept' | null;
  /** Called when nothing more is owed: it has been shown, by itself or in a summary. */
  onDone?: () => void;
}

const TOLD: Record<Task['notify'], readonly Tone[]> = {
  all: TONES,
  outcome: ['request', 'problem', 'result'],
  problems: ['request', 'problem'],
  never: [],
};

/** A key outlives the process in the system's notification centre, so it says where a click leads. */
export const keyOfRun = (runId: string): string => `run:${runId}`;
export const keyOfNotice = (noticeId: string): string => `notice:${noticeId}`;
export const proposalOfKey = (key: string): string | null =>
  /^notice:proposal:(.+)/.exec(key)?.[1] ?? null;
export const runOfKey = (key: string): string | null => /^run:(.+)/.exec(key)?.[1] ?? null;

/** Null: there is nothing to say now, and whatever was said of this run is out of date. */
export function alertForRun(
  run: RunSummary,
  task: Pick<Task, 'notify' | 'target' | 'onlyIfNews' | 'untilDone'>,
  before: RunState | null,
  withAnswers: boolean,
): Alert | null {
  const tone = toneOf(run, before);
  // A task's end is the one thing that it was made to tell, so only `never` keeps that back.
  const told = hasEndedTask(run) && task.notify !== 'never' ? TONES : TOLD[task.notify];
  if (!tone || run.silent || !told.includes(tone)) return null;
  if (tone === 'progress' && tellsOnlyNews(task)) return null;
  const subject = verbatim(run.taskName);
  const changes = isOpen(run) ? null : newsOfChanges(run);
  const reminder = tone === 'result' && task.target.kind === 'notification';
  const excerpt = withAnswers
    ? run.reason === 'check-says-done'
      ? run.detail
      : run.excerpt
    : null;
  const body = bodyOf(run, tone, excerpt && !reminder ? plainWords(excerpt) : excerpt);
  return {
    key: keyOfRun(run.id),
    tone,
    subject,
    title: reminder ? subject : joined([subject, headlineOf(run)], ' · '),
    body: changes ? joined([changes, body], ' — ') : body,
    button: reminder ? 'snooze' : null,
  };
}

export function alertForNotice({ id, kind, title, body }: Notice): Alert {
  const tone =
    kind === 'proposal'
      ? 'request'
      : kind === 'agent-task' || kind === 'landed'
        ? 'result'
        : 'problem';
  const button = kind === 'agent-task' ? 'undo' : null;
  return { key: keyOfNotice(id), tone, subject: title, title, body, button };
}

/** Null unless all that it would grant can be said here. */
export function alertForProposal(proposal: Proposal): Alert | null {
  if (!proposal.gist) return null;
  const { name, terms, prompt } = proposal.gist;
  const title = proposalActions[proposal.action](name);
  const body = joined([terms, verbatim(prompt)], ' — ');
  const key = keyOfNotice(noticeIdOf(proposal));
  return { key, tone: 'request', subject: title, title, body, button: 'accept' };
}

/** One alert that stands for many, and names the most pressing first. */
export function summaryOf(key: string, alerts: Alert[]): Alert {
  const byTone = TONES.map((tone) => ({
    tone,
    group: alerts.filter((alert) => alert.tone === tone),
  })).filter(({ group }) => group.length > 0);
  const counts = byTone.map(({ tone, group }) => alertMessages.tones[tone](group.length));
  const subjects = byTone.flatMap(({ group }) => group.slice(0, 20).map(({ subject }) => subject));
  const title = alertMessages.summary(alerts.length);
  return {
    key,
    tone: byTone[0]?.tone ?? 'result',
    subject: title,
    title,
    body: joined([joined(counts, ' · '), joined(subjects, ', ')], ' — '),
    button: null,
    onDone: () => alerts.forEach((alert) => alert.onDone?.()),
  };
}

function toneOf(run: RunSummary, before: RunState | null): Tone | null {
  if (run.state === 'needs-you') return 'request';
  if (run.state === 'running') return before === 'needs-you' ? null : 'progress';
  if (run.state === 'cancelled') {
    const byTheUser = run.reason === 'cancelled-by-user' || run.reason === 'stopped-in-dsh';
    return byTheUser ? null : 'problem';
  }
  if (run.state === 'waiting' || run.state === 'delivering') return null;
  if (isProblem(run)) return 'problem';
  return run.state === 'done' ? 'result' : null;
}

function bodyOf(run: RunSummary, tone: Tone, excerpt: string | null): Text {
  if (tone === 'progress') return alertMessages.delivered;
  if (tone === 'request') {
    const [request] = run.requests;
    return request?.kind === 'approval'
      ? alertMessages.approval(request.tool)
      : alertMessages.question;
  }
  if (hasEndedTask(run) && !run.attention)
    return excerpt ? verbatim(excerpt) : noteMessages['ended-task'];
  const trouble = run.reason ? reasonMessages[run.reason] : flagOf(run);
  if (trouble) return explain(trouble);
  return excerpt ? verbatim(excerpt) : alertMessages.openToRead;
}

const joined = (parts: Text[], separator: string): Text =>
  text(parts.map(({ en }) => en).join(separator), parts.map(({ zh }) => zh).join(separator));
