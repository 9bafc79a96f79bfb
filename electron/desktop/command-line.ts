import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { app } from 'electron';
import { ifPossible } from '../engine/store/if-possible';
import type { Keychain } from '../engine/store/sealing/keychain';
import { chromiumSwitches } from './switches';

const INTERRUPTED = 130;

/**
 * The command line of an installed app, which cannot be run as Node. It runs only the archive's
 * code, and gets into the engine as any `belfry` does: by the right to write to the data folder.
 */
export function runAsCommandLine(args: string[]): void {
  process.argv = [process.execPath, 'belfry', ...args];
  for (const [name, value] of chromiumSwitches(process.platform))
    app.commandLine.appendSwitch(name, value);
  // Chromium wants a profile, and the tray app may be using the real one.
  const profile = ifPossible(() => mkdtempSync(join(tmpdir(), 'belfry-cli-')));
  if (profile) app.setPath('userData', profile);
  const removeProfile = (): unknown =>
    profile && ifPossible(() => rmSync(profile, { recursive: true }));
  process.on('exit', removeProfile);
  // Electron's own ignores `process.exitCode`, and tells no listener of an exit soon after the start.
  process.exit = (code = process.exitCode) => {
    removeProfile();
    return app.exit(Number(code ?? 0)) as never;
  };
  // Electron would answer Ctrl+C with success, and a fault with a dialog.
  app.on('before-quit', () => process.exit(INTERRUPTED));
  process.on('uncaughtException', (error) => {
    process.stderr.write(`belfry: ${error.message}\n`, () => process.exit(1));
  });
  void app.whenReady().then(() => run(args));
}

async function run(args: string[]): Promise<void> {
  const [{ runCommandLine }, { replaceKeychain }, { keychain }] = await Promise.all([
    import('../cli/run'),
    import('../cli/keys'),
    import('./system/keychain'),
  ]);
  replaceKeychain(keychainForCommands(process.platform, keychain));
  await runCommandLine(args);
  for (const stream of [process.stdout, process.stderr])
    await new Promise((flushed) => stream.write('', flushed));
  process.exit();
}

/**
 * macOS gives the key to this executable without asking. Anyone can start it, and `backup` would
 * then seal the secrets with a key of the caller's. Other keychains do not tell programs apart.
 */
export const keychainForCommands = (platform: NodeJS.Platform, keychain: Keychain): Keychain =>
  platform === 'darwin' ? () => Promise.resolve({ state: 'absent' }) : keychain;
