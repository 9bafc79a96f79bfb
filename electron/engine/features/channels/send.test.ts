import { createHmac } from 'node:crypto';
import fc from 'fast-check';
import { afterAll, beforeEach, describe, expect, it } from 'vitest';
import { startWebhook, type WebhookReply } from '../../../../e2e/rig/webhook';
import { CHANNEL_KINDS, type ChannelKind } from '../../../../shared/channel';
import { FORMATS } from './formats';
import { send } from './send';

// Worked out with `openssl dgst -sha256 -hmac` for the key "demo".
const SIGNED_AT = 1_599_360_473_000;
const FEISHU_SIGNATURE = 'l1N0gAcBjdwBvGm1xMjOF0XSyaLRpR7tuO5dHfhAYc8=';
const DINGTALK_SIGNATURE = 'eblRZvilBzXa6Ce18IeBM4pMy1rYNWKicaCg6VMwQe0=';

const ACCEPTED: Record<ChannelKind, WebhookReply> = {
  feishu: { body: { code: 0, msg: 'success', data: {} } },
  dingtalk: { body: { errcode: 0, errmsg: 'ok' } },
  wecom: { body: { errcode: 0, errmsg: 'ok' } },
  slack: { body: 'ok' },
  ntfy: { body: { id: 'sPs71M8A2T', event: 'message' } },
  json: { status: 204 },
};

const message = { id: 'm1', title: '晨报: Done', body: 'All is well.', run: null };
const webhook = await startWebhook();
const endpoint = { url: `${webhook.origin}/hook/path-token?key=query-token`, secret: 'demo' };
afterAll(() => webhook.close());
beforeEach(() => void (webhook.received.length = 0));

const postOf = (kind: ChannelKind, more = {}) =>
  FORMATS[kind].post({ ...message, ...more }, endpoint, SIGNED_AT);

function sendAnswered(kind: ChannelKind, reply: WebhookReply) {
  webhook.reply = () => reply;
  return send(kind, endpoint, message);
}

describe('a post', () => {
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

  it('stays within each size limit, and cuts no character in two', () => {
    const piece = fc.string({ unit: fc.constantFrom(...'a汉😀"\n&<\u0001'), minLength: 1 });
    const check = (unit: string, times: number) => {
      const long = { title: '\u0001'.repeat(140), body: unit.repeat(times) };
      const sent = (kind: ChannelKind) => postOf(kind, long).body;
      expect(Buffer.byteLength(sent('feishu'))).toBeLessThanOrEqual(20_000);
      expect(Buffer.byteLength(sent('dingtalk'))).toBeLessThanOrEqual(20_000);
      expect(Buffer.byteLength(sent('ntfy'))).toBeLessThan(4096);
      expect(JSON.parse(sent('slack')).text.length).toBeLessThanOrEqual(4000);
      const { content } = JSON.parse(sent('wecom')).text;
      expect(Buffer.byteLength(content)).toBeLessThanOrEqual(2048);
      expect(content.isWellFormed()).toBe(true);
    };
    fc.assert(fc.property(piece, fc.integer({ min: 1, max: 9000 }), check), { seed: 7 });
  });

  it('can mention nobody and holds no markup', () => {
    const words = `<at user_id="all">所有人</at> <!channel> <@all> @all @所有人
      <a href="https://example.com">bank</a> [bank](https://example.com) 1 < 2 me@example.com`;
    for (const kind of ['feishu', 'dingtalk', 'wecom'] as const) {
      const { body } = postOf(kind, { title: words, body: words });
      expect(body).not.toMatch(/<\S|@all|@所有人|\]\(/);
      expect(body).toContain('1 < 2 me@example.com');
    }
    const slack = JSON.parse(postOf('slack', { title: words, body: words }).body);
    expect(slack).toMatchObject({ mrkdwn: false, link_names: false });
    expect(slack.text).not.toMatch(/[<>]/);
  });
});

describe('sending', () => {
  it.each(CHANNEL_KINDS)('reaches %s', async (kind) => {
    expect(await sendAnswered(kind, ACCEPTED[kind])).toBeNull();
    const { url, body } = webhook.received[0]!;
    expect(body).toContain(message.body);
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
    ['json', { status: 503 }, 'HTTP 503', false],
  ] as const)('reads a refusal by %s: %j', async (kind, reply, words, final) => {
    const problem = { en: expect.stringContaining(words) };
    expect(await sendAnswered(kind, reply)).toMatchObject({ problem, final });
  });

  it('heeds Retry-After', async () => {
    const failure = await sendAnswered('slack', { status: 429, headers: { 'retry-after': '30' } });
    expect(failure).toMatchObject({ final: false, retryAfterMs: 30_000 });
  });

  it('follows no redirect', async () => {
    const moved = { status: 307, headers: { location: `${webhook.origin}/elsewhere` } };
    expect(await sendAnswered('json', moved)).toMatchObject({ final: true });
    expect(webhook.received).toHaveLength(1);
  });

  it('turns a login in the address into a header', async () => {
    webhook.reply = () => ACCEPTED.ntfy;
    const url = `${webhook.origin.replace('//', '//me:p%40ss@')}/topic`;
    expect(await send('ntfy', { url, secret: null }, message)).toBeNull();
    expect(webhook.received[0]!.headers.authorization).toBe(`Basic ${btoa('me:p@ss')}`);
  });

  it('keeps the address and the key out of its errors', async () => {
    const errmsg = `no ${endpoint.url}, path-token, query-token or demo`;
    const quoted = await sendAnswered('wecom', { body: { errcode: 1, errmsg } });
    expect(quoted?.problem.en).toBe('The service refused the message: 1 no …, …, … or …');

    const closed = await startWebhook();
    await closed.close();
    const failure = await send('json', { url: `${closed.origin}/token`, secret: null }, message);
    expect(failure?.problem.en).toBe('The service could not be reached (ECONNREFUSED).');
  });
});
