import { ChartNoAxesGantt, Ellipsis, Settings, SquarePen } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from 'react-aria-components';
import { navigate } from '../state/navigation';
import { useText } from '../state/use-text';
import { Menu, MenuItem, MenuSeparator } from '../ui/menu';
import { common } from '../ui/messages';
import { viewNames, words } from './messages';
import { PauseItems } from './status';

/** What a phone's tab bar has no room for. */
export function MoreMenu(): ReactNode {
  const t = useText();
  return (
    <Menu
      placement="top end"
      trigger={
        <Button className="sidebar-item">
          <Ellipsis />
          {t(words.more)}
        </Button>
      }
    >
      <MenuItem icon={SquarePen} onAction={() => navigate({ view: 'editor' })}>
        {t(common.newTask)}
      </MenuItem>
      <MenuItem icon={ChartNoAxesGantt} onAction={() => navigate({ view: 'timeline' })}>
        {t(viewNames.timeline)}
      </MenuItem>
      <MenuItem icon={Settings} onAction={() => navigate({ view: 'settings' })}>
        {t(viewNames.settings)}
      </MenuItem>
      <MenuSeparator />
      <PauseItems />
    </Menu>
  );
}
