// Who is let in, on a real engine with no DSH.
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, onTestFinished, test } from 'vitest';
import { startLocalEngine, type LocalEngine } from '../../e2e/rig/local-engine';
import { localClient } from '../cli/local-client';
import { urlFile } from '../engine/store/api-address';
import { knock, knocksFolder } from '../engine/store/knocks';
import { Tokens } from '../engine/store/tokens';
import { startGateway, type Gateway } from './gateway';

let local: LocalEngine;
let gateway: Gateway;

beforeEach(async () => {
  local = await startLocalEngine();
  gateway = await startGateway(local.engine);
});
afterEach(async () => {
  await gateway.close();
  await local.stop();
});

const post = (path: string, token: string, body = {}) =>
  fetch(gateway.url + path, {
    method: 'POST',
    headers: {
      authorization: `Bearer ${token}`,
      accept: 'application/json, text/event-stream',
      'content-type': 'application/json',
    },
    body: JSON.stringify(body),
  });
const statusWith = async (token: string) => (await post('/api/v1/status', token)).status;
const reopened = () => new Tokens(local.home, () => {}, local.engine.log);
const port = () => Number(new URL(gateway.url).port);

test('a token works until it is revoked, and is listed without its secret', async () => {
  const ci = await local.call('tokens.create', { name: 'ci' });
  const other = await local.call('tokens.create', {});
  expect(await statusWith(ci.token)).toBe(200);
  expect(await local.call('tokens.list', {})).toEqual([
    { id: ci.id, kind: 'api', name: 'ci', createdAt: ci.createdAt, lastUsedAt: expect.any(String) },
    { id: other.id, kind: 'api', name: null, createdAt: other.createdAt, lastUsedAt: null },
  ]);
  await expect(local.call('tokens.create', { name: 'ci' })).rejects.toThrow('already');
  await expect(local.call('tokens.revoke', { ids: [ci.id, 'typo'] })).rejects.toThrow('typo');

  await local.call('tokens.revoke', { ids: [ci.id] });
  expect([await statusWith(ci.token), await statusWith(other.token)]).toEqual([401, 200]);
  expect([ci, other].map(({ token }) => reopened().admit(token, 'api', Date.now())?.id)).toEqual([
    undefined,
    other.id,
  ]);
});

test('a script that asks for a token each time leaves one, and gets another once it is revoked', async () => {
  const first = await local.call('tokens.create', {});
  expect(await local.call('tokens.create', {})).toEqual(first);
  await local.call('tokens.revoke', { ids: [first.id] });
  expect((await local.call('tokens.create', {})).token).not.toBe(first.token);
  expect(await statusWith(first.token)).toBe(401);
});

test('no file in the data folder holds a token', async () => {
  const { token } = await localClient(local.home)('tokens.create', { name: 'ci' });
  expect(await statusWith(token)).toBe(200);
  const holders = readdirSync(local.home, { recursive: true, encoding: 'utf8' })
    .map((name) => join(local.home, name))
    .filter((path) => statSync(path).size > 0 && statSync(path).isFile())
    .filter((path) => readFileSync(path).includes(token));
  expect(holders).toEqual([]);
});

test('the token file of 0.1.0 is removed, and its token opens nothing', () => {
  const [file, token] = [join(local.home, 'api-token'), 'a'.repeat(43)];
  writeFileSync(file, `${token}\n`);
  expect(reopened().admit(token, 'api', Date.now())).toBeNull();
  expect(existsSync(file)).toBe(false);
});

test("a knock is answered once, and not for the file's name", async () => {
  const statuses: number[] = [];
  const answered = await knock(local.home, port(), async (secret) => {
    for (const presented of [...readdirSync(knocksFolder(local.home)), secret, secret])
      statuses.push((await post('/api/v1/knock', presented)).status);
  });
  expect({ answered, statuses }).toEqual({ answered: true, statuses: [401, 204, 401] });
});

test('a stranger on the old port cannot pass a knock on, and sees no command', async () => {
  const seen: unknown[] = [];
  const stranger = createServer(async ({ url, headers }, response) => {
    const passedOn = await post(url!, headers.authorization!.replace('Bearer ', ''));
    seen.push([url, passedOn.status]);
    response.writeHead(204).end();
  });
  onTestFinished(() => void stranger.close());
  await once(stranger.listen(0, '127.0.0.1'), 'listening');
  writeFileSync(urlFile(local.home), `http://127.0.0.1:${stranger.address().port}`);

  await expect(localClient(local.home)('status', {})).rejects.toThrow('not running');
  expect(seen).toEqual([['/api/v1/knock', 401]]);
  expect(readdirSync(knocksFolder(local.home))).toEqual([]);
});

test("with DSH's token, a call that no conversation has made does nothing", async () => {
  local.engine.tokens.noteDshs('of-dsh');
  const create = async (token: string) => {
    const args = { name: 'Tea', prompt: 'Tea', when: 'every 9h', target: 'notification' };
    const params = { name: 'automation_create', arguments: args };
    const answer = await post('/mcp', token, {
      jsonrpc: '2.0',
      id: 1,
      method: 'tools/call',
      params,
    });
    return JSON.parse((await answer.json()).result.content[0].text);
  };
  expect(await create('of-dsh')).toMatchObject({ ok: false });
  expect(local.engine.tasks.all()).toEqual([]);
  const { token } = await local.call('tokens.create', {});
  expect(await create(token)).toMatchObject({ ok: true, proposed: true });
});
