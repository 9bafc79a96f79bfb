/** What each service would be sent for a message, without sending it. */
import type { Endpoint } from '../../electron/engine/features/channels/endpoints';
import type { Message } from '../../electron/engine/features/channels/message';
import * as bots from '../../electron/engine/features/channels/services/bots';
import { json } from '../../electron/engine/features/channels/services/json';
import { ntfy } from '../../electron/engine/features/channels/services/ntfy';
import { slack } from '../../electron/engine/features/channels/services/slack';
import { telegram } from '../../electron/engine/features/channels/services/telegram';

const FORMATS = { ...bots, slack, telegram, ntfy, json };
export type WebKind = keyof typeof FORMATS;

const SIGNED_AT = 1_599_360_473_000;
const NOWHERE: Endpoint = { url: 'http://127.0.0.1:0/hook', secret: '1:a', to: '7' };

export const messageWith = (answer: string, more: Partial<Message> = {}): Message => ({
  id: 'm1',
  event: 'run.ended',
  language: 'en',
  title: '晨报: Done',
  sections: [{ form: 'markdown', text: answer }],
  link: null,
  run: null,
  ...more,
});

export const postsOf = (kind: WebKind, message: Message, endpoint = NOWHERE) =>
  FORMATS[kind].divide(message).map((part) => FORMATS[kind].post(part, endpoint, SIGNED_AT));

/** The text of a post, where its service keeps it. */
export function textIn(kind: WebKind, body: string): string {
  if (kind === 'ntfy') return body;
  const { card, markdown, markdown_v2, text } = JSON.parse(body);
  return card?.body.elements[0].content ?? markdown?.text ?? markdown_v2?.content ?? text;
}
