import { draftTask, saveTask, tick } from '../rig/forms';
import { expect, expectAccessible, test } from '../rig/journey';

test("the editor lists the host's tools, and a refused call names the one to allow", async ({
  launch,
  host,
}) => {
  const app = await launch();
  await app.call('host.setBridge', { installed: true });
  await expect
    .poll(() => app.call('host.tools', {}).catch(() => null), { timeout: 30_000 })
    .not.toBeNull();

  const page = await draftTask(app, 'Narrow', '[[tool:get_goal {}]]', host.workspace);
  await page.getByRole('button', { name: /^Tools/ }).click();
  const box = (name: string) => page.getByRole('checkbox', { name, exact: true });
  await expect(page.getByText(/only the tools that are lit/)).toBeVisible();
  await expect(box('web_search')).toBeChecked();
  await expect(box('schedule_create')).not.toBeChecked();
  await tick(page, 'Lean');
  await expect(box('web_search')).not.toBeChecked();
  await tick(page, 'web_search');
  await tick(page, 'grep');
  await expectAccessible(page);
  const task = await saveTask(app, 'Narrow');
  expect(task).toMatchObject({ tools: 'lean', allowTools: ['web_search'], denyTools: ['grep'] });

  const run = await app.call('tasks.run', { id: task.id });
  await app.window(`belfry://runs/${run.id}`);
  await expect(page.getByText(/--allow-tool get_goal/)).toBeVisible({ timeout: 30_000 });
  expect(app.pageErrors).toEqual([]);
  await app.stop();
});
