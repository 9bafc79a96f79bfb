import { unescape } from 'node:querystring';
import type { ChannelKind } from '../../../../shared/channel';
import type { Text } from '../../../../shared/text';
import { SECOND } from '../../../../shared/time';
import type { Endpoint, Message, Post } from './format';
import { FORMATS } from './formats';
import { sendProblems } from './messages';

const TIMEOUT = 15 * SECOND;
const REPLY_BYTES = 64 * 1024;
const WORDS_SHOWN = 200;

export interface SendFailure {
  /** Never holds the address or the key. */
  problem: Text;
  final: boolean;
  /** How long the service asked to be left alone. */
  retryAfterMs: number;
}

/** One attempt. Null if the service took the message. */
export async function send(
  kind: ChannelKind,
  endpoint: Endpoint,
  message: Message,
  signal?: AbortSignal,
): Promise<SendFailure | null> {
  const format = FORMATS[kind];
  const { url, headers, body } = withBasicLogin(format.post(message, endpoint, Date.now()));
  const timeout = AbortSignal.timeout(TIMEOUT);
  let response: Response;
  let reply: string;
  try {
    response = await fetch(url, {
      method: 'POST',
      headers,
      body,
      redirect: 'manual',
      signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
    });
    reply = await readStart(response);
  } catch (error) {
    const problem = timeout.aborted ? sendProblems.timeout : sendProblems.network(codeOf(error));
    return { problem, final: false, retryAfterMs: 0 };
  }

  const { status } = response;
  if (status >= 300 && status < 400) {
    return { problem: sendProblems.redirect, final: true, retryAfterMs: 0 };
  }
  const objection = format.objection(reply);
  if (response.ok && objection === null) return null;
  const words = redact(objection?.words ?? '', endpoint).slice(0, WORDS_SHOWN);
  const rejected = status >= 400 && status < 500 && status !== 408 && status !== 429;
  return {
    problem:
      response.ok && words === ''
        ? sendProblems.strangeReply
        : sendProblems.refused(response.ok ? words : `HTTP ${status} ${words}`.trim()),
    final: rejected || objection?.final === true,
    retryAfterMs: (Number(response.headers.get('retry-after')) || 0) * SECOND,
  };
}

/** `fetch` refuses an address with a user and password in it. */
function withBasicLogin(post: Post): Post {
  const { username, password } = post.url;
  if (username === '' && password === '') return post;
  const url = new URL(post.url);
  url.username = url.password = '';
  const login = Buffer.from(unescape(`${username}:${password}`)).toString('base64');
  return { ...post, url, headers: { authorization: `Basic ${login}`, ...post.headers } };
}

async function readStart(response: Response): Promise<string> {
  let bytes = Buffer.alloc(0);
  for await (const chunk of response.body ?? []) {
    bytes = Buffer.concat([bytes, chunk as Uint8Array]);
    if (bytes.length >= REPLY_BYTES) break;
  }
  return bytes.toString();
}

/** Only the code, since the message of a network error can name the address. */
function codeOf(error: unknown): string {
  const cause = error instanceof Error ? error.cause : null;
  return cause instanceof Error && 'code' in cause ? String(cause.code) : 'ERR_FETCH';
}

/** A service may quote the request in its error. */
function redact(words: string, endpoint: Endpoint): string {
  const { host, password, pathname, searchParams } = new URL(endpoint.url);
  const parts = [host, ...pathname.split('/'), ...searchParams.values()];
  return [endpoint.url, endpoint.secret, password, ...parts.filter((part) => part.length >= 6)]
    .filter((secret): secret is string => Boolean(secret))
    .reduce((rest, secret) => rest.replaceAll(secret, '…'), words);
}
