import { bash, tool } from '../engine/host-kit';
import { agentTask } from '../rig/drafts';
import { field } from '../rig/forms';
import { expect, expectAccessible, test } from '../rig/journey';
import { startRealHost } from '../rig/real-host';

test('a run waits for its subagent, and its record shows the tree', async ({
  launch,
  model,
}, info) => {
  // By default a subagent may not start one of its own.
  const patches = [{ id: 'subagent', config: { maxDepth: 2 } }];
  const host = await startRealHost({ model, patches });
  const app = await launch({ host });
  const label = 'Audit <b>the</b> **report**';
  const sums = tool('subagent', { description: 'Check the sums', prompt: 'add the columns up' });
  const prompt = tool('subagent', { description: label, prompt: sums });
  const deepest = model.hold((request) => request.prompt.startsWith('add the columns up'));
  const { id } = await app.call('tasks.create', agentTask('Auditor', prompt, host.workspace));
  await app.call('tasks.run', { id });

  const page = await app.window('belfry://inbox');
  const row = page.getByRole('group', { name: 'In progress' }).getByRole('option');
  await expect(row).toContainText('Waiting for a subagent');
  await row.click();
  const tree = page.getByRole('list', { name: 'Work that it started' }).getByRole('listitem');
  await expect(tree).toContainText([label, /Check the sums.*Running/]);
  await expect(tree.last()).toHaveAttribute('aria-level', '2');
  await expect(page.getByRole('region', { name: 'Work' })).toContainText('Read-only');
  await expectAccessible(page);
  await page.screenshot({ path: info.outputPath('running.png') });

  deepest.release();
  const run = await app.waitForRun(id, 'done');
  await app.window(`belfry://runs/${run.id}`);
  await expect(tree).toHaveText([/\d tokens\s*Done$/, /\d tokens\s*Done$/]);
  await app.call('settings.update', { language: 'zh' });
  await expect(page.getByRole('list', { name: '它发起的工作' })).toContainText('子智能体');
  await page.screenshot({ path: info.outputPath('done-zh.png') });
  expect(app.pageErrors).toEqual([]);
  await app.stop();
  await host.stop();
});

test('a job left running is stopped after the grace that Settings gives it', async ({
  app,
  host,
}, info) => {
  const page = await app.window('belfry://settings');
  await page.getByText('Runs and limits').click();
  await field(page, 'Wait for a job left running').fill('3');
  await page.getByRole('button', { name: 'Wait for a job left running: unit' }).click();
  await page.getByRole('option', { name: 'seconds' }).click();
  await expect.poll(() => app.call('settings.get', {})).toMatchObject({ jobGraceSeconds: 3 });
  await page.screenshot({ path: info.outputPath('settings.png') });

  const prompt = `${bash('sleep 600', { run_in_background: true })} [[say:It is up.]]`;
  const { id } = await app.call('tasks.create', agentTask('Server', prompt, host.workspace));
  await app.call('tasks.run', { id });
  await app.window(`belfry://runs/${(await app.waitForRun(id, 'done')).id}`);
  const detail = page.getByRole('article');
  await expect(detail).toContainText('after the answer, and was stopped');
  await expect(detail.getByRole('list', { name: 'Work that it started' })).toContainText('Stopped');
  await page.screenshot({ path: info.outputPath('job.png') });
});
