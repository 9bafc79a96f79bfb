import {
  CalendarClock,
  ChartNoAxesGantt,
  GitPullRequest,
  History,
  Inbox,
  Settings,
  SquarePen,
  type LucideIcon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from 'react-aria-components';
import appIcon from '../../build/icons/shipped/app.png';
import { navigate, openView } from '../state/navigation';
import { useApp, useOverview } from '../state/store';
import { useNarrow } from '../state/use-narrow';
import { useShortcut } from '../state/use-shortcut';
import { useText } from '../state/use-text';
import { IconButton } from '../ui/button';
import { common } from '../ui/messages';
import { viewNames, words } from './messages';
import { MoreMenu } from './more-menu';
import { HostStatusMenu, PauseMenu } from './status';

interface ViewLinkProps {
  view: keyof typeof viewNames;
  icon: LucideIcon;
  shortcut: string;
  count?: number;
  urgent?: boolean;
}

function ViewLink({ view, icon: Icon, shortcut, count = 0, urgent }: ViewLinkProps): ReactNode {
  const t = useText();
  const shown = useApp(({ route }) => (route.view === 'editor' ? 'tasks' : route.view));
  const go = (): void => openView({ view });
  useShortcut(shortcut, go);
  return (
    <Button className="sidebar-item" aria-current={shown === view && 'page'} onPress={go}>
      <Icon />
      <span className="grow truncate">{t(viewNames[view])}</span>{' '}
      {count > 0 && (
        <span className="sidebar-count" data-urgent={urgent || undefined}>
          {count > 999 ? '999+' : count}
        </span>
      )}
    </Button>
  );
}

export function Sidebar(): ReactNode {
  const t = useText();
  const { counts, open, proposals, notices, reviews } = useOverview();
  const asking = open.filter((run) => run.state === 'needs-you').length + proposals.length;
  const told = notices.filter((notice) => notice.kind !== 'proposal').length;
  // The unread among them are counted as results.
  const read = reviews.filter(({ unread }) => !unread);
  const narrow = useNarrow();
  const newTask = (): void => navigate({ view: 'editor' });
  useShortcut('mod+n', newTask);
  return (
    <nav className="sidebar" aria-label={t(words.views)}>
      {!narrow && (
        <div className="sidebar-top">
          <img className="sidebar-mark" src={appIcon} alt="" />
          <strong className="grow">Belfry</strong>
          <IconButton
            icon={SquarePen}
            label={t(common.newTask)}
            shortcut="mod+n"
            onPress={newTask}
          />
        </div>
      )}
      <ViewLink
        view="inbox"
        icon={Inbox}
        shortcut="mod+1"
        count={asking + told + read.length + counts.unread}
        urgent={asking + counts.unreadProblems > 0}
      />
      <ViewLink view="tasks" icon={CalendarClock} shortcut="mod+2" />
      <ViewLink view="records" icon={History} shortcut="mod+3" />
      {!narrow && <ViewLink view="timeline" icon={ChartNoAxesGantt} shortcut="mod+4" />}
      <ViewLink view="reviews" icon={GitPullRequest} shortcut="mod+5" count={reviews.length} />
      {narrow ? (
        <MoreMenu />
      ) : (
        <>
          <span className="grow" />
          <HostStatusMenu />
          <PauseMenu />
          <ViewLink view="settings" icon={Settings} shortcut="mod+," />
        </>
      )}
    </nav>
  );
}
