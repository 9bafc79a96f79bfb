import { app, Menu, nativeTheme } from 'electron';
import type { Desktop } from '../desktop';
import { dialogMessages } from '../messages';
import { appMenu } from './app-menu';
import { setStartAtLogin } from './login-item';

const LOGIN_NOTICE = 'start-at-login';

/** Applies the settings that belong to the system, now and as they change. */
export function followPreferences(desktop: Desktop): void {
  const { settings, events, notices, home, log } = desktop.engine;
  const { platform, env, execPath } = process;
  const isRoot = process.getuid?.() === 0;

  function applyLook(): void {
    nativeTheme.themeSource = settings.current.theme;
    const askToQuit = (): void => desktop.attempt(() => desktop.askToQuit());
    Menu.setApplicationMenu(Menu.buildFromTemplate(appMenu(platform, desktop.language, askToQuit)));
  }

  function applyLogin(wanted: boolean): void {
    let accepted = false;
    try {
      accepted = setStartAtLogin(wanted, { app, platform, env, execPath, home, isRoot });
    } catch (error) {
      log.told('setting the login item', error);
    }
    if (accepted || !wanted) return notices.clear(LOGIN_NOTICE);
    const { loginItemTitle: title, loginItemBody: body } = dialogMessages;
    notices.raise({ id: LOGIN_NOTICE, kind: 'system', title, body });
  }

  applyLook();
  // Only a change removes the login item, which may be that of another data folder.
  if (settings.current.startAtLogin) applyLogin(true);
  events.on('settings', (now, before) => {
    if (now.theme !== before.theme || now.language !== before.language) applyLook();
    if (now.startAtLogin !== before.startAtLogin) applyLogin(now.startAtLogin);
  });
}
