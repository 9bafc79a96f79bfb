import { app, BrowserWindow, dialog, Menu, session } from 'electron';
import { placeOf } from '../../../shared/places';
import { SECOND } from '../../../shared/time';
import { WEB_PATHS } from '../../../shared/web';
import type { Route } from '../../../shared/window';
import { localClient } from '../../cli/local-client';
import { apiUrl } from '../../engine/store/api-address';
import { languageFor } from '../language';
import { dialogMessages } from '../messages';
import { appMenu } from '../system/app-menu';
import { bringForward } from './bring-forward';
import { grantOnly, keepAt, LOCKED_DOWN } from './hardening';
import { frameOptions } from './frame';

const RETRY_MS = 2 * SECOND;

/**
 * The window of an engine that `belfry serve` runs on this data folder. The app is then only a
 * browser for it, logs itself in, and quits with the window. Rejects if no engine answers.
 */
export async function servedWindow(home: string): Promise<{ show(route: Route | null): void }> {
  const call = localClient(home);
  const language = languageFor((await call('settings.get', {})).language);
  Menu.setApplicationMenu(
    Menu.buildFromTemplate(appMenu(process.platform, language, () => app.quit())),
  );
  // It lives in memory, so no file holds the login.
  const partition = session.fromPartition('served');
  grantOnly(partition, ['clipboard-sanitized-write']);
  let window: BrowserWindow | undefined;
  let origin = '';
  let retry: NodeJS.Timeout | undefined;

  async function logIn(place: string): Promise<void> {
    origin = apiUrl(home) ?? origin;
    const { url } = await call('web.link', { address: origin });
    await window?.loadURL(url.replace(/#\/\w+/, () => `#/${place}`));
  }

  // A login ends with its engine, which may also come back on another port.
  function logInSoon(): void {
    clearTimeout(retry);
    retry = setTimeout(() => {
      const place = /#\/([^?]*)/.exec(window?.webContents.getURL() ?? '')?.[1];
      logIn(place ?? 'inbox').catch(logInSoon);
    }, RETRY_MS);
  }
  const pushes = { urls: [`http://*${WEB_PATHS.pushes}`] };
  partition.webRequest.onCompleted(pushes, ({ statusCode }) => statusCode === 401 && logInSoon());
  partition.webRequest.onErrorOccurred(pushes, () => apiUrl(home) !== origin && logInSoon());

  function create(): BrowserWindow {
    const made = new BrowserWindow({
      ...frameOptions(),
      webPreferences: { ...LOCKED_DOWN, session: partition },
    });
    keepAt(() => origin, made.webContents);
    made.webContents.on('will-prevent-unload', (event) => {
      const { discardTitle, draftIsLost, cancel, discard } = dialogMessages;
      const question = { message: discardTitle[language], detail: draftIsLost[language] };
      const buttons = [cancel[language], discard[language]];
      if (dialog.showMessageBoxSync(made, { ...question, buttons }) === 1) event.preventDefault();
    });
    return made.on('closed', () => app.exit());
  }

  return {
    show(route) {
      if (window) bringForward(window);
      if (window && !route) return;
      window ??= create();
      logIn(placeOf(route ?? { view: 'inbox' })).catch(logInSoon);
    },
  };
}
