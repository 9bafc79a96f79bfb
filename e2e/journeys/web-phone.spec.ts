import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { bash, ESCALATE } from '../engine/host-kit';
import { PHONE } from '../rig/browser';
import { agentTask } from '../rig/drafts';
import { makeRepository } from '../rig/repository';
import { button, expect, expectAccessible, test, views } from '../rig/web-journey';

/** A finger can reach it without scrolling, and hit it. */
async function tap(page: Page, name: string) {
  await expect(button(page, name)).toBeInViewport({ ratio: 1 });
  expect((await button(page, name).boundingBox())!.height).toBeGreaterThanOrEqual(40);
  await button(page, name).tap();
}

test('on a phone, a request is approved from its link and a review is accepted', async ({
  cli,
  served,
  host,
  newPage,
}) => {
  const page = await newPage(PHONE);
  await page.goto((await cli.json('web')).url);
  const workspace = host.makeFolder();
  const prompt = `${bash('touch painted', ESCALATE)} [[say:The fence is painted.]]`;
  const painter = await served.call('tasks.create', agentTask('Painter', prompt, workspace));
  const run = await served.call('tasks.run', { id: painter.id });
  const asking = page
    .getByRole('group', { name: 'Needs you' })
    .getByRole('option', { name: 'Painter' });
  await expect(asking).toBeInViewport();
  await expect(page.getByRole('article')).toBeHidden();

  await page.goto(`${served.url}/#/inbox/${run.id}`);
  await expect(asking).toBeHidden();
  await expect(button(page, 'Approve once')).toBeVisible();
  await expectAccessible(page);
  await tap(page, 'Approve once');
  await expect(page.getByText('The fence is painted.', { exact: true }).last()).toBeVisible();
  expect(existsSync(join(workspace, 'painted'))).toBe(true);
  await expect(button(page, 'Open conversation')).toBeHidden();
  await tap(page, 'Back to the list');
  await expect(page.getByRole('group', { name: 'Results' })).toContainText('Painter');

  const source = makeRepository(host.makeFolder(), { 'note.txt': 'old\n' });
  const fixer = await served.call('tasks.create', {
    ...agentTask('Fixer', bash('echo new > note.txt'), source),
    permission: 'workspace-write',
    worktree: true,
  });
  await served.call('tasks.run', { id: fixer.id });
  await views(page).getByRole('button', { name: 'Reviews' }).tap();
  await page.getByRole('option', { name: 'Fixer' }).tap();
  await expect(page.getByRole('article')).toContainText(/-old\+new/);
  await expectAccessible(page);
  await tap(page, 'Accept');
  await expect.poll(() => readFileSync(join(source, 'note.txt'), 'utf8')).toBe('new\n');

  await tap(page, 'More');
  await page.getByRole('menuitem', { name: 'Pause all for an hour' }).tap();
  await expect.poll(async () => (await served.call('status')).paused).toBe(true);

  expect(served.output()).toMatch(/Needs you: Painter.*\n(.*\n)*.*Done: Painter/);
  expect(served.output()).not.toContain('painted');
});
