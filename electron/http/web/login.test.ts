// A browser's login as the server sees it, on a real engine with no DSH.
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { startLocalEngine, type LocalEngine } from '../../../e2e/rig/local-engine';
import { DAY, MINUTE } from '../../../shared/time';
import { KEY_HEADER, LOGIN_MARK, WEB_PATHS } from '../../../shared/web';
import { webOrigin } from '../../../shared/web-address';
import { startGateway, type Gateway } from '../gateway';
import { isForeign } from '../guards';

const NAMED = 'https://belfry.test';
let local: LocalEngine;
let gateway: Gateway;

beforeEach(async () => {
  local = await startLocalEngine();
  gateway = await startGateway(local.engine);
  await local.call('settings.update', { webUrl: NAMED });
});
afterEach(async () => {
  vi.restoreAllMocks();
  await gateway.close();
  await local.stop();
});

const post = (path: string, headers: object, body = {}) =>
  fetch(gateway.url + path, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...headers },
    body: JSON.stringify(body),
  });
const statusWith = async (headers: object) => (await post('/api/v1/status', headers)).status;
const newCode = async () => (await local.call('web.link', {})).url.split(LOGIN_MARK)[1];
const later = (ms: number) => vi.spyOn(Date, 'now').mockReturnValue(Date.now() + ms);

async function logIn(origin = gateway.url) {
  const answer = await post(WEB_PATHS.login, { origin }, { code: await newCode() });
  const [cookie] = answer.headers.get('set-cookie')!.split(';');
  return { origin, cookie: cookie!, [KEY_HEADER]: (await answer.json()).value.key };
}

test('a login needs both of its halves, at the origin where it was made', async () => {
  const login = await logIn();
  const { origin, cookie, ...key } = login;
  const tossed = `${cookie.split('=')[0]}=other; ${cookie}`;
  const tried = [login, { ...login, cookie: tossed }, { origin, cookie }, { origin, ...key }];
  expect(await Promise.all(tried.map(statusWith))).toEqual([200, 200, 401, 401]);
  expect(await statusWith({ ...login, origin: NAMED })).toBe(401);
  expect(await statusWith({ ...login, origin: 'http://127.0.0.1:1' })).toBe(403);
});

test('a link ends after ten minutes, and with any revocation', async () => {
  const redeem = async (code?: string) =>
    (await post(WEB_PATHS.login, { origin: NAMED }, { code })).status;
  const [fresh, revoked] = [await newCode(), await newCode()];
  expect([await redeem(fresh), await redeem(fresh)]).toEqual([200, 401]);
  await local.call('tokens.revoke', {
    ids: (await local.call('tokens.list', {})).map(({ id }) => id),
  });
  expect(await redeem(revoked)).toBe(401);
  const old = await newCode();
  later(10 * MINUTE);
  expect(await redeem(old)).toBe(401);
});

test('the code that a closing page leaves works once, soon, and only with the cookie', async () => {
  const login = await logIn();
  const { origin, cookie } = login;
  async function resumeWith(headers: object, afterMs = 0) {
    const code = crypto.randomUUID();
    await post(WEB_PATHS.handOver, login, { code });
    later(afterMs);
    return [
      await post(WEB_PATHS.login, headers, { code }),
      await post(WEB_PATHS.login, headers, { code }),
    ].map(({ status }) => status);
  }
  expect(await resumeWith({ origin, cookie })).toEqual([200, 401]);
  expect(await resumeWith({ origin })).toEqual([401, 401]);
  expect(await resumeWith({ origin, cookie }, 2 * MINUTE)).toEqual([401, 401]);
});

test('an unused login ends after a day, or after 30 at the named address', async () => {
  const logins = [await logIn(), await logIn(NAMED)];
  later(2 * DAY);
  expect(await Promise.all(logins.map(statusWith))).toEqual([401, 200]);
  later(31 * DAY);
  expect(await statusWith(logins[1]!)).toBe(401);
});

test('pushes need a login, end with it, and leave no listener behind', async () => {
  const login = await logIn();
  for (const path of [WEB_PATHS.pushes, WEB_PATHS.upload, WEB_PATHS.records, WEB_PATHS.handOver])
    expect((await post(path, { origin: login.origin })).status).toBe(401);
  const listeners = () => local.engine.events.listenerCount('changed');
  const before = listeners();
  await (await post(WEB_PATHS.pushes, login)).body!.cancel();
  await vi.waitFor(() => expect(listeners()).toBe(before));

  const pushes = await post(WEB_PATHS.pushes, login);
  await post(WEB_PATHS.logout, login);
  expect(await pushes.text()).toMatch(/^data: \{"kind":"changed"/);
  expect(listeners()).toBe(before);
});

test.each([
  ['localhost:8080', 'http://localhost:8080', false],
  ['[::1]:8080', undefined, false],
  ['belfry.test', NAMED, false],
  ['127.0.0.1:7420', NAMED, false],
  ['127.0.0.1:7420', 'http://127.0.0.1:3080', true],
  ['belfry.test', 'http://belfry.test', true],
  ['belfry.test', 'https://belfry.test:8443', true],
  ['localhost.other.test', undefined, true],
])('Host %s with Origin %s is foreign: %s', (host, origin, foreign) => {
  expect(isForeign({ host, origin }, NAMED)).toBe(foreign);
});

test.each([
  [' Belfry.Test/ ', NAMED],
  ['https://belfry.test:443/#/inbox', NAMED],
  ['localhost：8080', 'http://localhost:8080'],
  ['http://belfry.test', null],
  ['https://belfry.test/belfry', null],
  ['https://me:secret@belfry.test', null],
])('the address "%s" is read as %s', (typed, origin) => expect(webOrigin(typed)).toBe(origin));
