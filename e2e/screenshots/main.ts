/** `npm run screenshots`: draws the pictures in docs/images anew, from the real app. */
import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import { PROJECT } from '../rig/app-home';
import { startXDesktop } from '../rig/x-desktop';
import { DIGEST } from './samples';
import { setStage } from './stage';

async function photograph(page: Page, name: string, height = 720) {
  await page.setViewportSize({ width: 1100, height });
  await page.mouse.move(100, 400);
  await expect(page.getByRole('progressbar')).toHaveCount(0);
  await page.evaluate('document.activeElement.blur(); document.fonts.ready');
  const path = join(PROJECT, 'docs', 'images', `${name}.png`);
  await page.screenshot({ path, animations: 'disabled' });
  console.log(path);
}

async function showDigest(page: Page, name: string) {
  await page.getByRole('option', { name }).first().click();
  await page.getByRole('article').getByRole('table').waitFor();
}

const desktop = await startXDesktop();

const english = await setStage(desktop, 'en');
const { app, page } = english;
await showDigest(page, DIGEST.name.en);
await photograph(page, 'inbox');

await page.getByRole('button', { name: 'Tasks' }).click();
await page.getByRole('row').first().waitFor();
await photograph(page, 'tasks', 640);

await page.getByText(DIGEST.name.en, { exact: true }).click();
await page.getByRole('textbox', { name: 'Instruction' }).waitFor();
await page.locator('main time').first().waitFor();
await photograph(page, 'editor');

await page.getByRole('button', { name: 'Timeline' }).click();
await page.getByRole('option').first().waitFor();
await photograph(page, 'timeline', 520);

await app.call('settings.update', { theme: 'dark' });
await page.setViewportSize({ width: 1100, height: 920 });
await page.getByRole('button', { name: 'Records' }).click();
await page.getByRole('option', { name: 'Nightly test repair' }).first().click();
await page.locator('.patch').first().waitFor();
await photograph(page, 'records', 920);
await english.stop();

const chinese = await setStage(desktop, 'zh');
await showDigest(chinese.page, DIGEST.name.zh);
await photograph(chinese.page, 'inbox-zh');
await chinese.stop();
desktop.stop();
