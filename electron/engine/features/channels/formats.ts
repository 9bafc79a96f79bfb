import { hasEndedTask } from '../../../../shared/run';
import { createHmac } from 'node:crypto';
import * as z from 'zod';
import type { ChannelKind } from '../../../../shared/channel';
import { SECOND } from '../../../../shared/time';
import { jsonPost, type Format, type Message, type Objection } from './format';
import { defuse, fit, jsonBytes, utf8Bytes } from './plain-text';

/** Feishu and DingTalk take 20,000 bytes. The rest is room for the title and the envelope. */
const BOT_TEXT_BYTES = 18_000;
const WECOM_TEXT_BYTES = 2048;
/** Slack splits a longer text into several messages. */
const SLACK_CHARACTERS = 4000;
/** At 4,096 bytes ntfy turns a message into an attachment. */
const NTFY_BYTES = 4000;
const JSON_ANSWER_BYTES = 256 * 1024;

const wholeText = ({ title, body }: Message): string => `${title}\n\n${body}`.trimEnd();

function parseReply<Schema extends z.ZodType>(
  schema: Schema,
  reply: string,
): z.output<Schema> | null {
  try {
    return schema.parse(JSON.parse(reply));
  } catch {
    return null;
  }
}

const botReplySchema = z.union([
  z.object({ code: z.number(), msg: z.string().default('') }),
  z
    .object({ errcode: z.coerce.number(), errmsg: z.string().default('') })
    .transform(({ errcode, errmsg }) => ({ code: errcode, msg: errmsg })),
]);

/** These bots answer HTTP 200 whatever happened. Only a code of 0 means that the message went. */
const botObjection =
  (finalCodes: number[]) =>
  (reply: string): Objection | null => {
    const said = parseReply(botReplySchema, reply);
    if (said === null) return { words: '', final: false };
    if (said.code === 0) return null;
    return { words: `${said.code} ${said.msg}`, final: finalCodes.includes(said.code) };
  };

const feishu: Format = {
  post(message, { url, secret }, now) {
    const timestamp = String(Math.floor(now / SECOND));
    // The string to sign is the key, and the data is empty.
    const signature = secret && {
      timestamp,
      sign: createHmac('sha256', `${timestamp}\n${secret}`).digest('base64'),
    };
    const text = fit(defuse(message.body || message.title), BOT_TEXT_BYTES, jsonBytes);
    const page = { title: defuse(message.title), content: [[{ tag: 'text', text }]] };
    return jsonPost(new URL(url), {
      ...signature,
      msg_type: 'post',
      content: { post: { zh_cn: page } },
    });
  },
  // A wrong address, signature, IP address or keyword.
  objection: botObjection([19001, 19021, 19022, 19024]),
};

const dingtalk: Format = {
  post(message, endpoint, now) {
    const { secret } = endpoint;
    const url = new URL(endpoint.url);
    if (secret) {
      const sign = createHmac('sha256', secret).update(`${now}\n${secret}`).digest('base64');
      url.searchParams.set('timestamp', String(now));
      url.searchParams.set('sign', sign);
    }
    return jsonPost(url, {
      msgtype: 'text',
      msgUuid: message.id,
      text: { content: fit(defuse(wholeText(message)), BOT_TEXT_BYTES, jsonBytes) },
      at: { isAtAll: false },
    });
  },
  // A failed security setting, a disbanded group, a disabled bot, or a message that is too long.
  objection: botObjection([310000, 400013, 400102, 460101]),
};

const wecom: Format = {
  post: (message, { url }) =>
    jsonPost(new URL(url), {
      msgtype: 'text',
      text: { content: fit(defuse(wholeText(message)), WECOM_TEXT_BYTES, utf8Bytes) },
    }),
  // A wrong key.
  objection: botObjection([93000]),
};

const escapeForSlack = (words: string): string =>
  words.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

const slack: Format = {
  post(message, { url }) {
    const text = fit(wholeText(message), SLACK_CHARACTERS, (cut) => escapeForSlack(cut).length);
    return jsonPost(new URL(url), {
      text: escapeForSlack(text),
      mrkdwn: false,
      link_names: false,
      unfurl_links: false,
      unfurl_media: false,
    });
  },
  objection(reply) {
    const word = /^\w+$/.exec(reply.trim())?.[0] ?? '';
    return word === 'ok' ? null : { words: word, final: false };
  },
};

const ntfyReplySchema = z.object({ id: z.string().optional(), error: z.string().optional() });

const ntfy: Format = {
  post(message, endpoint) {
    const url = new URL(endpoint.url);
    // A header could not hold Chinese, and a line break in one would start another.
    url.searchParams.set('title', message.title);
    return {
      url,
      headers: {
        'content-type': 'text/plain; charset=utf-8',
        ...(endpoint.secret && { authorization: `Bearer ${endpoint.secret}` }),
      },
      body: fit(message.body || message.title, NTFY_BYTES, utf8Bytes),
    };
  },
  objection(reply) {
    const said = parseReply(ntfyReplySchema, reply);
    return said?.id ? null : { words: said?.error ?? '', final: false };
  },
};

const json: Format = {
  post({ id, title, body, run }, { url, secret }, now) {
    const post = jsonPost(new URL(url), {
      id,
      event: run ? 'run.ended' : 'test',
      title,
      text: fit(body, BOT_TEXT_BYTES, jsonBytes),
      run: run && {
        id: run.id,
        taskId: run.taskId,
        taskName: run.taskName,
        state: run.state,
        reason: run.reason,
        attention: run.attention,
        endedTask: hasEndedTask(run),
        dueAt: run.dueAt,
        finishedAt: run.finishedAt,
        conversationId: run.conversationId,
        answer: run.answer && fit(run.answer, JSON_ANSWER_BYTES, jsonBytes),
      },
    });
    if (secret) {
      const timestamp = String(Math.floor(now / SECOND));
      const digest = createHmac('sha256', secret).update(`${timestamp}.${post.body}`).digest('hex');
      post.headers['belfry-timestamp'] = timestamp;
      post.headers['belfry-signature'] = `sha256=${digest}`;
    }
    return post;
  },
  objection: () => null,
};

export const FORMATS: Record<ChannelKind, Format> = { feishu, dingtalk, wecom, slack, ntfy, json };
