import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import type { App } from 'electron';
import { DESKTOP_ENTRY } from '../identity';
import { HIDDEN_SWITCH, HOME_SWITCH } from '../launch';

export interface LoginSystem {
  app: Pick<App, 'isPackaged' | 'getAppPath' | 'getLoginItemSettings' | 'setLoginItemSettings'>;
  platform: NodeJS.Platform;
  env: NodeJS.ProcessEnv;
  execPath: string;
  home: string;
  /** Chromium refuses to start its sandbox as root. */
  isRoot: boolean;
}

/** Gives false where the system did not do as asked. */
export function setStartAtLogin(openAtLogin: boolean, system: LoginSystem): boolean {
  const { app, platform, execPath } = system;
  if (platform === 'darwin') {
    // macOS starts a bundle without arguments, and unpackaged that would be a bare Electron.
    if (!app.isPackaged) return !openAtLogin;
    app.setLoginItemSettings({ openAtLogin });
    return (app.getLoginItemSettings().status === 'enabled') === openAtLogin;
  }
  if (platform === 'win32') {
    // Electron quotes the arguments itself, but looks the path up as if it were a command line.
    const item = { path: `"${execPath}"`, args: launchArguments(system) };
    // Setting it again would undo the user's switching it off in Windows.
    if (app.getLoginItemSettings(item).openAtLogin !== openAtLogin) {
      app.setLoginItemSettings({ ...item, openAtLogin });
    }
    return app.getLoginItemSettings(item).executableWillLaunchAtLogin === openAtLogin;
  }
  setAutostartEntry(openAtLogin, system);
  return true;
}

function launchArguments({ app, home, isRoot }: LoginSystem): string[] {
  return [
    ...(app.isPackaged ? [] : [app.getAppPath()]),
    HIDDEN_SWITCH,
    HOME_SWITCH + home,
    ...(isRoot ? ['--no-sandbox'] : []),
  ];
}

/** Electron's login items do nothing on Linux. */
function setAutostartEntry(wanted: boolean, system: LoginSystem): void {
  const { XDG_CONFIG_HOME, APPIMAGE } = system.env;
  const path = join(XDG_CONFIG_HOME || join(homedir(), '.config'), 'autostart', DESKTOP_ENTRY);
  if (!wanted) return rmSync(path, { force: true });
  // An AppImage runs from a mount that is gone by the next login.
  const command = [APPIMAGE || system.execPath, ...launchArguments(system)];
  const exec = `Exec=${command.map(quoted).join(' ')}\n`;
  // The desktop's own settings add lines to it, such as the one that switches it off.
  if (existsSync(path) && readFileSync(path, 'utf8').includes(exec)) return;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `[Desktop Entry]\nType=Application\nName=Belfry\nIcon=belfry\n${exec}`);
}

/** A desktop entry escapes twice: once for the argument, and once more for the value. */
const quoted = (argument: string): string =>
  `"${argument.replace(/["`$\\]/g, '\\$&')}"`
    .replaceAll('\\', '\\\\')
    .replaceAll('\n', '\\n')
    .replaceAll('%', '%%');
