import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import type { InputOf } from '../../shared/commands';
import { bash } from '../engine/host-kit';
import { agentTask, reminder } from '../rig/drafts';
import { choose, field } from '../rig/forms';
import { expect, expectAccessible, test, type App } from '../rig/journey';
import { makeRepository } from '../rig/repository';
import { startWebhook } from '../rig/webhook';

let app: App;
let page: Page;

test.describe.configure({ mode: 'serial' });
test.beforeAll(async ({ launch }) => {
  app = await launch();
  page = await app.window('belfry://runs');
});
test.afterAll(async () => {
  await app.stop();
  expect(app.pageErrors).toEqual([]);
});

const detail = () => page.getByRole('article');
const button = (name: string) => page.getByRole('button', { name, exact: true });
const records = () => page.getByRole('listbox', { name: 'Records' }).getByRole('option');

async function startAndShow(draft: InputOf<'tasks.create'>) {
  const { id } = await app.call('tasks.create', draft);
  await app.call('tasks.run', { id });
  await records().filter({ hasText: draft.name }).click();
  return id;
}

test('a record shows delivery and work apart, and a long answer whole', async ({ host }) => {
  await expect(page.getByRole('heading', { name: 'Nothing has run yet' })).toBeVisible();
  await startAndShow(agentTask('Survey', '[[big:200000]] [[tokens:500000]]', host.workspace));
  await expect(detail().getByRole('region', { name: 'Delivery' })).toContainText(
    'DSH has the prompt',
  );
  await expect(detail().getByRole('region', { name: 'Work' })).toContainText(/Done.*500K in/);
  await expect(detail().locator('.stages time')).toHaveCount(5);
  await button('Instruction as sent').click();
  await expect(detail()).toContainText('[[big:200000]]');
  await expectAccessible(page);

  await expect(detail()).toContainText('Showing 20,000 of 200,000 characters');
  await button('Show all as plain text').click();
  expect((await detail().textContent())!.length).toBeGreaterThan(200_000);
});

test('a run is cancelled, with a warning, and then continued', async ({ host }) => {
  const id = await startAndShow(agentTask('Endless', '[[stall]]', host.workspace));
  await expect(detail()).toContainText('The agent is at work');
  await button('Cancel run').click();
  await expect(page.getByRole('alertdialog')).toContainText('undoes nothing');
  await page.getByRole('alertdialog').getByRole('button', { name: 'Cancel run' }).click();
  await button('Continue').click();
  expect((await app.waitForRun(id, 'done')).trigger).toBe('continue');
});

test('a worktree is reviewed and accepted', async ({ host }) => {
  const source = makeRepository(host.makeFolder(), { 'note.txt': 'old\n' });
  await startAndShow({
    ...agentTask('Fixer', bash('echo new > note.txt'), source),
    permission: 'workspace-write',
    worktree: true,
  });
  await expect(detail().getByRole('group', { name: 'note.txt', exact: true })).toContainText(
    /-old\+new/,
  );
  expect(readFileSync(join(source, 'note.txt'), 'utf8')).toBe('old\n');
  await expectAccessible(page);
  await choose(page, 'Outcome', 'To review');
  await expect(records()).toHaveText([/Fixer/]);
  await button('Accept').click();
  await button('Clear filters').click();
  await expect(detail()).toContainText('Accepted');
  expect(readFileSync(join(source, 'note.txt'), 'utf8')).toBe('new\n');
});

test('a record says where its outcome was sent, and why its conversation is gone', async ({
  host,
}) => {
  const chat = await startWebhook();
  const channel = await app.call('channels.save', {
    name: 'Team chat',
    kind: 'json',
    url: chat.origin,
  });
  const id = await startAndShow({
    ...agentTask('Tidy', '[[say:Kept here.]]', host.workspace),
    channels: [channel.id],
    keepConversations: 1,
  });
  await expect(detail()).toContainText(/Sent\s*Team chat/);
  await app.call('runs.markRead', { taskId: id });
  await app.call('tasks.run', { id });
  await expect(detail()).toContainText('DSH cannot open an archived one');
  await expect(detail()).toContainText('Kept here.');
  await expect(button('Open conversation')).toBeHidden();
  await chat.close();
});

test('records are filtered, searched and exported', async () => {
  await page.keyboard.press('Escape');
  await page.getByRole('searchbox').fill('well');
  await expect(records().filter({ hasNotText: /well/i })).toHaveCount(0);
  await page.getByRole('button', { name: 'Any outcome' }).click();
  await page.getByRole('option', { name: 'Blocked' }).click();
  await button('Clear filters').click();

  await button('All tasks').click();
  await page.getByRole('searchbox', { name: 'Find a task' }).fill('endl');
  await page.getByRole('menuitem', { name: 'Endless' }).click();
  await expect(records()).toHaveCount(2);

  const filePath = join(app.home, 'records.csv');
  await app.electron.evaluate(({ dialog }, filePath) => {
    dialog.showSaveDialog = async () => ({ canceled: false, filePath });
  }, filePath);
  await button('Export CSV').click();
  await expect(page.getByText('2 records exported.')).toBeVisible();
  expect(readFileSync(filePath, 'utf8')).toContain('Endless');
});

test('a day holds the runs due on it, and a skipped one can be run after all', async () => {
  const { id } = await app.call('tasks.create', reminder('Water', { notify: 'never' }));
  await app.call('tasks.skipNext', { id });
  const { dueAt } = await app.waitForRun(id, 'skipped');
  await app.window('belfry://runs');
  const skipped = records().filter({ hasText: 'Water' });
  await expect(skipped).toBeVisible();
  await choose(page, 'Period', 'One day');
  await field(page, 'Day').fill('2020-01-05');
  await expect(button('Clear filters')).toBeVisible();
  await field(page, 'Day').fill(new Date(dueAt).toLocaleDateString('sv'));
  await skipped.click();
  await button('Run now').click();
  await expect
    .poll(() => app.call('runs.browse', { taskId: id, states: ['done'] }))
    .toMatchObject({ items: [{ trigger: 'retry' }] });
  await app.call('tasks.remove', { id });
  await choose(page, 'Period', 'Any time');
});

test('older records are read as the list is scrolled, and a reminder is snoozed', async () => {
  const { id } = await app.call('tasks.create', reminder('Stretch', { notify: 'never' }));
  await page.evaluate(`(async () => {
    for (let left = 120; left > 0; left--) await belfry.call('tasks.run', { id: '${id}' });
  })()`);
  await app.window('belfry://runs');
  await expect(async () => {
    await page.getByRole('listbox').press('End');
    await expect(detail()).toHaveAccessibleName('Survey', { timeout: 500 });
  }).toPass();
  expect(await records().count()).toBeLessThan(50);

  // A record beyond the first page follows its changes too.
  const { items } = await app.call('runs.browse', { search: 'Survey' });
  const dot = records().filter({ hasText: 'Survey' }).getByRole('img', { name: 'Unread' });
  await expect(dot).toBeHidden();
  await app.call('runs.markRead', { ids: items.map((run) => run.id), read: false });
  await expect(dot).toBeVisible();

  await page.getByRole('listbox').press('Home');
  await button('Snooze').click();
  await page.getByRole('menuitem', { name: 'For 10 minutes' }).click();
  expect((await app.waitForRun(id, 'waiting')).trigger).toBe('snooze');
});
