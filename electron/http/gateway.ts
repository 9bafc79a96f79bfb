import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Refusal } from '../../shared/refusal';
import { SECOND } from '../../shared/time';
import type { Engine } from '../engine/engine';
import { LOOPBACK, readPort, transitFolder, urlFile } from '../engine/store/api-address';
import { writeDurably } from '../engine/store/durable-file';
import { forgetKnocks } from '../engine/store/knocks';
import { storageRefusal } from '../engine/store/storage-errors';
import { doorkeeper, type Guarded } from './doorkeeper';
import { httpProblems, portMoved } from './messages';

type Served = Guarded & Pick<Engine, 'refreshTools' | 'listener' | 'notices' | 'tasks'>;

/** For the answers that are under way on a port that has been left. */
const LEAVING_MS = 5 * SECOND;
const MOVED_NOTICE = 'port-moved';

export interface Gateway {
  /** Where it began to listen. */
  url: string;
  close(): Promise<void>;
}

/**
 * Opens the engine to scripts, the command line, agents and browsers. Idle, it is only a listener.
 * Without a `chosen` port it takes the one that it had last, or any if that is taken.
 */
export async function startGateway(engine: Served, chosen?: number): Promise<Gateway> {
  const { home, log, listener } = engine;
  forgetKnocks(home);
  rmSync(transitFolder(home), { recursive: true, force: true });
  const remembered = readPort(home);
  let server = await (chosen ? listen(chosen) : listen(remembered ?? 0).catch(() => listen(0)));
  const refreshTools = (): Promise<void> =>
    engine.refreshTools().catch((error: unknown) => log.error('moving the tools', error));

  open(server, engine);
  if (!chosen && remembered && remembered !== portOf(server))
    tellOfMove(engine, remembered, portOf(server));
  listener.moveTo = async (port) => {
    if (port === portOf(server)) return;
    const next = await listen(port);
    open(next, engine);
    const left = server.close();
    server = next;
    setTimeout(() => left.closeAllConnections(), LEAVING_MS).unref();
    await refreshTools();
  };
  // Also when the port is the same, since the last start may have ended before it got this far.
  await refreshTools();

  return {
    url: urlOf(server),
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

/** Belfry's own clients find the new port. A proxy, a forward or a hook's sender does not. */
function tellOfMove({ settings, tasks, hooks, notices }: Served, from: number, to: number): void {
  const hasHooks = tasks.all().some(({ id }) => hooks.keys.shelf.get(id));
  if (!hasHooks && settings.current.webUrl === null) return;
  const { title, body } = portMoved;
  notices.raise({ id: MOVED_NOTICE, kind: 'port', title, body: body(from, to) });
}

const portOf = (server: Server): number => (server.address() as AddressInfo).port;
const urlOf = (server: Server): string => `http://${LOOPBACK}:${portOf(server)}`;

async function listen(port: number): Promise<Server> {
  const server = createServer().listen(port, LOOPBACK);
  await once(server, 'listening').catch(({ code, message }: NodeJS.ErrnoException) => {
    throw new Refusal('conflict', httpProblems.cannotListen(port, code ?? message), 'port');
  });
  return server;
}

/** Has the server answer, and makes its address known. */
function open(server: Server, engine: Served): void {
  const [port, url] = [portOf(server), urlOf(server)];
  try {
    server.on('request', doorkeeper(engine, port, url));
    if (port === readPort(engine.home)) return;
    writeDurably([urlFile(engine.home)], `${url}\n`);
    engine.notices.clear(MOVED_NOTICE);
  } catch (error) {
    server.close();
    throw storageRefusal(error, engine.home) ?? error;
  }
}
