import './review.css';
import { CornerDownRight, FolderOpen, LoaderCircle, RotateCw } from 'lucide-react';
import { useEffect, useEffectEvent, type ReactNode } from 'react';
import type { Diff } from '../../shared/commands/reviews';
import type { Review } from '../../shared/review';
import { isDecidable } from '../../shared/review-states';
import { followsOn, isOpen, type Run } from '../../shared/run';
import { copy, showRun } from '../run/actions';
import { attempt } from '../state/attempt';
import { call } from '../state/bridge';
import { mutate } from '../state/mutate';
import { inBrowser, useOverview } from '../state/store';
import { useFormat } from '../state/use-format';
import { useQuery, type Query } from '../state/use-query';
import { useText } from '../state/use-text';
import { Badge, type Tone } from '../ui/badge';
import { Banner } from '../ui/banner';
import { Button, IconButton } from '../ui/button';
import { Loading } from '../ui/empty-state';
import { Commits, Files, Stat } from './changes';
import { Decisions } from './decisions';
import { words } from './messages';
import { Applies, Branches, Landed, Point, Verified } from './standing';

const TONES: Partial<Record<Review['state'], Tone>> = {
  pending: 'accent',
  accepted: 'success',
  branched: 'success',
};

/** Read again when the change is another, or the user comes back from their editor. */
function useDiff(id: string | null, { patchHash, state }: Review): Query<Diff> {
  const diff = useQuery('review.diff', id ? { id } : null);
  const reload = useEffectEvent(diff.reload);
  const shown = diff.data?.review;
  const isStale = shown !== undefined && (shown.patchHash !== patchHash || shown.state !== state);
  useEffect(() => {
    if (isStale) reload();
  }, [isStale]);
  useEffect(() => {
    const onFocus = (): void => reload();
    window.addEventListener('focus', onFocus);
    return () => window.removeEventListener('focus', onFocus);
  }, []);
  return diff;
}

async function showFolder(id: string, { packed, path }: Review): Promise<void> {
  if (packed) await mutate('review.keep', { id });
  await (inBrowser ? copy(path) : call('desktop.showWorktree', { runId: id }));
}

interface ReviewProps {
  run: Run;
  review: Review;
  /** The answer, which stands between the decision and the diff. */
  children: ReactNode;
}

export function WorktreeReview({ run, review, children }: ReviewProps): ReactNode {
  const t = useText();
  const format = useFormat();
  const { state, runIds, files, base, bytes } = review;
  const latestId = runIds.at(-1) ?? run.id;
  const later = useQuery('runs.get', latestId === run.id ? null : { id: latestId }).data;
  const latest = later ?? run;
  const atWork = useOverview().open.find(
    (each) => followsOn(each) && runIds.includes(each.parentRunId ?? ''),
  );
  const decidable = isDecidable(review) && !atWork && !isOpen(run);
  const diff = useDiff(decidable ? run.id : null, review);
  const other = atWork ?? later;

  return (
    <>
      <section className="card stack review" aria-label={t(words.title)}>
        <div className="row wrap small">
          <Badge tone={TONES[state]}>{t(words.states[state])}</Badge>
          {files > 0 && t(words.files(files))}
          {files > 0 && <Stat {...review} />}
          {base && <span className="muted">{t(words.from(base))}</span>}
          <span className="grow" />
          {decidable && (
            <span className="row">
              <span className="faint">{t(words.onDisk(format.bytes(bytes)))}</span>
              <IconButton
                size="small"
                icon={RotateCw}
                label={t(words.refresh)}
                onPress={diff.reload}
              />
              <IconButton
                size="small"
                icon={FolderOpen}
                label={t(inBrowser ? words.copyFolder : words.showFolder)}
                onPress={() => attempt(showFolder(run.id, review))}
              />
            </span>
          )}
        </div>
        <ul className="review-points small">
          {other && other.id !== run.id && (
            <Point
              icon={atWork ? LoaderCircle : CornerDownRight}
              action={
                <Button size="small" onPress={() => showRun(other.id)}>
                  {t(words.show)}
                </Button>
              }
            >
              {t(atWork ? words.replying : words.superseded)}
            </Point>
          )}
          {latest.verification && <Verified verification={latest.verification} />}
          {diff.data && <Applies diff={diff.data} />}
          <Branches review={review} />
          {run.landing && <Landed landing={run.landing} />}
        </ul>
        {diff.problem && <Banner tone="danger">{t(diff.problem.message)}</Banner>}
        {decidable && !diff.loading && (
          <Decisions run={latest} diff={diff.data} onRefused={diff.reload} />
        )}
        {diff.loading && <Loading />}
      </section>
      {children}
      <Commits commits={review.commits} />
      {diff.data && <Files diff={diff.data} />}
    </>
  );
}
