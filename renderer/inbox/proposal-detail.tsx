import { Bot } from 'lucide-react';
import type { ReactNode } from 'react';
import { inputWords } from '../../shared/messages/input';
import type { Proposal } from '../../shared/proposal';
import { mutate } from '../state/mutate';
import { useFormat } from '../state/use-format';
import { useQuery } from '../state/use-query';
import { useText } from '../state/use-text';
import { TaskFacts } from '../tasks/task-facts';
import { ActionButton } from '../ui/action-button';
import { Banner } from '../ui/banner';
import { Unloaded } from '../ui/empty-state';
import { Fact, Pane } from '../ui/pane';
import { proposalTitles, words } from './messages';

export function ProposalDetail({ proposal }: { proposal: Proposal }): ReactNode {
  const t = useText();
  const format = useFormat();
  const { id, action, conversationId } = proposal;
  const stored = useQuery('tasks.get', { id: proposal.taskId });
  const source = useQuery('host.conversation', conversationId ? { id: conversationId } : null);
  const removal = useQuery(
    'tasks.removalWarnings',
    action === 'remove' ? { ids: [proposal.taskId] } : null,
  );
  const task = proposal.content ?? stored.data;
  const outdated = stored.data !== undefined && stored.data.revision !== proposal.taskRevision;
  return (
    <Pane
      title={proposal.taskName}
      meta={
        <>
          {format.dateTime(proposal.proposedAt)}
          {source.data?.title && ` · ${t(words.proposedIn(source.data.title))}`}
        </>
      }
      actions={
        <>
          <ActionButton
            variant={action === 'remove' ? 'danger' : 'primary'}
            isDisabled={!task || outdated}
            action={() => mutate('proposals.accept', { id })}
            success={words.accepted}
          >
            {t(words.accept)}
          </ActionButton>
          <ActionButton action={() => mutate('proposals.reject', { id })} success={words.rejected}>
            {t(words.reject)}
          </ActionButton>
        </>
      }
    >
      <Banner tone={outdated ? 'warning' : 'accent'} icon={Bot} title={t(proposalTitles[action])}>
        {t(outdated ? words.outdated : words.proposalAdvice)}
      </Banner>
      {removal.data?.map((warning) => (
        <Banner key={warning.en} tone="warning">
          {t(warning)}
        </Banner>
      ))}
      {proposal.input && (
        <dl className="facts task-facts">
          <Fact label={t(inputWords.input)}>
            <p className="verbatim">{proposal.input}</p>
          </Fact>
        </dl>
      )}
      {task ? (
        <TaskFacts task={task} before={action === 'update' ? stored.data : undefined} />
      ) : (
        <Unloaded query={stored} />
      )}
    </Pane>
  );
}
