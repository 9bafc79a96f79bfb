import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { _electron, type Page } from '@playwright/test';
import { electronRuntime } from '../../build/setup/electron-runtime.mjs';
import { PROJECT } from '../rig/app-home';
import { reminder } from '../rig/drafts';
import { button, expect, expectAccessible, test, views } from '../rig/web-journey';

async function downloaded(page: Page, name: string) {
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
  return readFileSync(await download.path(), 'utf8');
}

test('files are downloaded and uploaded, and Back asks before it drops a draft', async ({
  cli,
  served,
  newPage,
}) => {
  const { id } = await served.call('tasks.create', reminder('浇花'));
  await served.call('tasks.run', { id });
  const page = await newPage();
  await page.goto((await cli.json('web')).url);
  await views(page).getByRole('button', { name: 'Records' }).click();
  expect(await downloaded(page, 'Export CSV')).toMatch(/^\uFEFF"task".*\r\n"浇花"/);

  await page.goto(`${served.url}/#/settings/import`);
  const path = join(cli.folder, 'my tasks.json');
  writeFileSync(path, await downloaded(page, 'Export tasks…'));
  await served.call('tasks.remove', { id });
  const choosing = page.waitForEvent('filechooser');
  await button(page, 'Choose a file…').click();
  await (await choosing).setFiles(path);
  await button(page, 'Import 1 task').click();
  await expect.poll(() => cli.json('list')).toMatchObject([{ name: '浇花' }]);

  await page.keyboard.press('Escape');
  await button(page, 'New task').click();
  await page.getByRole('textbox', { name: 'Name' }).fill('Half written');
  await page.goBack();
  await button(page, 'Keep editing').click();
  expect(page.url()).toBe(`${served.url}/#/new`);
  await page.goBack();
  await button(page, 'Discard').click();
  await expect(button(page, 'Export tasks…')).toBeVisible();
});

test("the app's engine serves the window too, with the chosen theme", async ({ app, newPage }) => {
  const page = await newPage();
  await page.goto((await app.call('web.link', {})).url);
  await views(page).getByRole('button', { name: 'Settings' }).click();
  await app.call('settings.update', { theme: 'dark' });
  await expect(page.locator('body')).toHaveCSS('background-color', 'rgb(18, 19, 22)');
  await expectAccessible(page);
});

test('the app shows the window of `serve`, follows it to a new start, and quits alone', async ({
  cli,
  served,
  desktop,
}) => {
  await served.call('tasks.create', reminder('Water the plants'));
  const electron = await _electron.launch({
    executablePath: electronRuntime(),
    args: [PROJECT, 'belfry://tasks'],
    env: { ...desktop.env, BELFRY_HOME: cli.home },
  });
  const page = await electron.firstWindow();
  await expect(page.getByRole('grid')).toContainText('Water the plants');

  await served.kill('SIGTERM');
  const again = await cli.serve();
  await again.call('tasks.create', reminder('Feed the cat'));
  await expect(page.getByRole('grid')).toContainText('Feed the cat');

  const exited = once(electron.process(), 'exit');
  await desktop.press('Belfry', 'alt+F4');
  expect(await exited).toEqual([0, null]);
  expect((await again.call('status')).counts.active).toBe(2);
});
