import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import http, { type IncomingHttpHeaders, type IncomingMessage } from 'node:http';
import https from 'node:https';
import { text } from 'node:stream/consumers';
import { WebSocket } from 'ws';
import * as z from 'zod';
import { HostGone, HostRefusal } from '../host';

export interface HostAddress {
  origin: string;
  cookie?: { name: string; value: string } | null;
  /** How long the host may stay silent before it counts as gone. */
  timeoutMs?: number;
}

export interface HttpReply {
  status: number;
  headers: IncomingHttpHeaders;
  body: string;
}

/** The host wants a login, or no longer accepts the one it was given. */
export class LoginNeeded extends Error {
  constructor() {
    super('DSH asks for a login');
  }
}

const TIMEOUT_MS = 30_000;
/** Shorter than the 5 s after which DSH drops an idle socket, so that no call races with that. */
const IDLE_SOCKET_MS = 3000;
const TCP_KEEP_ALIVE_MS = 30_000;

export const failureSchema = z.object({ code: z.string(), message: z.string().catch('') });
const envelopeSchema = z.object({
  result: z.discriminatedUnion('ok', [
    z.object({ ok: z.literal(true), value: z.unknown().optional() }),
    z.object({ ok: z.literal(false), error: failureSchema }),
  ]),
});

/** Calls and sockets to one DSH process. Any of them failing ends them all. */
export class Connection {
  readonly origin: string;
  readonly timeoutMs: number;
  /** Whether it ended because the host refused the login. */
  loginRefused = false;
  readonly #ending = new AbortController();
  readonly #transport: typeof http | typeof https;
  readonly #agent: http.Agent;
  readonly #headers: Record<string, string>;

  constructor({ origin, cookie, timeoutMs = TIMEOUT_MS }: HostAddress) {
    this.origin = origin;
    this.timeoutMs = timeoutMs;
    this.#transport = origin.startsWith('https:') ? https : http;
    this.#agent = new this.#transport.Agent({ keepAlive: true, timeout: IDLE_SOCKET_MS });
    this.#headers = cookie ? { cookie: `${cookie.name}=${cookie.value}` } : {};
    setMaxListeners(0, this.gone);
  }

  get gone(): AbortSignal {
    return this.#ending.signal;
  }

  /** Gives the error to throw, which names the first cause. */
  end(cause: string): HostGone {
    this.#ending.abort(new HostGone(cause));
    this.#agent.destroy();
    return this.gone.reason as HostGone;
  }

  /** Ends the connection unless `work` settles in time. */
  async within<T>(work: Promise<T>): Promise<T> {
    const timer = setTimeout(() => this.end('DSH did not answer in time'), this.timeoutMs);
    const { promise: ended, reject } = Promise.withResolvers<never>();
    const onGone = (): void => reject(this.gone.reason);
    if (this.gone.aborted) onGone();
    this.gone.addEventListener('abort', onGone);
    try {
      return await Promise.race([ended, work]);
    } finally {
      clearTimeout(timer);
      this.gone.removeEventListener('abort', onGone);
    }
  }

  async request(method: 'GET' | 'HEAD' | 'POST', path: string, json?: object): Promise<HttpReply> {
    this.gone.throwIfAborted();
    const reply = await this.within(
      this.#exchange(method, path, json).catch((error: unknown) => {
        throw this.#lost(error);
      }),
    );
    if (reply.status === 401) throw this.#rejected(reply.status);
    return reply;
  }

  /** One unary call, in the envelope that both dialects use. */
  async call(method: string, payload: object, rpcId: string = randomUUID()): Promise<unknown> {
    const envelope = { type: 'client-request', rpcId, method, payload };
    const { status, body } = await this.request('POST', `/api/${method}`, envelope);
    if (status === 404) throw new HostRefusal('unknown-method', `DSH has no call ${method}`);
    if (status >= 400 && status < 500) {
      throw new HostRefusal(`http-${status}`, `DSH answered ${method} with HTTP ${status}`);
    }
    const result = envelopeSchema.safeParse(parseJson(body)).data?.result;
    // Without an answer in DSH's own form, nothing says whether the call took effect.
    if (!result) throw this.end(`The answer to ${method} (HTTP ${status}) is not from DSH`);
    if (!result.ok) throw refusalOf(result.error);
    return result.value;
  }

  /** A socket whose loss ends the connection. `close` is the one way to give it up. */
  async openSocket(path: string, onFrame?: (frame: Buffer) => void): Promise<HostSocket> {
    this.gone.throwIfAborted();
    const socket = new WebSocket(new URL(path, this.origin), {
      headers: this.#headers,
      perMessageDeflate: false,
    });
    let wanted = true;
    const close = (): void => {
      wanted = false;
      this.gone.removeEventListener('abort', close);
      socket.terminate();
    };
    this.gone.addEventListener('abort', close);
    socket.on('error', (error) => wanted && this.#lost(error));
    socket.on('close', () => wanted && this.end('DSH closed the connection'));
    socket.on('unexpected-response', (_, { statusCode }) => this.#rejected(statusCode));
    // The system's probes find a peer that vanished, at no cost to this process.
    socket.on('upgrade', (response) => response.socket.setKeepAlive(true, TCP_KEEP_ALIVE_MS));
    if (onFrame) socket.on('message', (frame: Buffer) => wanted && onFrame(frame));
    await this.within(new Promise((resolve) => socket.once('open', resolve)));
    return { socket, close };
  }

  async #exchange(method: string, path: string, json?: object): Promise<HttpReply> {
    const headers = { ...this.#headers, ...(json && { 'content-type': 'application/json' }) };
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      this.#transport
        .request(new URL(path, this.origin), { method, headers, agent: this.#agent }, resolve)
        .on('error', reject)
        .end(json && JSON.stringify(json));
    });
    const body = await text(response);
    return { status: response.statusCode ?? 0, headers: response.headers, body };
  }

  #lost(error: unknown): HostGone {
    const code = error instanceof Error && 'code' in error ? error.code : 'connection lost';
    return this.end(`DSH cannot be reached (${String(code)})`);
  }

  #rejected(status: number | undefined): HostGone {
    this.loginRefused ||= status === 401;
    return this.end(`DSH refused the connection with HTTP ${status}`);
  }
}

export interface HostSocket {
  socket: WebSocket;
  close(): void;
}

/** The dialects spell a code `session-not-found` and `session/not-found`; the first is kept. */
export function refusalOf({ code, message }: z.output<typeof failureSchema>): HostRefusal {
  return new HostRefusal(code.replace('/', '-'), message);
}

export function parseJson(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}
