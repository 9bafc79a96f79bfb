import './run-progress.css';
import { CircleStop, History, LoaderCircle, MessageSquare, X } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import { stepWords } from '../../shared/messages/steps';
import { chargeText } from '../../shared/money/format';
import { isOpen, totalTokens, type Run } from '../../shared/run';
import { cancelRun, canShow, isReminder } from '../run/actions';
import { Answer, PlainText } from '../run/answer';
import { words as runWords } from '../run/messages';
import { RunNotes } from '../run/notes';
import { OutcomeBadge } from '../run/outcome';
import { Request } from '../run/request';
import { Steps } from '../run/steps';
import { attempt } from '../state/attempt';
import { call } from '../state/bridge';
import { mutate } from '../state/mutate';
import { navigate } from '../state/navigation';
import { useFormat } from '../state/use-format';
import { useQuery } from '../state/use-query';
import { useText } from '../state/use-text';
import { Button, IconButton } from '../ui/button';
import { Disclosure } from '../ui/disclosure';
import { common } from '../ui/messages';
import { testWords as words } from './messages';

interface RunProgressProps {
  id: string;
  title: string;
  onClose?: () => void;
}

/** A run as it goes, and then its result, without leaving the view. */
export function RunProgress({ id, title, onClose }: RunProgressProps): ReactNode {
  const t = useText();
  const run = useQuery('runs.get', { id }).data;
  // A trial's result is read here, so it need not wait in the inbox too.
  const seen = run?.trigger === 'test' && run.unread && !isOpen(run);
  useEffect(() => {
    if (seen) attempt(mutate('runs.markRead', { ids: [id] }));
  }, [seen, id]);
  return (
    <section className="run-progress" aria-label={title}>
      <div className="row">
        <h2>{title}</h2>
        <div className="row grow" role="status">
          {run && <Standing run={run} />}
        </div>
        {run && <Buttons run={run} />}
        {onClose && <IconButton size="small" icon={X} label={t(common.close)} onPress={onClose} />}
      </div>
      {run && (
        <div className="stack run-progress-body" tabIndex={0}>
          {run.requests.map((request) => (
            <Request key={request.id} runId={id} request={request} />
          ))}
          <RunNotes run={run} />
          {isReminder(run) ? (
            <PlainText>{run.answer ?? run.excerpt ?? ''}</PlainText>
          ) : (
            run.answer && <Answer>{run.answer}</Answer>
          )}
          {run.deliveredAt && !isReminder(run) && (
            // They fold away at the end, to leave the little room there is to the answer.
            <Disclosure
              key={String(isOpen(run))}
              title={t(stepWords.title)}
              defaultExpanded={isOpen(run)}
            >
              <Steps run={run} />
            </Disclosure>
          )}
        </div>
      )}
    </section>
  );
}

function Standing({ run }: { run: Run }): ReactNode {
  const t = useText();
  const format = useFormat();
  const { startedAt, finishedAt } = run;
  const tokens = totalTokens(run.tokens);
  const facts = [
    startedAt && finishedAt && format.duration(Date.parse(finishedAt) - Date.parse(startedAt)),
    tokens > 0 && t(words.tokens(format.tokens(tokens))),
    run.cost && t(chargeText(run.cost, run.cost.currency)),
    run.review && run.review.files > 0 && t(words.toReview(run.review.files)),
  ];
  return (
    <>
      <OutcomeBadge run={run} />
      {isOpen(run) ? (
        <LoaderCircle className="spin faint" />
      ) : (
        !isReminder(run) && (
          <span className="faint small truncate">{facts.filter(Boolean).join(' · ')}</span>
        )
      )}
    </>
  );
}

function Buttons({ run }: { run: Run }): ReactNode {
  const t = useText();
  const runId = run.id;
  return (
    <>
      {isOpen(run) && (
        <Button size="small" icon={CircleStop} onPress={() => attempt(cancelRun(run))}>
          {t(runWords.cancel)}
        </Button>
      )}
      {canShow(run) && (
        <Button
          size="small"
          icon={MessageSquare}
          onPress={() => attempt(call('desktop.openConversation', { runId }))}
        >
          {t(runWords.open)}
        </Button>
      )}
      <IconButton
        size="small"
        icon={History}
        label={t(runWords.showRecord)}
        onPress={() => navigate({ view: 'records', runId })}
      />
    </>
  );
}
