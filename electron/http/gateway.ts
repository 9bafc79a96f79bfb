import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type RequestListener, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Engine } from '../engine/engine';
import { writeDurably } from '../engine/store/durable-file';
import { storageRefusal } from '../engine/store/storage-errors';
import {
  LOOPBACK,
  MCP_PATH,
  proof,
  PROOF_PATH,
  readPort,
  readToken,
  tokenFile,
  urlFile,
} from '../engine/store/api-address';
import { bearsToken, denialAnswer, isForeign, type Denial } from './guards';

type Served = Pick<Engine, 'home' | 'secrets' | 'log' | 'execute' | 'call' | 'refreshTools'>;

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

/** Turns strangers away, and loads the routes for the first caller who is let in. */
function doorkeeper(engine: Served, port: number, url: string): RequestListener {
  const tokens = { api: apiToken(engine.home), mcp: mcpToken(engine) };
  let routes: Promise<RequestListener> | undefined;

  return (request, response) => {
    const [path = '', query] = (request.url ?? '').split('?', 2);
    response.setHeader('cache-control', 'no-store').setHeader('x-content-type-options', 'nosniff');
    if (isForeign(request.headers, port)) return turnAway(response, 'untrusted_origin', path);
    if (path === PROOF_PATH) {
      const challenge = new URLSearchParams(query).get('challenge') ?? '';
      return void response.end(proof(tokens.api, port, challenge));
    }
    // DSH's configuration holds the MCP token, so that one opens nothing else.
    const admitted =
      bearsToken(request.headers, tokens.api) ||
      (path === MCP_PATH && bearsToken(request.headers, tokens.mcp));
    if (!admitted) {
      return turnAway(response.setHeader('www-authenticate', 'Bearer'), 'unauthorized', path);
    }
    routes ??= import('./routes').then(({ routeListener }) => routeListener(engine, url));
    routes
      .then((route) => route(request, response))
      .catch((error: unknown) => {
        engine.log.error('in the gateway', error);
        response.destroy();
      });
  };
}

function turnAway(response: ServerResponse, denial: Denial, path: string): void {
  const { status, body } = denialAnswer(denial, path);
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}

const newToken = (): string => randomBytes(32).toString('base64url');

function apiToken(home: string): string {
  const saved = readToken(home);
  if (saved !== null && /^[\w-]{32,}$/.test(saved)) return saved;
  const token = newToken();
  writeDurably([tokenFile(home)], `${token}\n`);
  return token;
}

function mcpToken({ secrets }: Served): string {
  const token = secrets.get('mcp-token') ?? newToken();
  secrets.set('mcp-token', token);
  return token;
}
