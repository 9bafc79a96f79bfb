import { nativeTheme } from 'electron';
import { APP_ICON } from '../assets';

/** How Belfry's own window looks from outside. */
export const frameOptions = (): Electron.BrowserWindowConstructorOptions => ({
  width: 1120,
  height: 760,
  minWidth: 760,
  minHeight: 520,
  title: 'Belfry',
  icon: APP_ICON,
  autoHideMenuBar: true,
  backgroundColor: nativeTheme.shouldUseDarkColors ? '#121316' : '#f4f5f7',
});
