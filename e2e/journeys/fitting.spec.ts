import type { Page } from '@playwright/test';
import { LANGUAGES } from '../../shared/text';
import { bash } from '../engine/host-kit';
import { agentTask, reminder } from '../rig/drafts';
import { expectFits, misfitsIn, SMALLEST } from '../rig/fitting';
import { button, choose, field } from '../rig/forms';
import { expect, test, type App } from '../rig/journey';
import { makeRepository } from '../rig/repository';
import { startWebhook } from '../rig/webhook';

const NAME = 'Summarise the night’s failures';
const TABLE = '| Job | State |\n|---|---|\n| api | red |';

let app: App;
let page: Page;
let webhook: Awaited<ReturnType<typeof startWebhook>>;
let ids: Record<'task' | 'done' | 'failed' | 'review', string>;

test.beforeAll(async ({ launch, host }) => {
  app = await launch();
  webhook = await startWebhook();
  const channel = { kind: 'json', name: 'The night shift', url: webhook.origin } as const;
  await app.call('channels.save', { ...channel, allTasks: true });
  await app.call('tokens.create', { name: 'The build server in the basement' });
  const run = async (draft: ReturnType<typeof agentTask>, state: 'done' | 'failed') => {
    const { id } = await app.call('tasks.create', draft);
    await app.call('tasks.run', { id });
    return app.waitForRun(id, state);
  };
  const digest = agentTask(NAME, `[[say:${TABLE}]] [[tokens:1234567]]`, host.workspace);
  const source = makeRepository(host.makeFolder(), { 'notes.md': 'Notes\n' });
  const mending = agentTask('夜间修复失败的测试', bash('echo more >> notes.md'), source);
  const [done, failed, review] = await Promise.all([
    run({ ...digest, rule: { kind: 'weekly', weekdays: [1, 3, 5], time: '09:00' } }, 'done'),
    run({ ...digest, name: 'Checked', check: { command: 'echo no disk; exit 3' } }, 'failed'),
    run({ ...mending, permission: 'workspace-write', worktree: true }, 'done'),
  ]);
  await app.call('tasks.create', reminder('Water the plants'));
  await app.call('hooks.make', { id: review.taskId });
  ids = { task: review.taskId, done: done.id, failed: failed.id, review: review.id };
  page = await app.window();
  await page.setViewportSize(SMALLEST);
});
test.afterEach(() => expect(app.pageErrors).toEqual([]));
test.afterAll(async () => {
  await app.stop();
  await webhook.close();
});

async function speak(language: (typeof LANGUAGES)[number]) {
  await app.call('settings.update', { language });
  await expect(page.locator('html')).toHaveAttribute('lang', new RegExp(`^${language}`));
}

async function look(name: string, shown: string) {
  await page.locator(shown).first().waitFor();
  await expect(page.getByRole('progressbar')).toHaveCount(0);
  await page.screenshot({ path: test.info().outputPath(`${name}.png`), animations: 'disabled' });
  await test.step(name, () => expectFits(page));
}

for (const language of LANGUAGES) {
  test(`every view fits the smallest window in ${language}`, async () => {
    await speak(language);
    const views = ['.inbox-row', '.task-next time', '.records .list-row', '.list-row', '.patch'];
    for (const [index, shown] of views.entries()) {
      await page.keyboard.press(`Control+${index + 1}`);
      await look(`view-${index + 1}`, shown);
    }
    for (const run of ['done', 'failed', 'review'] as const) {
      await page.keyboard.press('Control+2');
      await page.locator('.task-list').waitFor();
      await app.window(`belfry://runs/${ids[run]}`);
      await look(run, '.stages');
    }
    await page.keyboard.press('Control+3');
    await page.locator('.page-header label').last().click();
    await look('usage', 'table');

    await app.window(`belfry://tasks/${ids.task}`);
    await page.locator('.editor time').first().waitFor();
    const folded = page.locator('.editor .disclosure button[aria-expanded=false][slot=trigger]');
    await expect(folded).not.toHaveCount(0);
    while ((await folded.count()) > 0) await folded.first().click();
    await look('editor', '.editor');

    await app.window('belfry://settings');
    await page.getByRole('tab').first().waitFor();
    for (const [index, tab] of (await page.getByRole('tab').all()).entries()) {
      await tab.click();
      await look(`settings-${index + 1}`, '.settings-page');
    }
  });
}

test('a stored error follows the language, and a table is told in words', async () => {
  await speak('zh');
  await app.window(`belfry://runs/${ids.failed}`);
  await expect(page.locator('.run-detail-words')).toHaveText(/退出.*3[^]*no disk/);
  await speak('en');
  await expect(page.locator('.run-detail-words')).toHaveText(/exited with code 3[^]*no disk/);
  await page.keyboard.press('Control+1');
  await expect(page.getByRole('option', { name: NAME }).first()).toContainText('api, red');
});

test('a name is whole, keys act on the first row, and a toast leaves a dialog free', async () => {
  await speak('en');
  await app.window('belfry://tasks');
  const name = page.getByRole('row').getByText(NAME, { exact: true });
  expect(await name.evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
  await page.keyboard.press('Enter');
  await expect(field(page, 'Name')).toBeVisible();
  await page.keyboard.press('Control+s');
  await expect(page.locator('.toast')).toBeVisible();
  await page.keyboard.press('Control+,');
  await page.getByRole('tab', { name: 'Channels' }).click();
  await button(page, 'Add a channel').click();
  await look('dialog', '.dialog-actions');
  await button(page, 'Cancel').click();
});

test('Records keeps its filters', async () => {
  await speak('en');
  await app.window('belfry://runs');
  await button(page, 'All tasks').click();
  await page.getByRole('menuitem', { name: 'Checked' }).click();
  await choose(page, 'Outcome', 'Failed');
  await page.getByRole('searchbox').fill('zebra');
  await expect(page.getByRole('button', { name: /^Clear (the )?filters/ })).toBeVisible();
  await page.keyboard.press('Control+2');
  await page.locator('.task-list').waitFor();
  await page.keyboard.press('Control+3');
  await expect(button(page, 'Checked')).toBeVisible();
  await expect(button(page, 'Failed Outcome')).toBeVisible();
  await expect(page.getByRole('searchbox')).toHaveValue('zebra');
});

test('the check finds text that is overprinted, cut or squeezed', async () => {
  await app.window('belfry://tasks');
  await look('before', '.task-next time');
  const found = async (selector: string, style: object) => {
    const part = page.locator(`.list-row ${selector}`).first();
    await part.evaluate((it, wanted) => void Object.assign(it.style, wanted), style);
    return (await misfitsIn(page)).join('\n');
  };
  expect(await found('.task-next', { marginRight: '-100px' })).toMatch(/overprints/);
  expect(await found('.task-name .truncate', { width: '30px' })).toMatch(/is cut to 30 px/);
  expect(await found('.task-health', { height: '8px', overflow: 'hidden' })).toMatch(/is cut off/);
});

test("the timeline's axis fits at any hour", async () => {
  for (const language of LANGUAGES) {
    await speak(language);
    for (let hour = 1; hour < 24; hour += 3) {
      await page.clock.setFixedTime(new Date(2098, 11, 24, hour));
      await page.keyboard.press('Control+1');
      await page.locator('.inbox-row').first().waitFor();
      await page.keyboard.press('Control+4');
      for (const range of [0, 1]) {
        await page.locator('.page-header label').nth(range).click();
        await page.locator('.tick').first().waitFor();
        await expectFits(page);
      }
    }
  }
});
