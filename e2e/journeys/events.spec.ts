import { agentTask } from '../rig/drafts';
import { expect, expectAccessible, test } from '../rig/journey';

test('I run a task with input, and make, filter, renew and remove its hook', async ({
  app,
  host,
  model,
}) => {
  const draft = agentTask('Triage', 'Say why it failed.', host.workspace);
  const { id } = await app.call('tasks.create', { ...draft, rule: { kind: 'manual' } });
  const page = await app.window('belfry://tasks');
  const button = (name: string) => page.getByRole('button', { name, exact: true });

  await page.getByRole('row').getByRole('button', { name: 'More' }).click();
  await page.getByRole('menuitem', { name: 'Run with input…' }).click();
  await page.getByRole('textbox', { name: 'Input' }).fill('<b>error</b> in build 7');
  await expectAccessible(page);
  await button('Run').click();
  await model.waitForRequest('<b>error</b> in build 7');

  await page.getByRole('row').getByText('Triage', { exact: true }).click();
  await button('Make a hook').click();
  const shown = page.getByText(/^belfry_hook_/);
  const [token, url] = [await shown.innerText(), (await app.call('hooks.get', { id }))!.url];
  const post = async (bearer: string) =>
    (
      await fetch(url, {
        method: 'POST',
        headers: { authorization: `Bearer ${bearer}` },
        body: 'Build 8',
      })
    ).status;
  expect(await post(token)).toBe(202);
  await expect(page.getByText('Started a run')).toBeVisible();

  const events = page.getByRole('textbox', { name: 'Events' });
  await events.fill('push?');
  await events.press('Enter');
  await expect(page.getByText('Name an event')).toBeVisible();
  await events.fill('Push， issues.opened');
  await events.blur();
  await expect(events).toHaveValue('push, issues.opened');
  await expectAccessible(page);

  for (const name of ['Renew the token', 'Remove the hook']) {
    const valid = await shown.innerText();
    await button(name).click();
    await page.getByRole('alertdialog').getByRole('button', { name }).click();
    await expect(page.getByText(valid)).toBeHidden();
    expect(await post(valid)).toBe(401);
  }

  const { items } = await app.call('runs.list', { taskId: id });
  await app.window(`belfry://runs/${items[0]!.id}`);
  await page.getByRole('button', { name: /^Input/ }).click();
  await expect(page.getByText('Build 8', { exact: true })).toBeVisible();
});
