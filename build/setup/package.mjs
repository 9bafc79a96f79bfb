import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { electronRuntime } from './electron-runtime.mjs';
import { announce, run } from './shell.mjs';
import { runTool } from './steps.mjs';

/**
 * Builds this system's installers into `release`. Their tools come from where the official
 * Electron does, so a machine that could not get it builds only the unpacked app.
 * @param {string[]} args More arguments for electron-builder.
 */
export function packageApp(args) {
  if (process.platform === 'darwin') installKeychainBindings();
  const runtime = dirname(electronRuntime());
  const official = existsSync('node_modules/electron/path.txt');
  const withFallback = () => [
    '--dir',
    `--config.electronDist=${runtime}`,
    `--config.electronVersion=${readFileSync(join(runtime, 'version'), 'utf8').trim()}`,
  ];
  announce(official ? 'packaging' : 'packaging an unpacked app: installers need GitHub downloads');
  runTool(
    'electron-builder/cli.js',
    '--config=build/electron-builder.ts',
    '--publish=never',
    ...(official ? [] : withFallback()),
    ...args,
  );
}

/** A Mac builds for both of its processors, and npm installs only the binding for its own. */
function installKeychainBindings() {
  const manifest = readFileSync('node_modules/@napi-rs/keyring/package.json', 'utf8');
  const { version } = JSON.parse(manifest);
  const names = ['arm64', 'x64'].map((arch) => `@napi-rs/keyring-darwin-${arch}@${version}`);
  run('npm', ['install', '--no-save', '--force', '--ignore-scripts', ...names]);
}
