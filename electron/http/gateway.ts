import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Engine } from '../engine/engine';
import { LOOPBACK, readPort, urlFile } from '../engine/store/api-address';
import { writeDurably } from '../engine/store/durable-file';
import { forgetKnocks } from '../engine/store/knocks';
import { storageRefusal } from '../engine/store/storage-errors';
import { doorkeeper, type Guarded } from './doorkeeper';

type Served = Guarded & Pick<Engine, 'refreshTools'>;

export interface Gateway {
  url: string;
  close(): Promise<void>;
}

/** Opens the engine to scripts, the command line and agents. Idle, it is only a listener. */
export async function startGateway(engine: Served): Promise<Gateway> {
  const server = createServer();
  const close = async (): Promise<void> => {
    server.close().closeAllConnections();
    await once(server, 'close');
  };
  const remembered = readPort(engine.home);
  forgetKnocks(engine.home);
  const port = await listen(server, remembered ?? 0).catch(() => listen(server, 0));
  const url = `http://${LOOPBACK}:${port}`;
  try {
    server.on('request', doorkeeper(engine, port, url));
    if (port !== remembered) writeDurably([urlFile(engine.home)], `${url}\n`);
  } catch (error) {
    await close();
    throw storageRefusal(error, engine.home) ?? error;
  }
  // Also when the port is the same, since the last start may have ended before it got this far.
  await engine
    .refreshTools()
    .catch((error: unknown) => engine.log.error('moving the tools', error));
  return { url, close };
}

async function listen(server: Server, port: number): Promise<number> {
  await once(server.listen(port, LOOPBACK), 'listening');
  return (server.address() as AddressInfo).port;
}
