import './inbox.css';
import { CheckCheck, Inbox } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { isOpen } from '../../shared/run-states';
import { RunDetail } from '../run/run-detail';
import { BackToList } from '../shell/back-to-list';
import { viewNames } from '../shell/messages';
import { StatusBanners } from '../shell/status-banners';
import { mutate } from '../state/mutate';
import { navigate, type RouteOf } from '../state/navigation';
import { useOverview } from '../state/store';
import { useNarrow } from '../state/use-narrow';
import { useText } from '../state/use-text';
import { NoTasks } from '../tasks/no-tasks';
import { ActionButton } from '../ui/action-button';
import { Button } from '../ui/button';
import { EmptyState, Unloaded } from '../ui/empty-state';
import { lazily } from '../ui/lazily';
import { PageHeader } from '../ui/page';
import { InboxList } from './inbox-list';
import { words } from './messages';
import { itemFor, keyIn, routeTo, sectionsOf, type Item, type Section } from './sections';
import { useResults } from './use-results';

const ItemDetail = lazily(async () => (await import('./item-detail')).ItemDetail);

function Detail({ item, runId }: { item?: Item; runId?: string }): ReactNode {
  const t = useText();
  if (runId) return <RunDetail runId={runId} chosen />;
  if (item?.kind === 'run') return <RunDetail runId={item.key} chosen={false} />;
  if (item) return <ItemDetail item={item} />;
  return (
    <EmptyState icon={Inbox} title={t(words.nothingChosen)}>
      {t(words.chooseAdvice)}
    </EmptyState>
  );
}

interface ItemsProps {
  sections: Section[];
  more: boolean;
  route: RouteOf<'inbox'>;
  onChoose: (item: Item) => void;
}

function Items({ sections, more, route, onChoose }: ItemsProps): ReactNode {
  const items = sections.flatMap((section) => section.items);
  // Only the user moves this on, so nothing new can slip under a click on Approve or Accept.
  const [shownKey, setShownKey] = useState(items[0]?.key);
  const narrow = useNarrow();
  const current = keyIn(route) ?? (narrow ? undefined : shownKey);
  const item = itemFor(items, current);
  const choose = (chosen: Item): void => {
    setShownKey(chosen.key);
    onChoose(chosen);
  };
  return (
    <div className="split">
      <div className="split-list">
        <InboxList
          sections={sections}
          more={more}
          current={item?.key ?? current}
          onChoose={choose}
        />
      </div>
      {(!narrow || item || route.runId) && (
        <div className="split-detail" key={current}>
          <Detail item={item} runId={route.runId} />
        </div>
      )}
    </div>
  );
}

function Quiet(): ReactNode {
  const t = useText();
  const { active, paused, ended } = useOverview().counts;
  if (active + paused + ended === 0) return <NoTasks />;
  return (
    <EmptyState
      icon={Inbox}
      title={t(words.quiet)}
      actions={<Button onPress={() => navigate({ view: 'tasks' })}>{t(words.showTasks)}</Button>}
    >
      {t(words.quietAdvice)}
    </EmptyState>
  );
}

export function InboxView({ route }: { route: RouteOf<'inbox'> }): ReactNode {
  const t = useText();
  const overview = useOverview();
  const results = useResults();
  const sections = results.runs && sectionsOf(overview, results.runs);
  const quiet = sections?.length === 0 && !route.runId;
  const choose = (item: Item): void => {
    if (item.kind === 'run' && !isOpen(item.run)) results.hold(item.run);
    navigate(routeTo(item));
  };
  return (
    <>
      <PageHeader
        title={t(viewNames.inbox)}
        leading={keyIn(route) && <BackToList route={{ view: 'inbox' }} />}
        actions={
          overview.counts.unread > 0 && (
            <ActionButton
              variant="ghost"
              icon={CheckCheck}
              action={() => mutate('runs.markRead', {}).then(results.release)}
            >
              {t(words.markAllRead)}
            </ActionButton>
          )
        }
      />
      <StatusBanners />
      {!sections && <Unloaded query={results} />}
      {quiet && <Quiet />}
      {sections && !quiet && (
        <Items sections={sections} more={results.more} route={route} onChoose={choose} />
      )}
    </>
  );
}
