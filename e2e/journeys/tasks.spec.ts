import type { Page } from '@playwright/test';
import { reminder } from '../rig/drafts';
import { expect, expectAccessible, test, type App } from '../rig/journey';

const CHORES = 170;

let app: App;
let page: Page;

test.describe.configure({ mode: 'serial' });
test.beforeAll(async ({ launch }) => {
  app = await launch({ host: null });
  page = await app.window('belfry://tasks');
  const rule = { kind: 'daily', time: '09:00', zone: 'Asia/Tokyo' } as const;
  await app.call('tasks.create', reminder('Water the plants', { rule }));
  await app.call('tasks.create', reminder('写周报'));
});
test.afterAll(async () => {
  await app.stop();
  expect(app.pageErrors).toEqual([]);
});

const row = (name: string) => page.getByRole('row', { name });
const search = () => page.getByRole('searchbox');

async function choose(task: string, action: string) {
  await row(task).getByRole('button', { name: 'More actions' }).click();
  await page.getByRole('menuitem', { name: action }).click();
}

test('a task is run, skipped, paused and resumed from its row', async () => {
  const plants = row('Water the plants');
  await expect(page.getByRole('main')).toContainText('Plain reminders still fire');
  await expect(plants).toContainText(/09:00.*Tokyo/);
  await plants.getByRole('button', { name: 'Run now' }).click();
  await expect(plants.getByRole('button', { name: 'Latest: Done' })).toBeVisible();
  await choose('Water the plants', 'Skip next');
  await expect(plants.getByRole('button', { name: /Latest:.*Skipped/ })).toBeVisible();

  await choose('Water the plants', 'Pause for an hour');
  await expect(plants).toContainText('Resumes');
  await page.getByRole('radiogroup').getByText('Paused').click();
  await expect(page.getByRole('row')).toHaveCount(1);
  await expectAccessible(page);

  await page.keyboard.press('p');
  await page.getByRole('button', { name: 'Show all tasks' }).click();
  await expect(plants).toContainText('On time');
});

test('search waits for an input method to finish', async () => {
  await page.keyboard.press('/');
  const ime = await page.context().newCDPSession(page);
  await ime.send('Input.imeSetComposition', { text: 'zhou', selectionStart: 4, selectionEnd: 4 });
  await search().dispatchEvent('keydown', { key: 'Escape', isComposing: true });
  // Well past the pause after which it searches. A fake clock could not cancel a timer set earlier.
  await page.waitForTimeout(500);
  await expect(search()).toHaveValue('zhou');
  await expect(page.getByRole('row')).toHaveCount(2);

  await ime.send('Input.insertText', { text: '周报' });
  await expect(page.getByRole('row')).toHaveText([/写周报/]);
  await page.keyboard.press('Escape');
  await expect(page.getByRole('row')).toHaveCount(2);
});

test('deleting asks first, and says what it does not undo', async () => {
  await choose('写周报', 'Delete');
  await expect(page.getByRole('alertdialog')).toContainText('is not taken back');
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  await choose('写周报', 'Delete');
  await page.getByRole('alertdialog').getByRole('button', { name: 'Delete' }).click();
  await expect(row('写周报')).toHaveCount(0);
});

test('a long list draws only what is in sight, and acts on all that match', async () => {
  const chores = Array.from({ length: CHORES }, (_, index) =>
    reminder(`Chore ${index + 1}.`, { rule: { kind: 'delay', seconds: (100 + index) * 3600 } }),
  );
  await page.evaluate(
    `Promise.all(${JSON.stringify(chores)}.map((draft) => belfry.call('tasks.create', draft)))`,
  );
  await search().fill('chore');
  await expect(page.getByRole('grid')).toHaveAttribute('aria-rowcount', String(CHORES));
  await page.keyboard.press('Enter');
  await page.keyboard.press('End');
  await expect(row(`Chore ${CHORES}.`)).toBeInViewport();
  expect(await page.getByRole('row').count()).toBeLessThan(40);

  await page.getByRole('checkbox', { name: 'Select all' }).press('Space');
  const bar = page.getByRole('group', { name: `${CHORES} tasks selected` });
  await bar.getByRole('button', { name: 'Pause' }).click();
  await page.getByRole('menuitem', { name: 'Pause until I resume' }).click();
  await expect(bar).toBeHidden();
  expect((await app.call('overview', {})).counts).toMatchObject({ active: 1, paused: CHORES });
});

test('everything is paused from the sidebar, and resumed from the banner', async () => {
  await page.getByRole('button', { name: 'Schedule is on' }).click();
  await page.getByRole('menuitem', { name: 'Pause all until tomorrow' }).click();
  await expect(page.getByRole('button', { name: /All paused.*00:00/ })).toBeVisible();
  await page.getByRole('button', { name: 'Resume all' }).click();
  await expect(page.getByRole('button', { name: 'Schedule is on' })).toBeVisible();
});
