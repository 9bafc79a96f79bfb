import { Check, GitBranch, GitPullRequest } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Diff } from '../../shared/commands/reviews';
import type { Landing } from '../../shared/landing';
import { canReply, type Run } from '../../shared/run';
import { ReplyButton } from '../run/reply';
import { attempt } from '../state/attempt';
import { mutate } from '../state/mutate';
import { useText } from '../state/use-text';
import { ActionButton } from '../ui/action-button';
import { Button } from '../ui/button';
import { confirm } from '../ui/confirm';
import { BranchDialog } from './branch-dialog';
import { decisionWords as words } from './messages';

async function discard(id: string): Promise<void> {
  const { discardTitle: title, discardBody: body, discard: action } = words;
  if (await confirm({ title, body, action, danger: true })) await mutate('review.discard', { id });
}

interface DecisionsProps {
  /** The latest of those that share the review. */
  run: Run;
  diff: Diff | undefined;
  /** Has the changes read again. */
  onRefused: () => void;
}

export function Decisions({ run, diff, onRefused }: DecisionsProps): ReactNode {
  const t = useText();
  const [goal, setGoal] = useState<Landing['goal'] | null>(null);
  const { id, review, landing } = run;
  // Accept names the change on screen, never a newer one.
  const patchHash = diff?.review.patchHash;
  const accept = (hash: string): Promise<unknown> =>
    mutate('review.accept', { id, patchHash: hash }).catch((error: unknown) => {
      onRefused();
      throw error;
    });
  const isBranched = review?.state === 'branched';
  const isUpToDate = isBranched && Boolean(landing?.pushed) && landing?.state === 'done';
  return (
    <div className="row wrap">
      {patchHash && (
        <ActionButton
          variant={isBranched ? 'secondary' : 'primary'}
          icon={Check}
          isDisabled={diff.applies === false}
          action={() => accept(patchHash)}
          success={words.accepted}
        >
          {t(words.accept)}
        </ActionButton>
      )}
      {diff && !isBranched && (
        <Button icon={GitBranch} onPress={() => setGoal('branch')}>
          {t(words.branch)}
        </Button>
      )}
      {patchHash && !isUpToDate && (
        <Button
          icon={GitPullRequest}
          isPending={landing?.state === 'working'}
          onPress={() => setGoal('pull-request')}
        >
          {t(landing?.opened ? words.update : words.request)}
        </Button>
      )}
      {canReply(run) && <ReplyButton run={run} label={words.ask} />}
      {review?.state === 'pending' && (
        <ActionButton action={() => mutate('review.keep', { id })} success={words.kept}>
          {t(words.keep)}
        </ActionButton>
      )}
      <Button onPress={() => attempt(discard(id))}>{t(words.discard)}</Button>
      {goal && diff && (
        <BranchDialog id={id} goal={goal} diff={diff} onClose={() => setGoal(null)} />
      )}
    </div>
  );
}
