import { EventEmitter } from 'node:events';
import { appendFileSync, existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { APP_ID, DESKTOP_ENTRY, TOAST_ACTIVATOR } from '../identity';
import { keychainForCommands } from '../command-line';
import { appMenu } from './app-menu';
import { introduce, wasOpenedAtLogin } from './integration';
import { setStartAtLogin } from './login-item';
import { stayAwakeSwitch } from './stay-awake';

vi.mock('electron', () => ({}));

const SETTERS = `setLoginItemSettings setAppUserModelId setToastActivatorCLSID setDesktopName
  setAsDefaultProtocolClient setActivationPolicy focus`.split(/\s+/);

const fakeApp = (loginItem = {}, isPackaged = true) =>
  Object.assign(new EventEmitter(), Object.fromEntries(SETTERS.map((name) => [name, vi.fn()])), {
    isPackaged,
    getAppPath: () => '/src/belfry',
    getLoginItemSettings: vi.fn(() => loginItem),
  });

const systemOf = (platform, app, env = {}) => ({
  app,
  platform,
  env,
  execPath: '/opt/Belfry/belfry',
  home: '/data/100% $mine',
});

test('Linux: start at login is an autostart entry, which keeps the lines that a desktop adds', () => {
  const XDG_CONFIG_HOME = mkdtempSync(join(tmpdir(), 'belfry-autostart-'));
  onTestFinished(() => rmSync(XDG_CONFIG_HOME, { recursive: true }));
  const path = join(XDG_CONFIG_HOME, 'autostart', DESKTOP_ENTRY);
  const entryAfter = (app, env) => {
    setStartAtLogin(true, systemOf('linux', app, { XDG_CONFIG_HOME, ...env }));
    return readFileSync(path, 'utf8');
  };
  expect(entryAfter(fakeApp())).toContain(
    String.raw`Exec="/opt/Belfry/belfry" "--hidden" "--home=/data/100%% \\$mine"`,
  );
  appendFileSync(path, 'Hidden=true\n');
  expect(entryAfter(fakeApp())).toContain('Hidden=true');
  expect(entryAfter(fakeApp(), { APPIMAGE: '/apps/B.AppImage' })).toContain('="/apps/B.AppImage" ');
  expect(entryAfter(fakeApp({}, false))).toContain('belfry" "/src/belfry" "--hidden"');
  setStartAtLogin(false, systemOf('linux', fakeApp(), { XDG_CONFIG_HOME }));
  expect(existsSync(path)).toBe(false);
});

test('macOS: the login item is read back, and a launch at login is recognised', () => {
  const accepted = (app) => setStartAtLogin(true, systemOf('darwin', app));
  expect(accepted(fakeApp({ status: 'enabled' }))).toBe(true);
  expect(accepted(fakeApp({ status: 'requires-approval' }))).toBe(false);
  expect(accepted(fakeApp({ status: 'enabled' }, false))).toBe(false);
  expect(wasOpenedAtLogin(fakeApp({ wasOpenedAtLogin: true }), 'darwin')).toBe(true);
});

test('Windows: the login item is set and read with the same path and arguments', () => {
  const app = fakeApp({ openAtLogin: false, executableWillLaunchAtLogin: true });
  expect(setStartAtLogin(true, systemOf('win32', app))).toBe(true);
  const [asked] = app.getLoginItemSettings.mock.lastCall;
  expect(asked).toEqual({
    path: '"/opt/Belfry/belfry"',
    args: ['--hidden', '--home=/data/100% $mine'],
  });
  expect(app.setLoginItemSettings).toHaveBeenCalledWith({ ...asked, openAtLogin: true });
});

test('Windows: an item that the user switched off stays off, and is reported', () => {
  const app = fakeApp({ openAtLogin: true, executableWillLaunchAtLogin: false });
  expect(setStartAtLogin(true, systemOf('win32', app))).toBe(false);
  expect(app.setLoginItemSettings).not.toHaveBeenCalled();
});

test('Windows and Linux are told constant names', () => {
  const [windows, linux] = [fakeApp(), fakeApp()];
  introduce(windows, 'win32');
  introduce(linux, 'linux');
  expect(windows.setAppUserModelId).toHaveBeenCalledWith(APP_ID);
  expect(windows.setToastActivatorCLSID).toHaveBeenCalledWith(TOAST_ACTIVATOR);
  expect(windows.setAsDefaultProtocolClient).toHaveBeenCalledWith('belfry');
  expect(linux.setDesktopName).toHaveBeenCalledWith(DESKTOP_ENTRY);
});

test('macOS: Belfry is in the Dock only while it has a window, and can paste', () => {
  const app = fakeApp();
  introduce(app, 'darwin');
  app.emit('browser-window-created');
  app.emit('window-all-closed');
  expect(app.setActivationPolicy.mock.calls.flat()).toEqual(['accessory', 'regular', 'accessory']);
  expect(JSON.stringify(appMenu('darwin', 'zh', () => {}))).toContain('"paste","label":"粘贴"');
});

test('the machine is kept awake by one blocker, and only while asked', () => {
  const blocker = { start: vi.fn(() => 0), stop: vi.fn() };
  [false, true, true, false, false].forEach(stayAwakeSwitch(blocker));
  expect(blocker.start.mock.calls).toEqual([['prevent-app-suspension']]);
  expect(blocker.stop.mock.calls).toEqual([[0]]);
});

test("macOS: the installed command line does not get the app's key", async () => {
  const keychain = async () => ({ state: 'open', key: 'k' });
  expect(await keychainForCommands('darwin', keychain)({ id: 'a' })).toEqual({ state: 'absent' });
  expect(await keychainForCommands('win32', keychain)({ id: 'a' })).toMatchObject({ key: 'k' });
});
