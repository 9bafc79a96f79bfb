// The engine with no desktop. `belfry serve` loads this file, or starts it on a Node that can.
import { once } from 'node:events';
import { parseArgs } from 'node:util';
import { bridgeWords } from '../../shared/messages/bridge';
import { startEngine } from '../engine/engine';
import { dataFolder } from '../engine/store/data-folder';
import { fail } from './failure';
import { STOP_SIGNALS } from './foreground';
import { takeKeys } from './keys';
import { say, words } from './language';
import { followOutcomes } from './serve-log';
import { print } from './terminal';
import { portNumber } from './values';
import { startGateway } from '../http/gateway';

async function serve(): Promise<void> {
  const stopAsked = new Promise((resolve) => {
    for (const signal of STOP_SIGNALS) process.on(signal, resolve);
  });
  const home = dataFolder(process.env, process.platform);
  const { values } = parseArgs({ options: { port: { type: 'string' } }, strict: false });
  const port = typeof values.port === 'string' ? portNumber(values.port, '--port') : undefined;
  const began = Date.now();
  const engine = await startEngine({ home, env: process.env, keys: takeKeys() });
  // Scripts wait for the line that says "ready", so it comes first.
  let early: string[] | null = [];
  followOutcomes(engine, began, (line) => (early ? early.push(line) : print(line)));
  try {
    const gateway = await startGateway(engine, port);
    if (process.argv.includes('--no-bridge'))
      await engine.call('host.setBridge', { installed: false });
    if (await engine.keepBridge(false))
      print(`${say(bridgeWords.installed)}\n  ${say(bridgeWords.announcement)}`);
    const { url } = gateway;
    print(
      words(
        `Belfry is ready at ${url}, with its data in ${home}`,
        `Belfry 已就绪（ready）：${url}，数据位于 ${home}`,
      ),
    );
    for (const line of early) print(line);
    early = null;
    await stopAsked;
    await gateway.close();
  } finally {
    await engine.stop();
  }
}

// Node 24 still calls node:sqlite experimental, which is nothing that a user can act on.
process.removeAllListeners('warning');
// Tasks go on when nobody reads the output any more.
process.stdout.removeAllListeners('error').on('error', () => {});
// Programs that the engine starts must not take themselves for Node.
delete process.env.ELECTRON_RUN_AS_NODE;

// Whoever kills `belfry serve` means the engine, which must not stay behind holding the lock.
if (process.send) {
  const orphaned = process.connected ? once(process, 'disconnect') : Promise.resolve();
  void orphaned.then(() => process.kill(process.pid, 'SIGKILL'));
}

export const served: Promise<void> = serve()
  .catch((error: unknown) => fail(error, 1))
  .finally(() => process.exit());
