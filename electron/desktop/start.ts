import { app, powerMonitor, powerSaveBlocker, session, type Tray } from 'electron';
import { startEngine, type Engine } from '../engine/engine';
import type { Changes } from '../engine/store/events';
import { takeGivenKeys } from '../engine/store/sealing/given-keys';
import { startGateway, type Gateway } from '../http/gateway';
import { Desktop } from './desktop';
import { keepBridge } from './keep-bridge';
import { setUpNotifications } from './notifications/notifications';
import { keychain } from './system/keychain';
import { followPreferences } from './system/preferences';
import { stayAwakeSwitch } from './system/stay-awake';
import { isAtWork } from './tray/icon';
import { setUpTray } from './tray/tray';
import { answerCalls } from './windows/ipc';

/** Starts the engine, and connects the desktop to it. Rejects if the engine refuses to start. */
export async function startDesktop(home: string, tray: Tray): Promise<Desktop> {
  const keys = { ...takeGivenKeys(process.env), keychain };
  const systemProxy = (url: string): Promise<string> => session.defaultSession.resolveProxy(url);
  const engine = await startEngine({ home, env: process.env, keys, systemProxy });
  const desktop = new Desktop(engine);
  // First, since runs that fell due while Belfry was not running start at once.
  setUpNotifications(desktop, engine);
  // Electron's own answer is a dialog that stops the clock until someone closes it.
  process.on('uncaughtException', (error) => engine.log.error('uncaught', error));
  powerMonitor.on('suspend', () => engine.scheduler.suspended());
  powerMonitor.on('resume', () => engine.scheduler.resumed());
  answerCalls(desktop);
  followPreferences(desktop);
  await mirrorChanges(desktop, tray);
  const gateway = await startGateway(engine).catch(async (error: unknown) => {
    await engine.stop();
    throw error;
  });
  stopBeforeQuitting(engine, gateway);
  keepBridge(engine);
  return desktop;
}

async function mirrorChanges(desktop: Desktop, tray: Tray): Promise<void> {
  const { engine, window } = desktop;
  const updateTray = setUpTray(desktop, tray);
  const stayAwake = stayAwakeSwitch(powerSaveBlocker);

  async function mirror(changes: Changes): Promise<void> {
    const overview = await engine.call('overview', {});
    window.push({ kind: 'changed', overview, ...changes });
    updateTray(overview);
    stayAwake(overview.open.some(isAtWork));
  }

  engine.events.on('changed', (changes) => {
    mirror(changes).catch((error) => engine.log.error('mirroring a change', error));
  });
  await mirror({ tasks: false, runs: [] });
}

/** Only a courtesy: a shutdown of Windows skips it, and the next start recovers all the same. */
function stopBeforeQuitting(engine: Engine, gateway: Gateway): void {
  let stopping: Promise<void> | undefined;
  app.on('before-quit', (event) => {
    event.preventDefault();
    engine.events.removeAllListeners('changed');
    stopping ??= gateway
      .close()
      .then(() => engine.stop())
      .finally(() => app.exit());
  });
}
