import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page, TestInfo } from '@playwright/test';
import { bash } from '../engine/host-kit';
import { agentTask } from '../rig/drafts';
import { startGitea } from '../rig/gitea';
import { expect, expectAccessible, test, type App } from '../rig/journey';
import { gitIn, makeRepository, writeFiles } from '../rig/repository';

const FILES = { 'sum.js': 'export const sum = (a, b) => a - b;\n', 'notes.md': 'Notes\n' };
const MEND = bash(`sed -i 's/a - b/a + b/' sum.js && git commit -am 'Add <b>up</b> in sum'`);

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const card = (page: Page) => page.getByRole('region', { name: 'Changes in its worktree' });

async function mend(app: App, source: string) {
  const { id } = await app.call('tasks.create', {
    ...agentTask('Nightly fix', `${MEND} [[say:The sum subtracted. It adds now.]]`, source),
    permission: 'workspace-write',
    worktree: true,
    verify: { command: 'grep -F "a + b" sum.js' },
  });
  await app.call('tasks.run', { id });
  return app.waitForRun(id, 'done');
}

/** As it is, and then in Chinese at the smallest size. */
async function photograph(app: App, page: Page, info: TestInfo, name: string) {
  await expectAccessible(page);
  await page.screenshot({ path: info.outputPath(`${name}.png`) });
  const size = await page.evaluate<{ width: number; height: number }>(
    '({ width: innerWidth, height: innerHeight })',
  );
  await app.call('settings.update', { language: 'zh' });
  await page.setViewportSize({ width: 760, height: 520 });
  await expect(page.locator('html')).toHaveAttribute('lang', /zh/);
  await page.screenshot({ path: info.outputPath(`${name}-zh.png`) });
  await app.call('settings.update', { language: 'en' });
  await page.setViewportSize(size);
}

test('a notification opens the review, which goes on to a pull request', async ({
  app,
  host,
  desktop,
}, info) => {
  const gitea = await startGitea();
  try {
    const source = makeRepository(host.makeFolder(), FILES);
    const server = await gitea.publish(source);
    await mend(app, source);
    expect((await desktop.notification('Nightly fix · Done')).body).toContain(
      'Changes to review in 1 file',
    );
    await desktop.clickNotification('Nightly fix · Done');
    await desktop.window('Belfry');
    const page = await app.window();
    await expect(card(page)).toContainText(/on disk.*grep -F.*Merges into your files/);
    await expect(page.getByRole('article')).toContainText('Add <b>up</b> in sum');
    await expect(page.getByRole('group', { name: 'sum.js', exact: true })).toContainText('a + b');
    await photograph(app, page, info, 'review');

    const words = `Say so in the notes. ${bash('echo It adds. >> notes.md')} [[say:Noted.]]`;
    await button(page, 'Ask for changes').click();
    await page.getByRole('dialog').getByRole('textbox').fill(words);
    await page.keyboard.press('Escape');
    await button(page, 'Ask for changes').click();
    await expect(page.getByRole('dialog').getByRole('textbox')).toHaveValue(words);
    await page.keyboard.press('Control+Enter');
    await expect(page.getByRole('group', { name: 'notes.md', exact: true })).toContainText(
      '+It adds.',
    );

    await button(page, 'Open a pull request').click();
    const dialog = page.getByRole('dialog');
    await dialog.getByRole('textbox').fill('main');
    await page.keyboard.press('Enter');
    await expect(dialog.getByRole('alert')).toContainText('main');
    await photograph(app, page, info, 'request');
    await dialog.getByRole('textbox').fill('fix/sum');
    await dialog.getByRole('button', { name: 'Open a pull request' }).dblclick();
    await expect(card(page)).toContainText('Confirm the pull request in your browser');
    await photograph(app, page, info, 'pushed');
    await expect.poll(desktop.opened).toContainEqual(expect.stringContaining('/compare/'));
    await gitea.submitForm((await desktop.opened()).at(-1)!);
    expect(await server.pulls()).toMatchObject([
      { head: { ref: 'fix/sum' }, body: expect.stringMatching(/It adds now\.[^]*Noted\./) },
    ]);
    expect(app.pageErrors).toEqual([]);
  } finally {
    await gitea.stop();
  }
});

test('the tray leads to a review, which shows a conflict, is kept, and is found again', async ({
  app,
  host,
  desktop,
}, info) => {
  const source = makeRepository(host.makeFolder(), FILES);
  await mend(app, source);
  await app.call('runs.markRead', {});
  writeFiles(source, { 'sum.js': 'export const sum = (a, b) => a * b;\n' });
  await expect.poll(app.tray.icon).toBe('attention');
  await app.tray.choose('Nightly fix');
  await desktop.window('Belfry');
  const page = await app.window();
  await expect(card(page)).toContainText(/Conflicts with your files.*sum\.js/);
  await expect(button(page, 'Accept')).toBeDisabled();
  await photograph(app, page, info, 'conflict');

  await button(page, 'Keep').click();
  await expect.poll(app.tray.labels).not.toContain('Changes to review');
  await app.window('belfry://tasks');
  gitIn(source, 'checkout', 'sum.js');
  await app.window('belfry://reviews');
  await expect(page.getByRole('group', { name: 'Kept' })).toContainText('Nightly fix');
  await button(page, 'Accept').click();
  await expect(card(page)).toContainText('Accepted');
  expect(readFileSync(join(source, 'sum.js'), 'utf8')).toContain('a + b');
  expect(app.pageErrors).toEqual([]);
});

test('any result can be replied to', async ({ app, host }, info) => {
  const { id } = await app.call(
    'tasks.create',
    agentTask('Digest', '[[say:Two bugs.]]', host.workspace),
  );
  await app.call('tasks.run', { id });
  const first = await app.waitForRun(id, 'done');
  const page = await app.window(`belfry://runs/${first.id}`);
  await button(page, 'Reply').click();
  await page.getByRole('dialog').getByRole('textbox').fill('Which? [[say:**These** two.]]');
  await photograph(app, page, info, 'reply');
  await page.getByRole('dialog').getByRole('button', { name: 'Send' }).dblclick();
  await expect(page.getByRole('article')).toContainText('These two.');
  expect((await app.call('runs.list', { taskId: id })).items).toMatchObject([
    { trigger: 'reply', conversationId: first.conversationId },
    { id: first.id },
  ]);
});
