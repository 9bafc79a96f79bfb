import { FolderOpen, RotateCw } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Diff } from '../../shared/commands/reviews';
import { leftOutWarning } from '../../shared/messages/review';
import type { Review } from '../../shared/run';
import { attempt } from '../state/attempt';
import { call } from '../state/bridge';
import { mutate } from '../state/mutate';
import { useQuery } from '../state/use-query';
import { useText } from '../state/use-text';
import { ActionButton } from '../ui/action-button';
import { Badge, type Tone } from '../ui/badge';
import { Banner } from '../ui/banner';
import { Button, IconButton } from '../ui/button';
import { confirm } from '../ui/confirm';
import { Loading } from '../ui/empty-state';
import { PaneSection } from '../ui/pane';
import { reviewWords as words } from './messages';
import { Patch } from './patch';

const MOST_FILES_LISTED = 200;
const TONES: Partial<Record<Review['state'], Tone>> = { pending: 'accent', accepted: 'success' };

function Stat({ insertions, deletions }: Pick<Review, 'insertions' | 'deletions'>): ReactNode {
  return (
    <span className="stat mono">
      <ins>+{insertions}</ins> <del>−{deletions}</del>
    </span>
  );
}

function Changes({ diff: { files, patch, truncated, leftOut } }: { diff: Diff }): ReactNode {
  const t = useText();
  return (
    <>
      <ul className="changed-files small">
        {files.slice(0, MOST_FILES_LISTED).map((file) => (
          <li key={file.path} className="row">
            <span className="faint">{t(words.changes[file.change])}</span>
            <span className="grow mono selectable">
              {file.renamedFrom && `${file.renamedFrom} → `}
              {file.path}
            </span>
            {file.binary ? t(words.binary) : <Stat {...file} />}
          </li>
        ))}
        {files.length > MOST_FILES_LISTED && (
          <li className="faint">{t(words.moreFiles(files.length - MOST_FILES_LISTED))}</li>
        )}
      </ul>
      <Patch label={t(words.patch)} patch={patch} />
      {truncated && <Banner tone="warning">{t(words.truncated)}</Banner>}
      {leftOut.length > 0 && <Banner tone="warning">{t(leftOutWarning(leftOut))}</Banner>}
    </>
  );
}

async function discard(id: string): Promise<void> {
  const { discardTitle: title, discardBody: body, discard: action } = words;
  if (await confirm({ title, body, action, danger: true })) await mutate('review.discard', { id });
}

export function WorktreeReview({ id, review }: { id: string; review: Review }): ReactNode {
  const t = useText();
  const { state } = review;
  const undecided = state === 'pending' || state === 'kept';
  const diff = useQuery('review.diff', undecided ? { id } : null);
  // Accept names the hash of the patch on screen, never that of a newer one.
  const shown = diff.data?.review ?? review;
  const patchHash = diff.data?.review.patchHash;
  return (
    <PaneSection title={t(words.title)}>
      <div className="row wrap small">
        <Badge tone={TONES[state]}>{t(words.states[state])}</Badge>
        {shown.files > 0 && (
          <>
            {t(words.files(shown.files))}
            <Stat {...shown} />
          </>
        )}
        <span className="grow" />
        {shown.patchHash && (
          <code className="faint selectable" title={shown.patchHash}>
            {t(words.patch)} {shown.patchHash.slice(0, 12)}
          </code>
        )}
      </div>
      {undecided && (
        <>
          {diff.data && <Changes diff={diff.data} />}
          {diff.loading && <Loading />}
          {diff.problem && <Banner tone="danger">{t(diff.problem.message)}</Banner>}
          <div className="row wrap">
            {patchHash && (
              <ActionButton
                variant="primary"
                action={() => mutate('review.accept', { id, patchHash })}
                success={words.accepted}
              >
                {t(words.accept)}
              </ActionButton>
            )}
            {state === 'pending' && (
              <ActionButton action={() => mutate('review.keep', { id })}>
                {t(words.keep)}
              </ActionButton>
            )}
            <Button onPress={() => attempt(discard(id))}>{t(words.discard)}</Button>
            <span className="grow" />
            <IconButton icon={RotateCw} label={t(words.refresh)} onPress={diff.reload} />
            <IconButton
              icon={FolderOpen}
              label={t(words.showFolder)}
              onPress={() => attempt(call('desktop.showWorktree', { runId: id }))}
            />
          </div>
        </>
      )}
    </PaneSection>
  );
}
