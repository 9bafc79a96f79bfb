import { app, shell, type Session, type WebPreferences } from 'electron';

export const LOCKED_DOWN: WebPreferences = {
  sandbox: true,
  contextIsolation: true,
  nodeIntegration: false,
  webviewTag: false,
  spellcheck: false,
};

/** No page may open a window or leave its origin. */
export function confinePages(): void {
  app.on('web-contents-created', (_event, contents) => {
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
    contents.on('will-attach-webview', (event) => event.preventDefault());
  });
}

export function grantOnly(session: Session, permissions: readonly string[]): void {
  session.setPermissionCheckHandler((_contents, permission) => permissions.includes(permission));
  session.setPermissionRequestHandler((_contents, permission, answer) =>
    answer(permissions.includes(permission)),
  );
  // With a language set, Chromium downloads a dictionary for it.
  session.setSpellCheckerLanguages([]);
}

const isWebAddress = (url: string): boolean => /^https?:$/.test(URL.parse(url)?.protocol ?? '');

/** Other sites open in the user's browser, where they can be seen for what they are. */
export function keepAt(origin: () => string, contents: Electron.WebContents): void {
  const isForeign = (url: string): boolean => URL.parse(url)?.origin !== origin();
  const openInBrowser = (url: string): void => {
    if (isWebAddress(url)) void shell.openExternal(url);
  };
  contents.setWindowOpenHandler(({ url }) => {
    openInBrowser(url);
    return { action: 'deny' };
  });
  contents.on('will-navigate', (event) => {
    if (!isForeign(event.url)) return;
    event.preventDefault();
    openInBrowser(event.url);
  });
  contents.on('will-redirect', (event) => {
    if (isForeign(event.url)) event.preventDefault();
  });
}
