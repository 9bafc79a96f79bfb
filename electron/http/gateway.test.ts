// The HTTP API and the plugin's route, on a real engine with no DSH.
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { startGateway, type Gateway } from './gateway';
import { commands } from '../../shared/commands';
import { startLocalEngine, type LocalEngine } from '../../e2e/rig/local-engine';

const PLUGIN = '/dsh-scheduled-tasks/api/v1/tasks';
const REMINDER = {
  name: 'Tea',
  prompt: '茶好了',
  rule: { kind: 'text', text: 'every 1000h' },
  target: { kind: 'notification' },
};

let local: LocalEngine;
let gateway: Gateway;
let token: string;
const usersHome = mkdtempSync(join(tmpdir(), 'belfry-user-'));

/** node:http, because fetch would not send a foreign Host. A null header is left out. */
async function send(path: string, body?: unknown, headers = {}, method = 'POST') {
  const all = { authorization: `Bearer ${token}`, 'content-type': 'application/json', ...headers };
  const outgoing = request(gateway.url + path, {
    method,
    agent: false,
    headers: Object.fromEntries(Object.entries(all).filter(([, value]) => value !== null)),
  });
  outgoing.end(typeof body === 'string' || Buffer.isBuffer(body) ? body : JSON.stringify(body));
  const [response] = await once(outgoing, 'response');
  outgoing.on('error', () => {});
  return { status: response.statusCode, body: await json(response) };
}

beforeAll(async () => {
  vi.stubEnv('HOME', usersHome).stubEnv('USERPROFILE', usersHome);
  local = await startLocalEngine();
  gateway = await startGateway(local.engine);
  ({ token } = await local.call('tokens.create', {}));
});

afterAll(async () => {
  await gateway.close();
  await local.stop();
  rmSync(usersHome, { recursive: true });
});

describe('the API', () => {
  test('gives receipts, and does a repeated request once', async () => {
    const first = await send('/api/v1/tasks.create', { ...REMINDER, requestId: 'tea' });
    expect(first).toMatchObject({ status: 200, body: { ok: true, receipt: 'committed' } });
    expect(await send('/api/v1/tasks.create', { ...REMINDER, requestId: 'tea' })).toEqual(first);
    const { id } = first.body.value;
    expect((await send('/api/v1/tasks.list')).body.value.items).toMatchObject([
      { id, prompt: '茶好了' },
    ]);
    expect(await send('/api/v1/tasks.pause', { id, expectedRevision: 7 })).toMatchObject({
      status: 409,
      body: { receipt: 'rejected', problem: { code: 'conflict' } },
    });
  });

  test.each([
    ['an unknown key', 400, 'tasks.create', { ...REMINDER, colour: 'red' }, {}],
    ['a wrong type', 400, 'tasks.list', { limit: '5' }, {}],
    ['broken JSON', 400, 'tasks.list', '{', {}],
    ['another encoding', 400, 'tasks.list', Buffer.from('{"search":"\xe9"}', 'latin1'), {}],
    ['no token', 401, 'status', {}, { authorization: null }],
    ['a wrong token', 401, 'status', {}, { authorization: 'Bearer wrong' }],
    ['a foreign Host', 403, 'status', {}, { host: 'example.test' }],
    ['a foreign Origin', 403, 'status', {}, { origin: 'https://example.test' }],
    ['an opaque Origin', 403, 'status', {}, { origin: 'null' }],
    ['an unknown id', 404, 'tasks.get', { id: 'none' }, {}],
    ['an unknown command', 404, 'constructor', {}, {}],
    ['a declared size over the limit', 413, 'status', '', { 'content-length': 2 ** 21 }],
    [
      'a streamed body over the limit',
      413,
      'status',
      ' '.repeat(2 ** 20 + 1),
      { 'transfer-encoding': 'chunked' },
    ],
    ['a form', 415, 'status', 'a=b', { 'content-type': 'text/plain' }],
  ])('refuses %s with %i', async (_what, status, name, body, headers) => {
    expect(await send(`/api/v1/${name}`, body, headers)).toMatchObject({
      status,
      body: { ok: false, problem: { message: { en: expect.any(String) } } },
    });
  });

  test('takes a body that is streamed', async () => {
    const streamed = { 'transfer-encoding': 'chunked' };
    expect((await send('/api/v1/tasks.list', { limit: 1 }, streamed)).status).toBe(200);
  });

  test('changes nothing on a GET', async () => {
    expect((await send('/api/v1/schedule.pause', undefined, {}, 'GET')).status).toBe(405);
  });

  test("opens nothing but /mcp to DSH's token", async () => {
    local.engine.tokens.noteDshs('of-dsh');
    const headers = {
      authorization: 'Bearer of-dsh',
      accept: 'application/json, text/event-stream',
    };
    expect((await send('/mcp', { jsonrpc: '2.0', id: 1, method: 'ping' }, headers)).status).toBe(
      200,
    );
    for (const path of ['/api/v1/proposals.accept', '/mcp/../api/v1/status', PLUGIN]) {
      expect((await send(path, {}, headers)).status).toBe(401);
    }
  });

  test('describes every command', async () => {
    const { body } = await send('/api/v1/openapi.json', undefined, {}, 'GET');
    expect(Object.keys(body.paths)).toEqual(Object.keys(commands).map((name) => `/api/v1/${name}`));
    const { schema } =
      body.paths['/api/v1/tasks.create'].post.requestBody.content['application/json'];
    expect(schema.required).toEqual(['name', 'prompt', 'rule', 'target']);
    expect(schema.additionalProperties).toBe(false);
  });
});

describe("dsh-plugin-automations' route", () => {
  const post = (body: unknown, headers = {}) =>
    send(PLUGIN, body, { 'x-dsh-scheduled-tasks': '1', ...headers });
  const cron = (expression: string) => ({ schedule: { type: 'cron', expression } });
  const second = { prompt: 'Check the links.', mode: 'when_idle', ...cron('0 30 7 * * 1-5') };
  const first = {
    prompt: 'List stale branches.',
    scheduledAt: '2090-01-05T09:00:00+08:00',
    timeZone: 'Asia/Shanghai',
    mode: 'on_time',
    repeat: 'daily',
  };

  test('creates a task once, however many ask at the same time', async () => {
    const body = { ...second, sessionTitleTemplate: 'Links {{scheduledAt:MM-DD}}' };
    const answers = await Promise.all([post(body), post(body), post(body)]);
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 200, 201]);
    expect(answers[0].body).toMatchObject({ ...body, state: 'pending' });
    expect((await send(PLUGIN, undefined, {}, 'GET')).body).toEqual({ tasks: [answers[0].body] });
    expect(local.engine.tasks.get(answers[0].body.id)).toMatchObject({
      permission: 'read-only',
      timing: { mode: 'off-peak' },
      target: { kind: 'new', workspace: join(usersHome, 'belfry-workspace') },
    });
  });

  test("takes the first version's body", async () => {
    expect(await post(first)).toMatchObject({
      status: 201,
      body: { ...first, scheduledAt: '2090-01-05T01:00:00.000Z' },
    });
  });

  test('takes a one-time schedule without a time to mean now', async () => {
    const body = { prompt: 'Now.', mode: 'on_time', schedule: { type: 'once' } };
    const { status, body: task } = await post(body);
    expect(status).toBe(201);
    await expect
      .poll(async () => (await local.call('runs.list', { taskId: task.id })).items, {
        timeout: 20_000,
      })
      .toMatchObject([{ state: 'waiting', trigger: 'schedule' }]);
    expect(await post(body)).toMatchObject({ status: 200, body: { id: task.id } });
  });

  test.each([
    ['invalid_request', 400, []],
    ['invalid_request', 400, { ...second, prompt: '', name: 'x' }],
    ['invalid_json', 400, '{'],
    ['invalid_prompt', 400, { ...second, prompt: ' ' }],
    ['prompt_too_large', 400, { ...second, prompt: '字'.repeat(22_000) }],
    ['invalid_mode', 400, { ...second, mode: 'soon' }],
    ['invalid_schedule', 400, { ...second, schedule: { type: 'weekly' } }],
    ['invalid_cron', 400, { ...second, ...cron('30 7 * * 1-5') }],
    ['invalid_cron', 400, { ...second, ...cron('0 0 25 * * *') }],
    ['invalid_cron', 400, { ...second, ...cron('* * * * * *') }],
    ['invalid_cron', 400, { ...second, ...cron('0 0 0 30 2 *') }],
    [
      'invalid_scheduled_at',
      400,
      { ...second, schedule: { type: 'once', scheduledAt: '2090-01-01' } },
    ],
    ['not_future', 400, { ...first, scheduledAt: '2020-01-01T00:00:00Z' }],
    ['invalid_title_template', 400, { ...second, sessionTitleTemplate: '{{finishedAt}}' }],
    ['invalid_time_zone', 400, { ...first, timeZone: 'Mars/Olympus' }],
    ['invalid_repeat', 400, { ...first, repeat: 'weekly' }],
    ['unauthorized', 401, second, { authorization: null }],
    ['untrusted_origin', 403, second, { origin: 'https://example.test' }],
    ['missing_request_header', 403, second, { 'x-dsh-scheduled-tasks': null }],
    ['body_too_large', 413, '', { 'content-length': 2 ** 21 }],
    ['invalid_content_type', 415, second, { 'content-type': 'text/plain' }],
  ])('answers %s', async (code, status, body, headers = {}) => {
    const before = local.engine.tasks.all().length;
    expect(await post(body, headers)).toEqual({
      status,
      body: { error: { code, message: expect.any(String) } },
    });
    expect(local.engine.tasks.all()).toHaveLength(before);
  });

  test('answers method_not_allowed', async () => {
    expect((await send(PLUGIN, undefined, {}, 'DELETE')).body.error.code).toBe(
      'method_not_allowed',
    );
  });
});
