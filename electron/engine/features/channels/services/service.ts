import type { Root } from 'mdast';
import type { Text } from '../../../../../shared/text';
import { SECOND } from '../../../../../shared/time';
import type { Endpoint } from '../endpoints';
import type { Message } from '../message';
import type { Limit } from '../pace';

export const TIMEOUT = 15 * SECOND;
const WORDS_SHOWN = 200;

/** As much of a message as goes in one send. Its id and title are its own. */
export interface Part extends Message {
  tree: Root;
}

export interface SendFailure {
  /** Never holds the address or the key. */
  problem: Text;
  /** Sending the same again cannot help. */
  final: boolean;
  /** How long the service asked to be left alone. */
  retryAfterMs: number;
}

export interface Way {
  endpoint: Endpoint;
  /** Null: directly. */
  proxy: URL | null;
  signal: AbortSignal;
}

/** One service's way of taking a message. */
export interface Service {
  limits: Limit[];
  /** The message as the parts to send, in order. */
  divide(message: Message): Part[];
  /** One attempt. Null if the service took it. */
  send(part: Part, way: Way): Promise<SendFailure | null>;
}

export const failed = (problem: Text, final = false, retryAfterMs = 0): SendFailure => ({
  problem,
  final,
  retryAfterMs,
});

/** What may be shown of a service's words, which can quote the request. */
export function redact(words: string, endpoint: Endpoint): string {
  const { host, password, pathname, searchParams } = new URL(endpoint.url);
  const { to = '', from = '', user = '' } = endpoint;
  const parts = [
    ...to.split(','),
    from,
    user,
    host,
    ...pathname.split('/'),
    ...searchParams.values(),
  ];
  return [endpoint.url, endpoint.secret, password, ...parts.filter((part) => part.length >= 6)]
    .filter((secret): secret is string => Boolean(secret))
    .reduce((rest, secret) => rest.replaceAll(secret, '…'), words)
    .slice(0, WORDS_SHOWN);
}
