import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { CHROMIUM, listening, startForward, startHttpsProxy } from '../rig/browser';
import { reminder } from '../rig/drafts';
import { button, expect, expectAccessible, loggedOut, test, views } from '../rig/web-journey';

test('a link logs one browser in, for its reloads and tabs, until it is revoked', async ({
  cli,
  served,
  newPage,
}) => {
  const { url } = await cli.json('web');
  const page = await newPage();
  await page.goto(url);
  await expect(views(page)).toBeVisible();
  expect(page.url()).toBe(`${served.url}/#/inbox`);
  await page.reload();
  await expect(views(page)).toBeVisible();

  const tab = await page.context().newPage();
  await tab.goto(`${served.url}/#/tasks`);
  await expect(views(tab)).toBeVisible();
  await served.call('tasks.create', reminder('Water the plants'));
  await expect(tab.getByText('Water the plants').first()).toBeVisible();

  const late = await newPage();
  await late.goto(url);
  await expect(late.getByText('This link has been used or has expired')).toBeVisible();
  await expectAccessible(late);

  const logins = (await cli.json('token', 'list')).filter(({ kind }) => kind === 'browser');
  expect(logins).toMatchObject([{ name: expect.stringContaining('Chrome') }]);
  await cli.json('token', 'revoke', logins[0].id);
  await expect(loggedOut(tab)).toBeVisible();
  await expect(tab.getByText('Water the plants').first()).toBeHidden();

  await tab.getByLabel('Login link').fill((await cli.json('web')).url);
  await button(tab, 'Log in').click();
  await expect(tab.getByText('Water the plants').first()).toBeVisible();
  await expect(views(page)).toBeVisible();
});

test("a channel's link says how to log in, and then opens its place", async ({
  cli,
  served,
  newPage,
}) => {
  const page = await newPage();
  await page.goto(`${served.url}/#/settings/channels`);
  await expect(page.getByText('Settings → General → Copy a link')).toBeVisible();
  await page.getByLabel('Login link').fill((await cli.json('web')).url);
  await button(page, 'Log in').click();
  await expect(page.getByRole('heading', { name: 'Channels' })).toBeVisible();
});

test("a server on another port gets the cookie, and the browser's files hold no key", async ({
  cli,
  served,
}) => {
  const profile = join(cli.folder, 'profile');
  const context = await chromium.launchPersistentContext(profile, CHROMIUM);
  const page = await context.newPage();
  const asked = page.waitForRequest('**/api/v1/overview');
  await page.goto((await cli.json('web')).url);
  const key = (await asked).headers()['belfry-key']!;
  await page.reload();
  await expect(views(page)).toBeVisible();

  let cookie = '';
  const other = await listening(
    createServer(({ headers }, response) => response.end((cookie = headers.cookie ?? '') && 'ok')),
  );
  await (await context.newPage()).goto(`http://127.0.0.1:${other.port}`);
  other.stop();
  await context.close();

  const statusWith = async (more: object) => {
    const headers = { origin: served.url, cookie, ...more };
    return (await fetch(`${served.url}/api/v1/status`, { method: 'POST', headers })).status;
  };
  expect([await statusWith({}), await statusWith({ 'belfry-key': key })]).toEqual([401, 200]);
  const holders = [profile, cli.home]
    .flatMap((folder) => readdirSync(folder, { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name))
    .filter((path) => readFileSync(path).includes(key));
  expect(holders).toEqual([]);
});

test('a forward on any port carries the window, which can log itself out', async ({
  cli,
  served,
  newPage,
}) => {
  const forward = await startForward(served.url);
  const page = await newPage();
  await page.goto((await cli.json('web', '--address', `localhost:${forward.port}`)).url);
  await views(page).getByRole('button', { name: 'Settings' }).click();
  await button(page, 'Log out').click();
  await expect(loggedOut(page)).toBeVisible();
  expect(await page.context().cookies()).toEqual([]);
  expect(await served.call('tokens.list')).toMatchObject([{ kind: 'api' }]);
  forward.stop();
});

test('a proxy works once it is named, and there a login and a draft outlive the engine', async ({
  cli,
  served,
  newPage,
}) => {
  const proxy = await startHttpsProxy(served.url, cli.folder);
  const address = `https://belfry.test:${proxy.port}`;
  const first = await newPage();
  expect((await first.goto(address))?.status()).toBe(403);

  await cli.json('config', 'set', 'webUrl', `${address}/`);
  await first.goto('about:blank');
  await first.goto((await cli.json('web')).url);
  await expect(views(first)).toBeVisible();
  const context = first.context();
  expect(await context.cookies()).toMatchObject([
    { name: expect.stringMatching(/^__Host-/), httpOnly: true, secure: true, sameSite: 'Strict' },
  ]);
  await first.close();

  const page = await context.newPage();
  await page.goto(`${address}/#/new`);
  const name = page.getByRole('textbox', { name: 'Name' });
  await name.fill('Half written');
  await served.kill('SIGTERM');
  await expect(page.getByText('No connection to Belfry.')).toBeVisible();
  await cli.serve();
  await expect(page.getByText('No connection to Belfry.')).toBeHidden();
  await expect(name).toHaveValue('Half written');
  proxy.stop();
});
