import { attentionMessages, reasonMessages, stateLabels } from '../../../../shared/messages/runs';
import type { Reason, Run, RunSummary } from '../../../../shared/run';
import type { Language } from '../../../../shared/text';
import { resultOf } from '../result';
import type { Message } from './format';
import { channelMessages } from './messages';

/** Ends that the user brought about, or that only say that all is as it was. */
const UNEVENTFUL: readonly (Reason | null)[] = [
  'nothing-to-do',
  'overlap',
  'paused',
  'skipped-by-user',
  'cancelled-by-user',
];

export const isWorthSending = (run: RunSummary): boolean =>
  !run.silent && !UNEVENTFUL.includes(run.reason);

/** What must be known comes first, because a long answer is cut at its end. */
export function outcomeMessage(run: Run, language: Language): Message {
  const warnings = [
    run.reason && reasonMessages[run.reason],
    run.attention && attentionMessages[run.attention],
  ].map((words) => words && `${words.label[language]}\n${words.advice[language]}`);
  const files = run.review?.state === 'pending' ? run.review.files : 0;
  const answer = resultOf(run, run.answer ?? run.excerpt);
  const paragraphs = [
    ...warnings,
    run.detail,
    files > 0 && channelMessages.reviewWaiting(files)[language],
    answer,
  ];
  return {
    id: run.id,
    title: `${run.taskName.replace(/\s+/g, ' ')} · ${stateLabels[run.state][language]}`,
    body: paragraphs.filter(Boolean).join('\n\n') || channelMessages.nothingToReport[language],
    run: { ...run, answer },
  };
}
