import { AppWindow, CirclePause, CirclePlay, Play, Plug } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from 'react-aria-components';
import type { HostStatus } from '../../shared/host';
import { attempt } from '../state/attempt';
import { call } from '../state/bridge';
import { mutate } from '../state/mutate';
import { navigate } from '../state/navigation';
import { PAUSE_LENGTHS, pauseEnd } from '../state/pause';
import { inBrowser, useOverview } from '../state/store';
import { useFormat } from '../state/use-format';
import { useNow } from '../state/use-now';
import { useText } from '../state/use-text';
import type { Tone } from '../ui/badge';
import { Menu, MenuItem } from '../ui/menu';
import { hostStates, words } from './messages';

export const HOST_TONES: Record<HostStatus['state'], Tone> = {
  connecting: 'neutral',
  connected: 'success',
  unreachable: 'warning',
  'login-needed': 'warning',
  starting: 'accent',
  'start-failed': 'danger',
};

export function HostStatusMenu(): ReactNode {
  const t = useText();
  const { state } = useOverview().host;
  return (
    <Menu
      placement="top start"
      trigger={
        <Button className="sidebar-item" data-tone={HOST_TONES[state]}>
          <span className="status-dot" />
          <span>{t(hostStates[state])}</span>
        </Button>
      }
    >
      {state === 'connected' && !inBrowser && (
        <MenuItem icon={AppWindow} onAction={() => attempt(call('desktop.openHost', {}))}>
          {t(words.openHost)}
        </MenuItem>
      )}
      {(state === 'unreachable' || state === 'start-failed') && (
        <MenuItem icon={Play} onAction={() => attempt(mutate('host.start', {}))}>
          {t(words.startHost)}
        </MenuItem>
      )}
      <MenuItem icon={Plug} onAction={() => navigate({ view: 'settings', section: 'dsh' })}>
        {t(words.connection)}
      </MenuItem>
    </Menu>
  );
}

export function PauseMenu(): ReactNode {
  const t = useText();
  const format = useFormat();
  const now = useNow();
  const { paused, settings } = useOverview();
  const until = paused && settings.pausedUntil !== 'resumed-by-hand' ? settings.pausedUntil : null;
  return (
    <Menu
      placement="top start"
      trigger={
        <Button className="sidebar-item" data-paused={paused || undefined}>
          {paused ? <CirclePause /> : <CirclePlay />}
          <span>
            {t(paused ? words.allPaused : words.scheduleOn)}{' '}
            {until && <small>{t(words.pausedUntil(format.when(until, now)))}</small>}
          </span>
        </Button>
      }
    >
      <PauseItems />
    </Menu>
  );
}

export function PauseItems(): ReactNode {
  const t = useText();
  const { paused } = useOverview();
  return (
    <>
      {paused && (
        <MenuItem onAction={() => attempt(mutate('schedule.resume', {}), words.resumed)}>
          {t(words.resumeAll)}
        </MenuItem>
      )}
      {PAUSE_LENGTHS.map((length) => (
        <MenuItem
          key={length}
          onAction={() => attempt(mutate('schedule.pause', { until: pauseEnd(length) }))}
        >
          {t(words.pauseAll[length])}
        </MenuItem>
      ))}
    </>
  );
}
