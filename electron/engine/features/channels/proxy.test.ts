import { expect, it } from 'vitest';
import { proxyFor } from './proxy';

const PROXY = 'http://proxy.test:3128/';
const hook = 'https://hooks.example.test/a';

async function chosen(target: string, env: NodeJS.ProcessEnv, system = 'DIRECT') {
  const proxy = await proxyFor(new URL(target), { env, systemProxy: async () => system });
  return proxy && String(proxy);
}

it.each([
  [hook, {}, null],
  [hook, { HTTPS_PROXY: PROXY }, PROXY],
  [hook, { https_proxy: ' proxy.test:3128 ' }, PROXY],
  [hook, { HTTP_PROXY: PROXY }, null],
  ['http://example.test/', { HTTP_PROXY: PROXY }, PROXY],
  ['smtps://example.test:465', { HTTPS_PROXY: PROXY }, PROXY],
  [hook, { ALL_PROXY: 'socks5h://proxy.test:1080' }, 'socks5://proxy.test:1080'],
  [hook, { HTTPS_PROXY: 'ftp://proxy.test' }, 'unusable'],
  ['http://localhost:2586/t', { HTTP_PROXY: PROXY }, null],
  ['http://localhost:2586/t', { HTTP_PROXY: '127.0.0.1:8888' }, 'http://127.0.0.1:8888/'],
])('for %s with %j takes %s', async (target, env, proxy) => {
  expect(await chosen(target, env)).toBe(proxy);
});

it.each([
  ['*', hook, true],
  ['a.test, Example.test', hook, true],
  ['.example.test', hook, true],
  ['*.example.test:443', hook, true],
  ['example.test:8443', hook, false],
  ['ample.test,', hook, false],
  ['192.0.2.0/24', 'https://192.0.2.7/', true],
  ['192.0.2.0/30,192.0.2.7/99', 'https://192.0.2.7/', false],
  ['192.0.2.7', hook, false],
  ['2001:db8::1', 'https://[2001:db8::1]/', true],
  ['example.test:465', 'smtps://mail.example.test:465', true],
])('NO_PROXY=%s covers %s: %s', async (NO_PROXY, target, isCovered) => {
  expect(await chosen(target, { HTTPS_PROXY: PROXY, NO_PROXY })).toBe(isCovered ? null : PROXY);
});

it("takes the system's proxy if no variable names one", async () => {
  const system = 'PROXY system.test:8080; DIRECT';
  expect(await chosen(hook, {}, system)).toBe('http://system.test:8080/');
  expect(await chosen(hook, { HTTPS_PROXY: PROXY }, system)).toBe(PROXY);
  expect(await chosen(hook, { no_proxy: 'example.test' }, system)).toBeNull();
});
