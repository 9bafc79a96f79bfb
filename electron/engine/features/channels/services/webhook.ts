// Sending by HTTP, for every service but email.
import { unescape } from 'node:querystring';
import { Agent, ProxyAgent, request, type Dispatcher } from 'undici';
import type * as z from 'zod';
import { SECOND } from '../../../../../shared/time';
import type { Endpoint } from '../endpoints';
import { sendProblems } from '../messages';
import { failed, redact, TIMEOUT } from './service';
import type { Part, SendFailure, Service, Way } from './service';

const REPLY_BYTES = 64 * 1024;

export interface Post {
  url: URL;
  headers: Record<string, string>;
  body: string;
}

/** What a service said against a message. */
export interface Objection extends Partial<Pick<SendFailure, 'final' | 'retryAfterMs'>> {
  words: string;
}

export interface Format extends Omit<Service, 'send'> {
  post(part: Part, endpoint: Endpoint, now: number): Post;
  /** Reads the reply's body. Null if it holds no objection; the HTTP status is judged apart. */
  objection(reply: string): Objection | null;
}

export const webhook = (format: Format): Format & Service => ({
  ...format,
  send: (part, way) => send(format, part, way),
});

export const jsonPost = (url: URL, value: unknown): Post => ({
  url,
  headers: { 'content-type': 'application/json; charset=utf-8' },
  body: JSON.stringify(value),
});

export function parseReply<Schema extends z.ZodType>(
  schema: Schema,
  reply: string,
): z.output<Schema> | null {
  try {
    return schema.parse(JSON.parse(reply));
  } catch {
    return null;
  }
}

async function send(format: Format, part: Part, way: Way): Promise<SendFailure | null> {
  const { endpoint, proxy, signal } = way;
  const { url, headers, body } = withBasicLogin(format.post(part, endpoint, Date.now()));
  const timeout = AbortSignal.timeout(TIMEOUT);
  // Many proxies open a tunnel only to port 443, so plain HTTP is forwarded instead.
  const dispatcher = proxy ? new ProxyAgent({ uri: proxy.href, proxyTunnel: false }) : new Agent();
  const either = AbortSignal.any([signal, timeout]);
  // A request does not heed its signal while it is still connecting.
  const hangUp = (): void => void dispatcher.destroy().catch(() => {});
  either.addEventListener('abort', hangUp);
  try {
    const response = await request(url, {
      method: 'POST',
      headers: { 'user-agent': 'Belfry', ...headers },
      body,
      dispatcher,
      signal: either,
    });
    return judge(response, format.objection(await readStart(response)), way);
  } catch (error) {
    return failed(sendProblems.unreachable(timeout.aborted ? null : codeOf(error), proxy));
  } finally {
    either.removeEventListener('abort', hangUp);
    hangUp();
  }
}

function judge(
  { statusCode: status, headers }: Dispatcher.ResponseData,
  objection: Objection | null,
  { endpoint, proxy }: Way,
): SendFailure | null {
  if (status >= 300 && status < 400) return failed(sendProblems.redirect, true);
  const isOk = status < 300;
  if (isOk && objection === null) return null;
  const words = redact(objection?.words ?? '', endpoint);
  if (isOk && words === '') return failed(sendProblems.strangeReply);
  const said = isOk ? words : `HTTP ${status} ${words}`.trim();
  const isRejected = status >= 400 && status < 500 && status !== 408 && status !== 429;
  // A proxy that forwards plain HTTP may have answered in the service's place.
  const mayBeProxy = proxy && words === '' && endpoint.url.startsWith('http:');
  return failed(
    mayBeProxy ? sendProblems.unreachable(said, proxy) : sendProblems.refused(said),
    isRejected || objection?.final === true,
    objection?.retryAfterMs ?? (Number(headers['retry-after']) || 0) * SECOND,
  );
}

function withBasicLogin(post: Post): Post {
  const { username, password } = post.url;
  if (username === '' && password === '') return post;
  const url = new URL(post.url);
  url.username = url.password = '';
  const login = Buffer.from(unescape(`${username}:${password}`)).toString('base64');
  return { ...post, url, headers: { authorization: `Basic ${login}`, ...post.headers } };
}

async function readStart({ body }: Dispatcher.ResponseData): Promise<string> {
  let bytes = Buffer.alloc(0);
  for await (const chunk of body) {
    bytes = Buffer.concat([bytes, chunk as Uint8Array]);
    if (bytes.length >= REPLY_BYTES) break;
  }
  return bytes.toString();
}

/** Only a code, since the message of a network error can name the address. */
function codeOf(error: unknown): string {
  if (!(error instanceof Error)) return 'ERR_REQUEST';
  const status = /^Proxy .*\((\d{3})\)/.exec(error.message)?.[1];
  return status ? `HTTP ${status}` : 'code' in error ? String(error.code) : error.name;
}
