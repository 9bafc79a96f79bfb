import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { bash, ESCALATE, tool } from '../engine/host-kit';
import { PHONE } from '../rig/browser';
import { agentTask } from '../rig/drafts';
import { button, expect, expectAccessible, test } from '../rig/web-journey';

const OPTIONS = [
  { label: 'Option A', description: 'Deletes 14 branches' },
  { label: 'Option B', description: 'Keeps them all' },
];
const ASK = tool('ask_user_question', {
  questions: [{ id: 'q', question: 'Which?', options: OPTIONS }],
});
const WRITE =
  tool('read', { file_path: 'list.txt' }) +
  tool('write', { file_path: 'list.txt', content: 'tea\njam\n', ...ESCALATE });

test('on a phone, a run is watched and steered, and its write is read before it is approved', async ({
  cli,
  served,
  host,
  model,
  newPage,
}) => {
  const page = await newPage(PHONE);
  await page.goto((await cli.json('web')).url);
  const workspace = host.makeFolder();
  writeFileSync(join(workspace, 'list.txt'), 'tea\nmilk\n');
  const firstStep = model.hold(({ prompt, step }) => prompt.includes('Shop.') && step === 0);
  const secondStep = model.hold(({ prompt, step }) => prompt.includes('Shop.') && step === 1);
  const prompt = `Shop. ${bash('echo "<b>stock</b>"')}`;
  const task = await served.call('tasks.create', agentTask('Shopper', prompt, workspace));
  const { id } = await served.call('tasks.run', { id: task.id });
  const followed = cli.run(['logs', id.slice(0, 8), '--follow']);

  await page.goto(`${served.url}/#/inbox/${id}`);
  await expect(page.getByText('The first step will show here.')).toBeVisible();
  firstStep.release();
  const steps = page.getByRole('list', { name: 'Steps' }).getByRole('listitem');
  await expect(steps).toHaveText([/bash.*120 tokens.*echo/, /Result of bash.*<b>stock<\/b>/]);

  await button(page, 'Steer').tap();
  await page.getByRole('textbox').fill(`Jam, not milk. ${WRITE} [[say:Jam it is.]]`);
  await page.getByRole('button', { name: 'Send' }).tap();
  await expect(steps.last()).toContainText('The agent reads this before its next step');
  secondStep.release();

  const change = page.getByRole('group', { name: 'What it would change' });
  await expect(change).toContainText(/ tea-milk\+jam/);
  await expect(page.getByText(/^Denied in \d+m/)).toBeVisible();
  await expectAccessible(page);
  expect((await cli.run(['record', id])).stdout).toMatch(/ tea\n-milk\n\+jam\nDenied in \d+m/);
  await button(page, 'Approve once').tap();
  await expect(steps.last()).toContainText('Jam it is.');
  expect(readFileSync(join(workspace, 'list.txt'), 'utf8')).toBe('tea\njam\n');

  const { code, stdout, stderr } = await followed;
  expect(code).toBe(0);
  expect(stdout).toMatch(/bash · 120 tokens\n +echo[^]*You steered\n +Jam,[^]*\n +Jam it is\.\n$/);
  expect(stderr).toMatch(/Done\n$/);
  expect((await cli.run(['logs', id])).stdout).toBe(stdout);
  const lines = (await cli.run(['logs', id, '--json'])).stdout.trim().split('\n');
  expect(lines.map((line) => JSON.parse(line))).toEqual(
    (await served.call('runs.steps', { id })).items,
  );
});

test('a half-written answer, steer or reply survives a look at another row', async ({
  app,
  host,
}) => {
  await app.call('settings.update', { firstRunDone: true });
  const start = async (name: string, prompt: string) => {
    const task = await app.call('tasks.create', agentTask(name, prompt, host.makeFolder()));
    await app.call('tasks.run', { id: task.id });
  };
  await start('Pruner', `${ASK} [[say:Kept.]]`);
  await start('Other', ASK);
  const page = await app.window('belfry://inbox');
  const choose = (name: string) =>
    page.getByRole('group', { name: 'Needs you' }).getByRole('option', { name }).click();
  const ownWords = page.getByRole('textbox', { name: 'Answer in your own words' });
  const typed = page.getByRole('dialog').getByRole('textbox');

  await choose('Pruner');
  await expect(page.getByRole('radio', { name: 'Option A' })).toHaveAccessibleDescription(
    'Deletes 14 branches',
  );
  await expectAccessible(page);
  await ownWords.fill('Keep them');
  await button(page, 'Steer').click();
  await typed.fill('And then');
  await page.keyboard.press('Escape');
  await choose('Other');
  await expect(ownWords).toHaveValue('');
  await choose('Pruner');
  await expect(ownWords).toHaveValue('Keep them');
  await button(page, 'Steer').click();
  await expect(typed).toHaveValue('And then');
  await page.keyboard.press('Escape');

  await button(page, 'Send answer').click();
  await button(page, 'Reply').click();
  await expect(typed).toHaveValue('And then');

  // A reply that ends on screen is read once the user shows that they are there.
  await typed.fill('And then [[delay:1500]] [[say:Gone too.]]');
  await page.getByRole('dialog').getByRole('button', { name: 'Send' }).click();
  await expect(button(page, 'Mark as read')).toBeVisible();
  await page.mouse.move(5, 5);
  await expect(button(page, 'Mark as unread')).toBeVisible();
  const { items } = await app.call('runs.list', {});
  expect(items.filter(({ trigger }) => trigger === 'reply')).toMatchObject([{ unread: false }]);
});
