/** The built app on a test desktop, driven by Playwright. */
import { join } from 'node:path';
import { _electron, type ElectronApplication, type Page } from '@playwright/test';
import { electronRuntime } from '../../build/setup/electron-runtime.mjs';
import { PAGE_ORIGIN } from '../../electron/desktop/windows/page-origin';
import { createHome, PROJECT, type HomeOptions } from './app-home';
import { trayOf } from './tray';
import { DESKTOP_FILES, eventually, type XDesktop } from './x-desktop';

export interface AppOptions extends HomeOptions {
  desktop: XDesktop;
  /** By default `--hidden`, so that there is no window until `window` asks for one. */
  args?: string[];
}

export type App = Awaited<ReturnType<typeof launchApp>>;

export async function launchApp({ desktop, args, ...options }: AppOptions) {
  const home = createHome(options);
  const env = { ...desktop.env, ...home.env };
  const pageErrors: string[] = [];
  let electron: ElectronApplication;
  const tray = trayOf(() => electron, desktop);

  async function start(startArgs = ['--hidden']) {
    electron = await _electron.launch({
      executablePath: electronRuntime(),
      args: ['--require', join(DESKTOP_FILES, 'tray-spy.cjs'), PROJECT, ...startArgs],
      env,
      colorScheme: null,
    });
    electron.context().on('weberror', (error) => pageErrors.push(String(error.error())));
    await home.whenReady();
  }

  const pageAt = (origin: string) =>
    electron.windows().find((page) => page.url().startsWith(origin));

  /** Belfry's window, opened if need be, at the place that a `belfry://` link names. */
  async function window(link?: string): Promise<Page> {
    if (link || !pageAt(PAGE_ORIGIN)) {
      // The inspector of an app that is still starting can lose a call.
      await eventually('it to take the link', () =>
        electron.evaluate(({ app }, argv) => app.emit('second-instance', {}, argv), [link ?? '']),
      );
    }
    const page = await eventually('the window', () => pageAt(PAGE_ORIGIN));
    await page.waitForLoadState();
    return page;
  }

  await start(args);
  return {
    ...home,
    env,
    get electron() {
      return electron;
    },
    tray,
    window,
    /** The pages of its conversation windows. */
    hostPages: () => electron.windows().filter((page) => page.url().startsWith('http')),
    /** Errors that any of its pages threw and did not catch. */
    pageErrors,
    quit: () => electron.close(),
    /** Starts it again after `quit`, on the same data folder. */
    start,
    async restart() {
      await electron.close();
      await start();
    },
    async stop() {
      await electron.close().catch(() => {});
      home.remove();
    },
  };
}
