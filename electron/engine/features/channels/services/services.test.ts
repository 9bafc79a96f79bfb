import { createHmac } from 'node:crypto';
import { afterAll, beforeEach, describe, expect, it } from 'vitest';
import { startWebhook, type WebhookReply } from '../../../../../e2e/rig/webhook';
import type { Endpoint } from '../endpoints';
import { messageWith, postsOf, type WebKind } from '../../../../../e2e/rig/channel-posts';
import { SERVICES } from '.';

// Worked out with `openssl dgst -sha256 -hmac` for the key "demo", at 1599360473.
const FEISHU_SIGNATURE = 'l1N0gAcBjdwBvGm1xMjOF0XSyaLRpR7tuO5dHfhAYc8=';
const DINGTALK_SIGNATURE = 'eblRZvilBzXa6Ce18IeBM4pMy1rYNWKicaCg6VMwQe0=';

const ACCEPTED: Record<WebKind, WebhookReply> = {
  feishu: { body: { code: 0, msg: 'success', data: {} } },
  dingtalk: { body: { errcode: 0, errmsg: 'ok' } },
  wecom: { body: { errcode: 0, errmsg: 'ok' } },
  slack: { body: 'ok' },
  telegram: { body: { ok: true, result: { message_id: 1 } } },
  ntfy: { body: { id: 'sPs71M8A2T', event: 'message' } },
  json: { status: 204 },
};

const message = messageWith('All is well.');
const webhook = await startWebhook();
const endpoint = { url: `${webhook.origin}/hook/path-token?key=query-token`, secret: 'demo' };
afterAll(() => webhook.close());
beforeEach(() => void (webhook.received.length = 0));

async function send(kind: WebKind, to: Endpoint) {
  const service = await SERVICES[kind]();
  const way = { endpoint: to, proxy: null, signal: new AbortController().signal };
  return service.send(service.divide(message)[0]!, way);
}

function sendAnswered(kind: WebKind, reply: WebhookReply) {
  webhook.reply = () => reply;
  return send(kind, endpoint);
}

describe('a post', () => {
  const postOf = (kind: WebKind) => postsOf(kind, message, endpoint)[0]!;

  it('is signed as each service asks', () => {
    expect(JSON.parse(postOf('feishu').body)).toMatchObject({
      timestamp: '1599360473',
      sign: FEISHU_SIGNATURE,
    });
    expect(Object.fromEntries(postOf('dingtalk').url.searchParams)).toEqual({
      key: 'query-token',
      timestamp: '1599360473000',
      sign: DINGTALK_SIGNATURE,
    });
    expect(postOf('ntfy').headers.authorization).toBe('Bearer demo');
    const { headers, body } = postOf('json');
    const digest = createHmac('sha256', 'demo').update(`1599360473.${body}`).digest('hex');
    expect(headers['belfry-signature']).toBe(`sha256=${digest}`);
  });
});

describe('sending', () => {
  it.each(Object.keys(ACCEPTED) as WebKind[])('reaches %s', async (kind) => {
    expect(await sendAnswered(kind, ACCEPTED[kind])).toBeNull();
    const { url, body } = webhook.received[0]!;
    expect(body).toContain('All is well.');
    expect(url.searchParams.get('title') ?? body).toContain(message.title);
  });

  it.each([
    ['feishu', { body: { code: 19021, msg: 'sign match fail' } }, '19021 sign match fail', true],
    ['feishu', { body: { code: 11232, msg: 'frequency limited' } }, '11232', false],
    ['dingtalk', { body: { errcode: 310000, errmsg: 'sign not match' } }, 'sign not match', true],
    ['dingtalk', { body: { errcode: 410100, errmsg: 'too fast' } }, '410100', false],
    ['wecom', { body: { errcode: 93000, errmsg: 'invalid webhook url' } }, '93000', true],
    ['wecom', { body: '<html>Log in to this network</html>' }, 'Check the address', false],
    ['slack', { status: 410, body: 'channel_is_archived' }, 'HTTP 410 channel_is_archived', true],
    ['ntfy', { status: 403, body: { code: 40301, error: 'forbidden' } }, '403 forbidden', true],
    [
      'telegram',
      { status: 400, body: { ok: false, description: 'chat not found' } },
      'chat not found',
      true,
    ],
    ['json', { status: 503 }, 'HTTP 503', false],
  ] as const)('reads a refusal by %s: %j', async (kind, reply, words, final) => {
    const problem = { en: expect.stringContaining(words) };
    expect(await sendAnswered(kind, reply)).toMatchObject({ problem, final });
  });

  it('heeds how long a service asks to be left alone', async () => {
    const failure = await sendAnswered('slack', { status: 429, headers: { 'retry-after': '30' } });
    expect(failure).toMatchObject({ final: false, retryAfterMs: 30_000 });
    const flood = { status: 429, body: { ok: false, parameters: { retry_after: 7 } } };
    expect(await sendAnswered('telegram', flood)).toMatchObject({ retryAfterMs: 7000 });
    const blocked = await sendAnswered('dingtalk', { body: { errcode: 410100 } });
    expect(blocked).toMatchObject({ retryAfterMs: 600_000 });
  });

  it('follows no redirect', async () => {
    const moved = { status: 307, headers: { location: `${webhook.origin}/elsewhere` } };
    expect(await sendAnswered('json', moved)).toMatchObject({ final: true });
    expect(webhook.received).toHaveLength(1);
  });

  it('turns a login in the address into a header', async () => {
    webhook.reply = () => ACCEPTED.ntfy;
    const url = `${webhook.origin.replace('//', '//me:p%40ss@')}/topic`;
    expect(await send('ntfy', { url, secret: null })).toBeNull();
    expect(webhook.received[0]!.headers.authorization).toBe(`Basic ${btoa('me:p@ss')}`);
  });

  it('keeps the address and the key out of its errors', async () => {
    const errmsg = `no ${endpoint.url}, path-token, query-token or demo`;
    const quoted = await sendAnswered('wecom', { body: { errcode: 1, errmsg } });
    expect(quoted?.problem.en).toBe('The service refused the message: 1 no …, …, … or …');

    const closed = await startWebhook();
    await closed.close();
    const failure = await send('json', { url: `${closed.origin}/token`, secret: null });
    expect(failure?.problem.en).toBe('The service could not be reached (ECONNREFUSED).');
  });
});
