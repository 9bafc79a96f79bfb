// Where a channel sends, and as whom. All of it is kept as one secret.
import { unescape } from 'node:querystring';
import * as z from 'zod';
import {
  CHANNEL_FIELDS,
  type ChannelKind,
  type EndpointField,
  type TypedEndpoint,
} from '../../../../shared/channel';
import { invalid } from '../../../../shared/refusal';
import type { Secrets } from '../../store/secrets';
import { endpointProblems as problems } from './messages';
import { bareHost, isOnThisComputer } from './proxy';

export interface Endpoint {
  url: string;
  /** A signing key, a token or a password. */
  secret: string | null;
  /** Telegram's chat, or mail addresses with commas between them. */
  to?: string;
  from?: string;
  user?: string;
}

const TELEGRAM_API = 'https://api.telegram.org/';
/** The ports at which TLS starts at once. */
const TLS_PORTS = ['465', '994'];

export const keyOf = (channelId: string): string => `channel:${channelId}`;

export function readEndpoint(secrets: Secrets, channelId: string): Endpoint | null {
  return JSON.parse(secrets.get(keyOf(channelId)) ?? 'null') as Endpoint | null;
}

/** Null deletes it. */
export function writeEndpoint(
  secrets: Secrets,
  channelId: string,
  endpoint: Endpoint | null,
): void {
  secrets.set(keyOf(channelId), endpoint && JSON.stringify(endpoint));
}

/** What a service counts sends by: a bot's address, a bot in one chat, a server, or a mail account. */
export function senderOf(kind: ChannelKind, { url, secret, to, user }: Endpoint): string {
  if (kind === 'telegram') return [url, secret, to].join(' ');
  return kind === 'ntfy' ? new URL(url).origin : [url, user].join(' ');
}

/** An empty address counts as left out. Any other empty field removes what is stored. */
export const isTyped = (typed: TypedEndpoint, field: EndpointField): boolean =>
  field === 'url' ? Boolean(typed.url?.trim()) : typed[field] !== undefined;

/** Whether what the user typed needs nothing of what is stored. */
export const isWhole = (kind: ChannelKind, typed: TypedEndpoint): boolean =>
  CHANNEL_FIELDS[kind].every((field) => isTyped(typed, field));

/** What the user typed, laid over what is stored. */
export function editedEndpoint(
  kind: ChannelKind,
  typed: TypedEndpoint,
  stored: Endpoint | null,
): Endpoint {
  const value = (field: EndpointField): string =>
    (isTyped(typed, field) ? typed[field] : stored?.[field])?.trim() ?? '';
  if (kind === 'email') return mailEndpoint(value);
  const stray = (['to', 'from', 'user'] as const).find(
    (field) => value(field) && !CHANNEL_FIELDS[kind].includes(field),
  );
  if (stray) throw invalid(stray, problems.notForKind);
  const url = webAddress(value('url') || (kind === 'telegram' ? TELEGRAM_API : ''));
  const secret = value('secret') || null;
  if (kind === 'telegram') return telegramEndpoint(url, value);
  if (kind === 'ntfy') {
    url.pathname = url.pathname.replace(/\/$/, '');
    if (url.pathname === '/') throw invalid('url', problems.topicNeeded);
    if (/[^!-~]/.test(secret ?? '')) throw invalid('secret', problems.badToken);
  }
  return { url: url.href, secret };
}

type Read = (field: EndpointField) => string;

function webAddress(address: string): URL {
  if (!address) throw invalid('url', problems.addressNeeded);
  const url = URL.parse(address);
  if (url?.protocol !== 'https:' && url?.protocol !== 'http:')
    throw invalid('url', problems.badAddress);
  return url;
}

/** People also paste the whole address of a method, which holds the token and may hold the chat. */
function telegramEndpoint(url: URL, value: Read): Endpoint {
  const [, base = url.pathname, pasted] = /^(.*)\/bot(\d+:[\w-]+)/.exec(url.pathname) ?? [];
  const secret = pasted ?? value('secret').replace(/^bot/, '');
  if (!/^\d+:[\w-]+$/.test(secret)) throw invalid('secret', problems.botTokenNeeded);
  const to = value('to') || (url.searchParams.get('chat_id') ?? '');
  if (!/^(-?\d+|@\w+)$/.test(to)) throw invalid('to', problems.chatNeeded);
  return { url: url.origin + (base || '/'), secret, to };
}

function mailEndpoint(value: Read): Endpoint {
  const server = value('url');
  const url = URL.parse(server.includes('://') ? server : `smtp://${server}`);
  if (!url || !/^smtps?:$/.test(url.protocol) || !/^[\w.:-]+$/.test(bareHost(url)))
    throw invalid('url', problems.serverNeeded);
  const isTls =
    url.protocol === 'smtps:' ||
    TLS_PORTS.includes(url.port) ||
    !(url.port || server.includes('://'));
  const user = unescape(url.username) || value('user') || undefined;
  const secret = unescape(url.password) || value('secret') || null;
  const to = mailboxes(value, 'to');
  if (to.length === 0) throw invalid('to', problems.badMailbox(''));
  const [from, second] = mailboxes(value, 'from');
  if (second) throw invalid('from', problems.oneSender);
  if (secret && !user) throw invalid('user', problems.userNeeded);
  if (user && !secret) throw invalid('secret', problems.passwordNeeded);
  const address = isTls
    ? `smtps://${url.hostname}:${url.port || 465}`
    : `smtp://${url.hostname}:${url.port || 587}`;
  return { url: address, secret, to: to.join(','), from, user };
}

const mailbox = z.email({ pattern: z.regexes.html5Email });

/** Takes a list as a mail program copies it: `Ada <ada@example.com>; bo@example.com`. */
function mailboxes(value: Read, field: 'to' | 'from'): string[] {
  const addresses = value(field)
    .replace(/(?:"[^"]*"|[^,;，；、<>@"])*<([^<>]*)>/g, ',$1,')
    .split(/[\s,;，；、]+/)
    .filter(Boolean);
  const bad = addresses.find((address) => !mailbox.safeParse(address).success);
  if (bad !== undefined) throw invalid(field, problems.badMailbox(bad));
  return addresses;
}

interface SmtpServer extends Record<'secure' | 'requireTLS' | 'ignoreTLS', boolean> {
  host: string;
  port: number;
  auth?: { user: string; pass: string };
}

/** A password leaves this computer only inside TLS. A relay on it seldom has a valid certificate. */
export function smtpServerOf({ url: address, user, secret }: Endpoint): SmtpServer {
  const url = new URL(address);
  const isLocal = isOnThisComputer(url);
  return {
    host: bareHost(url),
    port: Number(url.port),
    secure: url.protocol === 'smtps:',
    requireTLS: secret !== null && !isLocal,
    ignoreTLS: isLocal && secret === null,
    ...(user && secret && { auth: { user, pass: secret } }),
  };
}
