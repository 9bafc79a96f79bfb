import '../inbox/inbox.css';
import './review.css';
import { GitPullRequest } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import { InboxList } from '../inbox/inbox-list';
import { runItem, type Section } from '../inbox/sections';
import { RunDetail } from '../run/run-detail';
import { BackToList } from '../shell/back-to-list';
import { viewNames } from '../shell/messages';
import { navigate, type RouteOf } from '../state/navigation';
import { useFormat } from '../state/use-format';
import { useNarrow } from '../state/use-narrow';
import { useQuery } from '../state/use-query';
import { useText } from '../state/use-text';
import { Banner } from '../ui/banner';
import { Button } from '../ui/button';
import { EmptyState, Unloaded } from '../ui/empty-state';
import { PageHeader } from '../ui/page';
import { listWords, words } from './messages';

const LISTED = ['pending', 'kept', 'branched'] as const;

/** Every review that is stored, and the disk space that they take. */
export function ReviewsView({ route: { runId } }: { route: RouteOf<'reviews'> }): ReactNode {
  const t = useText();
  const format = useFormat();
  const query = useQuery('review.list', {});
  const { items = [], bytes = 0, capBytes = 0 } = query.data ?? {};
  const sections = LISTED.map((state): Section => ({
    name: words.states[state],
    items: items.filter(({ review }) => review?.state === state).map(runItem),
  })).filter((section) => section.items.length > 0);
  // Fixed in the route, so that nothing new can slip under a click on Accept.
  const first = sections[0]?.items[0]?.key;
  const narrow = useNarrow();
  useEffect(() => {
    if (!runId && first && !narrow) navigate({ view: 'reviews', runId: first }, { replace: true });
  }, [runId, first, narrow]);
  const current = items.find(({ review }) => review?.runIds.includes(runId ?? ''))?.id;

  const disk = query.data && (
    <>
      <meter aria-label={t(listWords.disk)} value={bytes} max={capBytes} high={0.8 * capBytes} />
      <Button variant="ghost" onPress={() => navigate({ view: 'settings', section: 'runs' })}>
        {t(listWords.used(format.bytes(bytes), format.bytes(capBytes)))}
      </Button>
    </>
  );
  return (
    <>
      <PageHeader
        title={t(viewNames.reviews)}
        leading={runId && <BackToList route={{ view: 'reviews' }} />}
        actions={disk}
      />
      {query.data && bytes >= capBytes && (
        <div className="reviews-full">
          <Banner tone="warning">{t(listWords.full)}</Banner>
        </div>
      )}
      {!query.data && <Unloaded query={query} />}
      {query.data && !runId && !first && (
        <EmptyState icon={GitPullRequest} title={t(listWords.none)}>
          {t(listWords.noneAdvice)}
        </EmptyState>
      )}
      {query.data && (runId ?? first) && (
        <div className="split">
          <div className="split-list">
            <InboxList
              label={viewNames.reviews}
              sections={sections}
              more={false}
              current={current}
              onChoose={({ key }) => navigate({ view: 'reviews', runId: key })}
            />
          </div>
          {runId && (
            <div className="split-detail" key={runId}>
              <RunDetail runId={runId} chosen />
            </div>
          )}
        </div>
      )}
    </>
  );
}
