import type { Page } from '@playwright/test';
import { button, choose, draftTask, field, saveTask, tick } from '../rig/forms';
import { expect, test, type App } from '../rig/journey';

let app: App;
test.beforeAll(async ({ launch }) => {
  app = await launch();
});
test.afterEach(() => expect(app.pageErrors).toEqual([]));
test.afterAll(() => app.stop());

const settings = () => app.call('settings.get', {});

/** Key by key, over what is there, and with no Enter or Tab after it. */
async function type(page: Page, label: string, words: string) {
  await field(page, label).click();
  await page.keyboard.press('Control+a');
  await page.keyboard.type(words);
}

/** With the mouse, wherever the button is: an open list hides it from roles. */
async function create(page: Page, name: string) {
  await page.getByText('Create task').click();
  await expect(page.locator('.editor')).toBeHidden();
  return (await app.call('tasks.list', { search: name })).items[0];
}

async function openSettings(section: string) {
  const page = await app.window('belfry://settings');
  await page.getByRole('tab', { name: section }).click();
  return page;
}

test('a zone or a task that is typed in full is taken, and a wrong one is refused', async ({
  host,
}) => {
  const page = await draftTask(app, 'Leader', 'Lead.', host.workspace);
  await type(page, 'Time zone', 'Asia/Shanghia');
  await page.getByText('Create task').click();
  await expect(field(page, 'Time zone')).toHaveAccessibleDescription(/Asia\/Shanghia/);
  await expect(field(page, 'Time zone')).toHaveValue('Asia/Shanghia');
  await type(page, 'Time zone', 'Asia/Shanghai');
  const leader = await create(page, 'Leader');
  expect(leader.rule.zone).toBe('Asia/Shanghai');

  await draftTask(app, 'Second', 'Follow.', host.workspace);
  await choose(page, 'Rule', 'After another task');
  await type(page, 'Follows', 'Nobody');
  await page.getByText('Create task').click();
  await expect(field(page, 'Follows')).toHaveAttribute('aria-invalid', 'true');
  await expect(field(page, 'Follows')).toHaveValue('Nobody');
  await type(page, 'Follows', 'leader');
  await expect(page.getByRole('option', { name: 'Leader' })).toBeVisible();
  expect((await create(page, 'Second')).rule).toMatchObject({ taskId: leader.id });

  await app.window(`belfry://tasks/${leader.id}`);
  await type(page, 'Time zone', 'Europe');
  await page.keyboard.press('Escape');
  await expect(field(page, 'Time zone')).toHaveValue('Asia/Shanghai');
  await type(page, 'Time zone', '东京');
  expect((await saveTask(app, 'Leader')).rule.zone).toBe('Asia/Tokyo');
});

test('Enter and Escape close a searchable list, whatever was typed', async ({ host }) => {
  const page = await draftTask(app, 'Closing', 'Hello', host.workspace);
  const zone = field(page, 'Time zone');
  for (const [words, key, shown] of [
    ['Tokyo', 'Enter', /Tokyo/],
    ['Toky', 'Enter', /Asia\/Tokyo/],
    ['Nowhere', 'Escape', /Tokyo/],
    ['Berlin', 'Escape', /Tokyo/],
  ] as const) {
    await type(page, 'Time zone', words);
    await expect(zone).toHaveAttribute('aria-expanded', 'true');
    await page.keyboard.press(key);
    await expect(zone).toHaveValue(shown);
    await expect(zone).toHaveAttribute('aria-expanded', 'false');
  }

  // Scrolling closes the list under the typed words.
  await type(page, 'Time zone', 'Europe/Be');
  await page.locator('.editor .page-body').evaluate((body) => body.scrollBy(0, 20));
  await expect(zone).toHaveAttribute('aria-expanded', 'false');
  await page.keyboard.press('Enter');
  await expect(zone).toHaveValue(/Europe\/Be\w+/);
  await expect(zone).toHaveAttribute('aria-expanded', 'false');
  await saveTask(app, 'Closing');
});

test('numbers are saved as they were meant, or refused', async ({ host }) => {
  const page = await draftTask(app, 'Numbers', 'Count.', host.workspace);
  await choose(page, 'Rule', /interval/i);
  await type(page, 'Interval', '0.5');
  await page.getByRole('button', { name: /^Timeout, retries/ }).click();
  await choose(page, 'Timeout: unit', /^hours?$/);
  await type(page, 'Timeout', '1,5');
  await type(page, 'Retries', '1.5');
  await type(page, 'Tokens a run', 'lots');
  await button(page, 'Create task').click();
  await expect(field(page, 'Tokens a run')).toHaveAccessibleDescription(/Type a number/);
  await expect(field(page, 'Tokens a run')).toHaveValue('lots');
  await type(page, 'Tokens a run', '500k');
  await button(page, 'Create task').click();
  await expect(field(page, 'Retries')).toHaveAccessibleDescription(/whole number/);
  await expect(field(page, 'Tokens a run')).toHaveValue('500,000');
  await type(page, 'Retries', '２');
  expect(await create(page, 'Numbers')).toMatchObject({
    rule: { seconds: 1800 },
    timeoutSeconds: 5400,
    retries: 2,
    tokensPerRun: 500_000,
  });
});

test('a duration that is typed with its unit is no million', async ({ host }) => {
  const page = await draftTask(app, 'Lengths', 'Count.', host.workspace);
  await choose(page, 'Rule', /interval/i);
  await type(page, 'Interval', '30m');
  expect((await create(page, 'Lengths')).rule).toMatchObject({ seconds: 1800 });
});

test('looking at another choice, or taking a template, loses nothing', async ({ host }) => {
  const page = await app.window('belfry://new');
  await field(page, 'Workspace').fill(host.workspace);
  await page.keyboard.press('Tab');
  await tick(page, 'Rolling');
  await page.getByRole('textbox', { name: /: runs$/ }).fill('7');
  await tick(page, 'New');
  await tick(page, 'Rolling');
  await tick(page, 'Finish by');
  await type(page, 'Time to finish by', '11pm');
  await tick(page, 'On time');
  await tick(page, 'Finish by');
  await choose(page, 'Rule', /^Once, (at|on)/);
  await type(page, 'Date and time', '2098-03-01 9pm');
  await button(page, 'Pick a day').click();
  await page.getByRole('gridcell').getByText('15', { exact: true }).click();
  await page.getByRole('button', { name: /^Check before/ }).click();
  await type(page, 'Command', 'false');
  await type(page, 'Time allowed', '7');
  await field(page, 'Command').clear();
  await type(page, 'Command', 'true');
  await button(page, 'Nightly fix').click();
  expect(await create(page, 'Nightly fix')).toMatchObject({
    rule: { kind: 'once', at: expect.stringContaining('2098-03-15T21:00') },
    timing: { time: '23:00' },
    target: { kind: 'rolling', workspace: host.workspace, renewAfter: { runs: 7 } },
    permission: 'workspace-write',
    check: { command: 'true', timeoutSeconds: 420 },
  });
});

test('a setting is saved however its page is left', async () => {
  let page = await openSettings('Runs and limits');
  const limit = 'One run';
  await type(page, limit, '500k');
  await page.getByRole('tab', { name: 'General' }).click();
  await expect(field(page, limit)).toBeHidden();
  expect((await settings()).tokensPerRun).toBe(500_000);

  await openSettings('Runs and limits');
  await type(page, limit, '60万');
  await page.keyboard.press('Control+1');
  await expect(field(page, limit)).toBeHidden();
  expect((await settings()).tokensPerRun).toBe(600_000);

  await openSettings('Runs and limits');
  await type(page, limit, '0.7m');
  const closed = page.waitForEvent('close');
  await app.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].close());
  await closed;
  page = await openSettings('Runs and limits');
  await expect(field(page, limit)).toHaveValue('700,000');
});

test('a refused setting stays as it was typed, and leaving it asks', async () => {
  const page = await openSettings('Runs and limits');
  const grace = 'Wait for a job left running';
  await type(page, grace, '3');
  await choose(page, `${grace}: unit`, 'days');
  await expect(page.getByRole('alert')).toContainText('It must be from');
  await expect(page.getByRole('button', { name: `days ${grace}: unit` })).toBeVisible();
  await page.getByRole('tab', { name: 'General' }).click();
  await button(page, 'Keep editing').click();
  expect((await settings()).jobGraceSeconds).toBe(120);
  await type(page, grace, '0.5');
  await page.getByRole('tab', { name: 'Notifications' }).click();
  await expect.poll(settings).toMatchObject({ jobGraceSeconds: 43_200 });
});

test('quiet hours come back as they were', async () => {
  const page = await openSettings('Notifications');
  await tick(page, 'Quiet hours');
  await type(page, 'Hours', '9pm');
  await tick(page, 'Quiet hours');
  await expect(field(page, 'Hours')).toBeHidden();
  await expect.poll(settings).toMatchObject({ quietHours: null });
  await openSettings('General');
  await openSettings('Notifications');
  await tick(page, 'Quiet hours');
  await expect.poll(settings).toMatchObject({ quietHours: { from: '21:00', to: '08:00' } });
});
