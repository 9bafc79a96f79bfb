import { mkdirSync } from 'node:fs';
import { enableCompileCache } from 'node:module';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { app, Menu, protocol, Tray } from 'electron';
import type { Route } from '../../shared/window';
import { builtFile } from './assets';
import { readLaunch, routeOfLink, type Launch } from './launch';
import { explainAndExit } from './start-failure';
import { chromiumSwitches } from './switches';
import { introduce, wasOpenedAtLogin } from './system/integration';
import { trayIconFile } from './tray/icon';
import { confinePages } from './windows/hardening';
import { PAGE_SCHEME } from './windows/page-origin';
import { dataFolder } from '../engine/store/data-folder';

const DOCKING_MS = 30;

export function openDesktop(): void {
  const launch = readLaunch(process.argv);
  const home = launch.home ?? dataFolder(process.env, process.platform);
  // The single-instance lock lives in userData, so there is one instance for each data folder.
  const userData = join(home, 'desktop');
  mkdirSync(userData, { recursive: true, mode: 0o700 });
  app.setPath('userData', userData);
  if (app.requestSingleInstanceLock()) start(launch, home);
  else app.exit();
}

function start(launch: Launch, home: string): void {
  const isQuiet = (): boolean => launch.hidden || wasOpenedAtLogin(app, process.platform);
  // Node calls node:sqlite experimental, which is nothing that a user can act on.
  process.removeAllListeners('warning');
  enableCompileCache(join(app.getPath('userData'), 'compile-cache'));
  for (const [name, value] of chromiumSwitches(process.platform))
    app.commandLine.appendSwitch(name, value);
  protocol.registerSchemesAsPrivileged([
    { scheme: PAGE_SCHEME, privileges: { standard: true, secure: true, codeCache: true } },
  ]);
  Menu.setApplicationMenu(null);
  introduce(app, process.platform);
  confinePages();

  const started = app.whenReady().then(async () => {
    const tray = new Tray(builtFile('icons', trayIconFile('idle', process.platform)));
    // A Linux panel takes the icon in by an exchange of messages, which loading would hold up.
    if (process.platform === 'linux') await sleep(DOCKING_MS);
    const { startDesktop } = await import('./start');
    try {
      return await startDesktop(home, tray);
    } catch (error) {
      // Another engine may have the folder, and then its window is the one to show.
      const { servedWindow } = await import('./windows/served-window');
      const window = await servedWindow(home).catch(() => null);
      if (!window) throw error;
      tray.destroy();
      if (isQuiet()) app.exit();
      return { window };
    }
  });
  const show = (route: Route | null): void =>
    void started.then(
      ({ window }) => window.show(route),
      () => {},
    );

  // With no listener, closing the last window would quit.
  app.on('window-all-closed', () => {});
  app.on('activate', () => show(null));
  app.on('open-url', (_event, link) => show(routeOfLink(link)));
  app.on('second-instance', (_event, argv) => {
    const { hidden, route } = readLaunch(argv);
    if (!hidden) show(route);
  });
  started.then(() => {
    if (!isQuiet()) show(launch.route);
  }, explainAndExit);
}
