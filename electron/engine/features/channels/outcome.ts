import { landingDetail, landingLabel } from '../../../../shared/messages/landing';
import { flagOf, headlineOf, noteMessages, reasonMessages } from '../../../../shared/messages/runs';
import { hasEndedTask, type Reason, type Run, type RunSummary } from '../../../../shared/run';
import type { Language } from '../../../../shared/text';
import { resultOf } from '../result';
import type { Message } from './format';
import { channelMessages } from './messages';

/** Ends that the user brought about, or that only say that all is as it was. */
const UNEVENTFUL: readonly (Reason | null)[] = [
  'nothing-to-do',
  'overlap',
  'paused',
  'task-ended',
  'skipped-by-user',
  'cancelled-by-user',
];

export const isWorthSending = (run: RunSummary): boolean =>
  !run.silent && !UNEVENTFUL.includes(run.reason);

/** What must be known comes first, because a long answer is cut at its end. */
export function outcomeMessage(run: Run, language: Language): Message {
  const warnings = [run.reason && reasonMessages[run.reason], flagOf(run)].map(
    (words) => words && `${words.label[language]}\n${words.advice[language]}`,
  );
  const files = run.review?.state === 'pending' ? run.review.files : 0;
  const { landing } = run;
  const answer = resultOf(run, run.answer ?? run.excerpt);
  const paragraphs = [
    ...warnings,
    run.detail,
    files > 0 && channelMessages.reviewWaiting(files)[language],
    landing && `${landingLabel(landing)[language]}\n${landingDetail(landing)[language]}`.trim(),
    answer,
  ];
  const withoutWords = hasEndedTask(run)
    ? noteMessages['ended-task']
    : channelMessages.nothingToReport;
  return {
    id: run.id,
    title: `${run.taskName.replace(/\s+/g, ' ')} · ${headlineOf(run)[language]}`,
    body: paragraphs.filter(Boolean).join('\n\n') || withoutWords[language],
    run: { ...run, answer },
  };
}
