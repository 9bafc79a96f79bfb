import { createRequire } from 'node:module';
import { join } from 'node:path';
import { electronRuntime, sandboxSwitches } from '../../build/setup/electron-runtime.mjs';
import { Refusal } from '../../shared/refusal';
import { runInForeground } from './foreground';
import { problems } from './messages';

/** The first whose node:sqlite has all that the ledger uses. */
const ENGINE_NODE = 24;

const isEngineNode = parseInt(process.versions.node) >= ENGINE_NODE;

/** For a command that opens the ledger itself. On an older Node, all of it runs again on Electron's. */
export async function withLedger(work: () => Promise<void>): Promise<void> {
  // Node 24 still calls node:sqlite experimental, which is nothing that a user can act on.
  process.removeAllListeners('warning');
  if (isEngineNode) return work();
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: '1' };
  await runInForeground(electronRuntime(), process.argv.slice(1), { env, stdio: 'inherit' });
}

export async function serve(): Promise<void> {
  // By its path, so that the command line's bundle holds no copy of the engine.
  const file = join(__dirname, 'serve.cjs');
  if (isEngineNode) return (createRequire(file)(file) as { served: Promise<void> }).served;
  await runInForeground(electronRuntime(), [file, ...process.argv.slice(2)], {
    env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
    // The channel carries nothing. It closes when this process dies, however that happens.
    stdio: ['ignore', 'inherit', 'inherit', 'ipc'],
  });
}

export async function openApp(): Promise<void> {
  const { ELECTRON_RUN_AS_NODE, ...env } = process.env;
  if (process.platform === 'linux' && !env.DISPLAY && !env.WAYLAND_DISPLAY) {
    throw new Refusal('unavailable', problems.noDisplay);
  }
  const runtime = process.versions.electron ? process.execPath : electronRuntime();
  const app = join(__dirname, '..', '..');
  await runInForeground(runtime, [app, ...sandboxSwitches], { env, stdio: 'inherit' });
}
