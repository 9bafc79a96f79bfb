import type { ChannelKind } from '../../../../shared/channel';
import { invalid } from '../../../../shared/refusal';
import type { Secrets } from '../../store/secrets';
import type { Endpoint } from './format';
import { channelMessages } from './messages';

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

const WITHOUT_SECRET: ChannelKind[] = ['wecom', 'slack'];

/** Whether what the user typed needs nothing of what is stored. */
export const isWhole = (kind: ChannelKind, typed: { url?: string; secret?: string }): boolean =>
  Boolean(typed.url?.trim()) && (typed.secret !== undefined || WITHOUT_SECRET.includes(kind));

/** What the user typed, laid over what is stored. An empty secret removes the stored one. */
export function editedEndpoint(
  kind: ChannelKind,
  typed: { url?: string; secret?: string },
  stored: Endpoint | null,
): Endpoint {
  const address = typed.url?.trim() || stored?.url;
  if (!address) throw invalid('url', channelMessages.addressNeeded);
  const url = URL.parse(address);
  if (url?.protocol !== 'https:' && url?.protocol !== 'http:') {
    throw invalid('url', channelMessages.badAddress);
  }
  const secret = (typed.secret ?? stored?.secret)?.trim() || null;
  if (kind === 'ntfy') {
    url.pathname = url.pathname.replace(/\/$/, '');
    if (url.pathname === '/') throw invalid('url', channelMessages.topicNeeded);
    if (/[^!-~]/.test(secret ?? '')) throw invalid('secret', channelMessages.badToken);
  }
  return { url: url.href, secret };
}
