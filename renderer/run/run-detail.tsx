import { SearchX, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { inputWords } from '../../shared/messages/input';
import { progressOf, triggerLabels, waitingForMessages } from '../../shared/messages/runs';
import { stepWords } from '../../shared/messages/steps';
import { isDecidable } from '../../shared/review-states';
import type { Run } from '../../shared/run';
import { isOpen } from '../../shared/run-states';
import { useFormat } from '../state/use-format';
import { useNow } from '../state/use-now';
import { useQuery } from '../state/use-query';
import { useText } from '../state/use-text';
import { Button, IconButton } from '../ui/button';
import { Disclosure } from '../ui/disclosure';
import { EmptyState, Unloaded } from '../ui/empty-state';
import { lazily } from '../ui/lazily';
import { common } from '../ui/messages';
import { Pane } from '../ui/pane';
import { isReminder } from './actions';
import { Answer, PlainText } from './answer';
import { CommandOutputs } from './commands';
import { Evidence, Sends } from './evidence';
import { words } from './messages';
import { RunNotes } from './notes';
import { OutcomeBadge } from './outcome';
import { Request } from './request';
import { RunButtons, RunTools } from './run-buttons';
import { Stages } from './stages';
import { Steps } from './steps';
import { useMarkRead } from './use-mark-read';
import { WorkTree } from './work-tree';

const WorktreeReview = lazily(async () => (await import('../review/review')).WorktreeReview);

interface RunDetailProps {
  runId: string;
  /** Whether the user chose it. One that is merely on screen stays unread. */
  chosen: boolean;
  /** Records lead with what happened; the inbox leads with the answer. */
  evidenceFirst?: boolean;
  onClose?: () => void;
}

function RunPane({
  run,
  chosen,
  evidenceFirst,
  onClose,
}: RunDetailProps & { run: Run }): ReactNode {
  const t = useText();
  const format = useFormat();
  const now = useNow();
  useMarkRead(run, chosen);

  const answer = isReminder(run) ? (run.answer ?? run.prompt ?? run.excerpt) : run.answer;
  const progress = progressOf(run) ?? waitingForMessages.turn;
  const said = (
    <>
      {answer && (isReminder(run) ? <PlainText>{answer}</PlainText> : <Answer>{answer}</Answer>)}
      {run.state === 'running' && (
        <p className="muted">{t(answer ? progress : words.working(progress))}</p>
      )}
    </>
  );
  const result = run.review ? (
    <WorktreeReview run={run} review={run.review}>
      {said}
    </WorktreeReview>
  ) : (
    said
  );
  // Steps that were being watched stay where they are when the run ends.
  const [isWatched] = useState(isOpen(run));
  const steps = run.deliveredAt && !isReminder(run) && (
    <Disclosure title={t(stepWords.title)} defaultExpanded={isWatched}>
      <Steps run={run} />
    </Disclosure>
  );
  const resultFirst = !evidenceFirst || isDecidable(run.review);
  return (
    <Pane
      title={run.taskName}
      meta={
        <>
          <OutcomeBadge run={run} />
          {format.when(run.dueAt, now)} · {t(triggerLabels[run.trigger])}
        </>
      }
      tools={
        <>
          <RunTools run={run} />
          {onClose && (
            <IconButton
              size="small"
              icon={X}
              label={t(common.close)}
              shortcut="escape"
              onPress={onClose}
            />
          )}
        </>
      }
      actions={<RunButtons run={run} />}
    >
      {run.requests.map((request) => (
        <Request key={request.id} runId={run.id} request={request} />
      ))}
      <RunNotes run={run} />
      {run.trigger === 'reply' && <p className="card verbatim selectable">{run.input}</p>}
      {resultFirst && result}
      {isWatched && steps}
      <Stages run={run} />
      {!isReminder(run) && (run.sentAt || run.conversationId) && <Evidence run={run} />}
      <WorkTree work={run.work} />
      {!resultFirst && result}
      <Sends run={run} />
      {!isWatched && steps}
      <CommandOutputs run={run} />
      {run.input && run.trigger !== 'reply' && (
        <Disclosure
          title={t(inputWords.input)}
          summary={run.occurrences > 1 ? t(inputWords.events(run.occurrences)) : undefined}
        >
          <div className="card">
            <PlainText>{run.input}</PlainText>
          </div>
        </Disclosure>
      )}
      {run.prompt && !isReminder(run) && (
        <Disclosure title={t(words.instruction)}>
          <div className="card">
            <PlainText>{run.prompt}</PlainText>
          </div>
        </Disclosure>
      )}
    </Pane>
  );
}

/** One record in full. Give it `key={runId}`, so that no button acts on the run shown before. */
export function RunDetail(props: RunDetailProps): ReactNode {
  const t = useText();
  const query = useQuery('runs.get', { id: props.runId });
  if (query.data) return <RunPane {...props} run={query.data} />;
  if (query.problem?.code !== 'not-found') return <Unloaded query={query} />;
  return (
    <EmptyState
      icon={SearchX}
      title={t(words.gone)}
      actions={props.onClose && <Button onPress={props.onClose}>{t(common.close)}</Button>}
    >
      {t(words.goneWhy)}
    </EmptyState>
  );
}
