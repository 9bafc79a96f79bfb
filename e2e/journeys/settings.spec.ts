import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { answerDialogsWith, button, choose, field, tick } from '../rig/forms';
import { expect, expectAccessible, test, type App } from '../rig/journey';
import { startWebhook } from '../rig/webhook';

let app: App;
test.beforeAll(async ({ launch }) => {
  app = await launch();
});
test.afterEach(() => expect(app.pageErrors).toEqual([]));
test.afterAll(() => app.stop());

const stored = () => app.call('settings.get', {});

async function open(section: string) {
  const page = await app.window('belfry://settings');
  await page.getByRole('tab', { name: section }).click();
  await expect(page.getByRole('heading', { name: section, exact: true })).toBeVisible();
  return page;
}

/** Saves a section, and waits until it may be left. */
async function save(page: Page) {
  await button(page, 'Save').click();
  await expect(button(page, 'Save')).toBeEnabled();
}

test('language and theme change at once', async () => {
  const page = await open('General');
  await tick(page, 'Dark');
  await tick(page, '简体中文');
  await expect(page.getByRole('heading', { name: '通用' })).toBeVisible();
  expect(await page.evaluate(() => matchMedia('(prefers-color-scheme: dark)').matches)).toBe(true);
  await expectAccessible(page);
  await tick(page, 'English');
  await expect.poll(stored).toMatchObject({ theme: 'dark', language: 'en' });
});

test('limits and quiet hours are saved, and bad values are not', async () => {
  const page = await open('Runs and limits');
  await field(page, 'Runs at once').fill('0');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toHaveText('It must be a whole number from 1 to 100.');
  await field(page, 'Runs at once').fill('8');
  await page.keyboard.press('Tab');

  await open('Notifications');
  await tick(page, 'Quiet hours');
  await field(page, 'Hours').fill('11pm');
  await page.keyboard.press('Enter');
  await expect(field(page, 'Hours')).toHaveValue('23:00');
  await expect.poll(stored).toMatchObject({
    maxConcurrentRuns: 8,
    quietHours: { from: '23:00', to: '08:00' },
  });
});

test('peak hours are edited, and a year of holidays is loaded', async () => {
  const page = await open('Calendar');
  const load = (content: string) =>
    page.locator('input[type=file]').setInputFiles({
      name: '2031.json',
      mimeType: 'application/json',
      buffer: Buffer.from(content),
    });
  await button(page, 'Remove window 2').click();
  await field(page, 'Window 1: until').fill('１３：００');
  await load('not json');
  await expect(page.getByRole('alert')).toContainText('JSON');
  await load(
    `\uFEFF${JSON.stringify({ year: 2031, days: [{ date: '2031-01-01', isOffDay: true }] })}\r\n`,
  );
  await expect(page.getByText(/2027 · 2031/)).toBeVisible();
  await save(page);
  await expect.poll(stored).toMatchObject({
    calendar: {
      peak: { windows: [{ from: '09:00', to: '13:00' }] },
      years: { 2031: { daysOff: ['2031-01-01'] } },
    },
  });
  await expectAccessible(page);
});

test('a channel is added, tested, renamed and removed, and its secrets stay hidden', async () => {
  const webhook = await startWebhook();
  webhook.reply = () => ({ body: { id: 'sent' } });
  const page = await open('Channels');
  await button(page, 'Add a channel').click();
  await choose(page, 'Service', 'ntfy');
  await field(page, 'Address').fill('not an address');
  await button(page, 'Save').click();
  await expect(field(page, 'Address')).toHaveAttribute('aria-invalid', 'true');
  await expectAccessible(page);
  await field(page, 'Address').fill(`${webhook.origin}/topic`);
  await page.getByLabel('Access token').fill('tk_hidden');
  await page.keyboard.press('Enter');

  await button(page, 'Edit ntfy').click();
  await expect(field(page, 'Address')).toHaveValue('');
  await field(page, 'Name').fill('Phone');
  await button(page, 'Save').click();
  await button(page, 'Send test').click();
  await expect(page.getByText('A test was sent to “Phone”')).toBeVisible();
  expect(webhook.received[0].headers.authorization).toBe('Bearer tk_hidden');
  expect(await page.content()).not.toContain('tk_hidden');

  await button(page, 'Remove Phone').click();
  await button(page, 'Remove').click();
  await expect.poll(stored).toMatchObject({ channels: [] });
  await webhook.close();
});

test('the doctor reports, and the report can be copied', async ({ host }) => {
  const page = await open('DSH');
  await expect(page.getByText(host.url)).toBeVisible();
  await button(page, 'Run the doctor').click();
  await button(page, 'Copy the report').click();
  await expect
    .poll(() => app.electron.evaluate(({ clipboard }) => clipboard.readText()))
    .toMatch(/^\[ok\] .*DSH/m);
  await expectAccessible(page);
  await open('About');
  await expect(page.getByText(app.home)).toBeVisible();
});

test('a store is previewed, imported paused, started with one click and exported', async ({
  host,
}) => {
  const row = (id: string, timeZone: string) => ({
    id,
    prompt: `Summarise ${id}.`,
    scheduledAt: '2027-01-05T01:00:00.000Z',
    timeZone,
    mode: 'on_time',
    repeat: 'daily',
    state: 'pending',
    createdAt: '2027-01-02T03:00:00.000Z',
  });
  const tasks = { mail: row('mail', 'Asia/Shanghai'), news: row('news', 'Mars/Olympus') };
  const path = join(host.makeFolder(), 'old.json');
  writeFileSync(
    path,
    JSON.stringify({ unit: { name: 'scheduled_tasks', version: 1 }, tables: { tasks } }),
  );
  const statuses = async () => (await app.call('tasks.list', {})).items.map(({ status }) => status);

  const page = await open('Import and export');
  await answerDialogsWith(app, path);
  await button(page, 'Choose a file…').click();
  await expect(page.getByRole('list', { name: 'Tasks' })).toContainText(/Summarise mail.*Next: /);
  await expect(page.getByRole('list', { name: '1 cannot be imported' })).toContainText('Mars');
  await answerDialogsWith(app, host.workspace);
  await button(page, 'Choose a folder').click();
  await expect(page.getByRole('list', { name: 'Tasks' })).toContainText(host.workspace);
  await expectAccessible(page);
  await button(page, 'Import 1 task').click();
  await expect(page.getByText('Switch the old scheduler off first')).toBeVisible();
  expect(await statuses()).toEqual(['paused']);
  await button(page, 'Start them all').click();
  await expect.poll(statuses).toEqual(['active']);

  await answerDialogsWith(app, `${path}.export`);
  await button(page, 'Export tasks…').click();
  await expect(page.getByText(`Written to ${path}.export`)).toBeVisible();
  expect(readFileSync(`${path}.export`, 'utf8')).toContain('Summarise mail.');
  await button(page, 'Choose a file…').click();
  await expect(page.getByText('There is nothing new in this file.')).toBeVisible();
  await button(page, 'Cancel').click();
});

test('a token is listed, and revoked after a question', async () => {
  await app.call('tokens.create', { name: 'Deploy script' });
  const page = await open('About');
  await expect(page.getByText('never used')).toBeVisible();
  await button(page, 'Revoke').click();
  await page.getByRole('alertdialog').getByRole('button', { name: 'Revoke' }).click();
  await expect(page.getByText('No tokens.')).toBeVisible();
  expect(await app.call('tokens.list', {})).toEqual([]);
});
