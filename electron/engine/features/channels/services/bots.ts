// The group bots of Feishu, DingTalk and WeCom. Each reads its own part of Markdown.
import { createHmac } from 'node:crypto';
import type { Nodes } from 'mdast';
import * as z from 'zod';
import { MINUTE, SECOND } from '../../../../../shared/time';
import { jsonBytes, utf8Bytes } from '../markdown/fit';
import { withoutMarkup, withoutMentions } from '../markdown/inert';
import { textNode } from '../markdown/parse';
import { asBasic, rewrite } from '../markdown/simplify';
import { markdownOf } from '../markdown/write';
import { inParts } from './parts';
import type { Part } from './service';
import { jsonPost, parseReply, webhook, type Objection } from './webhook';

/** Feishu and DingTalk take 20,000 bytes. The rest is room for the envelope and the signature. */
const BOT_BYTES = 19_000;
const WECOM_BYTES = 4096;
const FEISHU_TABLES = 4;
/** They allow 20. Two are left for whatever else uses the bot. */
const BOT_LIMITS = [{ sends: 18, withinMs: MINUTE }];

const replySchema = z.union([
  z.object({ code: z.number(), msg: z.string().default('') }),
  z
    .object({ errcode: z.coerce.number(), errmsg: z.string().default('') })
    .transform(({ errcode, errmsg }) => ({ code: errcode, msg: errmsg })),
]);

/** These bots answer HTTP 200 whatever happened. Only a code of 0 means that the message went. */
const objectionBy =
  (finalCodes: number[], rests: Record<number, number>) =>
  (reply: string): Objection | null => {
    const said = parseReply(replySchema, reply);
    if (said === null) return { words: '' };
    const { code, msg } = said;
    if (code === 0) return null;
    return { words: `${code} ${msg}`, final: finalCodes.includes(code), retryAfterMs: rests[code] };
  };

const titleOf = ({ title }: Part): string => withoutMentions(withoutMarkup(title));

const withTitle = ({ title, tree }: Part): string =>
  markdownOf({
    ...tree,
    children: [{ type: 'heading', depth: 3, children: [textNode(title)] }, ...tree.children],
  });

const tablesIn = (node: Nodes): number =>
  node.type === 'table'
    ? 1
    : 'children' in node
      ? node.children.map(tablesIn).reduce((sum, count) => sum + count, 0)
      : 0;

const cardOf = (part: Part): object => ({
  schema: '2.0',
  header: { title: { tag: 'plain_text', content: titleOf(part) } },
  body: { elements: [{ tag: 'markdown', content: markdownOf(part.tree) }] },
});

export const feishu = webhook({
  limits: [
    { sends: 5, withinMs: SECOND },
    { sends: 100, withinMs: MINUTE },
  ],
  divide: inParts(
    (part) => tablesIn(part.tree) <= FEISHU_TABLES && jsonBytes(cardOf(part)) <= BOT_BYTES,
  ),
  post(part, { url, secret }, now) {
    const timestamp = String(Math.floor(now / SECOND));
    // The string to sign is the key, and the data is empty.
    const signature = secret && {
      timestamp,
      sign: createHmac('sha256', `${timestamp}\n${secret}`).digest('base64'),
    };
    return jsonPost(new URL(url), { ...signature, msg_type: 'interactive', card: cardOf(part) });
  },
  // A wrong address, signature, IP address or keyword.
  objection: objectionBy([19001, 19021, 19022, 19024], {}),
});

const pageOf = (part: Part): object => ({ title: titleOf(part), text: withTitle(part) });

export const dingtalk = webhook({
  limits: BOT_LIMITS,
  divide: inParts(
    (part) => jsonBytes(pageOf(part)) <= BOT_BYTES,
    (tree) => rewrite(tree, asBasic),
  ),
  post(part, endpoint, now) {
    const { secret } = endpoint;
    const url = new URL(endpoint.url);
    if (secret) {
      const sign = createHmac('sha256', secret).update(`${now}\n${secret}`).digest('base64');
      url.searchParams.set('timestamp', String(now));
      url.searchParams.set('sign', sign);
    }
    const at = { isAtAll: false };
    return jsonPost(url, { msgtype: 'markdown', msgUuid: part.id, markdown: pageOf(part), at });
  },
  objection: objectionBy(
    // A wrong token or security setting; a group or bot that is gone; refused or overlong content.
    [300005, 310000, 400013, 400101, 400102, 400106, 430101, 430102, 430104, 460101],
    { 410100: 10 * MINUTE },
  ),
});

export const wecom = webhook({
  limits: BOT_LIMITS,
  divide: inParts((part) => utf8Bytes(withTitle(part)) <= WECOM_BYTES),
  post: (part, { url }) =>
    jsonPost(new URL(url), { msgtype: 'markdown_v2', markdown_v2: { content: withTitle(part) } }),
  // A wrong key.
  objection: objectionBy([93000], { 45009: MINUTE }),
});
