import { Archive, BellOff, Layers } from 'lucide-react';
import type { ReactNode } from 'react';
import { flagOf, noteMessages, reasonMessages, runNotes } from '../../shared/messages/runs';
import type { RunSummary } from '../../shared/run';
import { detailOf } from '../../shared/run-states';
import { useFormat } from '../state/use-format';
import { useText } from '../state/use-text';
import { Banner } from '../ui/banner';
import { words } from './messages';
import { toneOf } from './outcome';

/** All that the user should know about a run before reading its answer. */
export function RunNotes({ run }: { run: RunSummary }): ReactNode {
  const t = useText();
  const format = useFormat();
  const reason = run.reason && reasonMessages[run.reason];
  const detail = detailOf(run);
  const attention = flagOf(run);
  const until = run.sentAt ? words.nextTry : words.waitingUntil;
  return (
    <>
      {(reason || detail) && (
        <Banner tone={toneOf(run)} title={reason ? t(reason.label) : undefined}>
          {reason && t(reason.advice)}{' '}
          {run.state === 'waiting' &&
            run.waitingUntil &&
            t(until(format.dateTime(run.waitingUntil)))}
          {detail && <pre className="run-detail-words verbatim">{t(detail)}</pre>}
        </Banner>
      )}
      {attention && (
        <Banner tone="warning" title={t(attention.label)}>
          {t(attention.advice)}
        </Banner>
      )}
      {run.uncertainEffects && (
        <Banner tone="warning" title={t(words.uncertain)}>
          {t(runNotes.uncertainEffects)}
        </Banner>
      )}
      {run.occurrences > 1 && run.firstDueAt && (
        <Banner icon={Layers}>
          {t(
            words.occurrences(
              format.number(run.occurrences),
              format.dateTime(run.firstDueAt),
              format.dateTime(run.dueAt),
            ),
          )}
        </Banner>
      )}
      {run.carriedOn && <Banner>{t(runNotes.carriedOn)}</Banner>}
      {run.estimatedTokens > 0 && (
        <Banner>{t(runNotes.estimatedTokens(run.estimatedTokens))}</Banner>
      )}
      {run.notes.map((note) => (
        <Banner key={note}>{t(noteMessages[note])}</Banner>
      ))}
      {run.silent && <Banner icon={BellOff}>{t(words.silent)}</Banner>}
      {run.conversationArchived && <Banner icon={Archive}>{t(words.archived)}</Banner>}
    </>
  );
}
