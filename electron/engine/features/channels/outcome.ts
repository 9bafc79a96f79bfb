import { landingDetail, landingLabel } from '../../../../shared/messages/landing';
import { flagOf, noteMessages, reasonMessages } from '../../../../shared/messages/runs';
import {
  detailOf,
  hasEndedTask,
  type Reason,
  type Run,
  type RunSummary,
} from '../../../../shared/run';
import type { Language } from '../../../../shared/text';
import { resultOf } from '../result';
import { sectionsOf, type Message } from './message';
import { channelMessages } from './messages';

/** Ends that the user brought about, or that only say that all is as it was. */
const UNEVENTFUL: readonly (Reason | null)[] = [
  'nothing-to-do',
  'overlap',
  'paused',
  'task-ended',
  'skipped-by-user',
  'rescheduled',
  'cancelled-by-user',
];

export const isWorthSending = (run: RunSummary): boolean =>
  !run.silent && !UNEVENTFUL.includes(run.reason);

export const waitsForReview = ({ review }: RunSummary): boolean =>
  review?.state === 'pending' && review.files > 0;

/** What must be known comes first, since a notification shows only the start. */
export function outcomeSections(run: Run, language: Language): Pick<Message, 'sections' | 'run'> {
  const warnings = [run.reason && reasonMessages[run.reason], flagOf(run)].map(
    (words) => words && `${words.label[language]}\n${words.advice[language]}`,
  );
  const files = run.review?.state === 'pending' ? run.review.files : 0;
  const { landing } = run;
  const answer = resultOf(run, run.answer ?? run.excerpt);
  const sections = [
    ...sectionsOf(
      'plain',
      ...warnings,
      detailOf(run)?.[language],
      files > 0 && channelMessages.reviewWaiting(files)[language],
      landing && `${landingLabel(landing)[language]}\n${landingDetail(landing)[language]}`.trim(),
    ),
    ...sectionsOf('markdown', answer),
  ];
  const withoutWords = hasEndedTask(run)
    ? noteMessages['ended-task']
    : channelMessages.nothingToReport;
  return {
    sections: sections.length > 0 ? sections : sectionsOf('plain', withoutWords[language]),
    run: { ...run, answer },
  };
}
