import { randomUUID } from 'node:crypto';
import { tool } from '../engine/host-kit';
import { agentTask } from '../rig/drafts';
import { expect, expectAccessible, test } from '../rig/journey';

test('a watch tells me once, ends, and starts again; its follower is named and warned of', async ({
  app,
  host,
  desktop,
}) => {
  const watch = agentTask('Release', '[[say:v2 is out.\nIT_HAS_HAPPENED]]', host.workspace);
  const rule = { kind: 'text', text: 'every 1000h' } as const;
  const { id } = await app.call('tasks.create', { ...watch, rule, untilDone: true });
  await app.call('tasks.create', {
    ...agentTask('Mend', 'Mend it.', host.workspace),
    rule: { kind: 'after-task', taskId: id, on: 'failed' },
  });
  await app.call('tasks.run', { id });
  await desktop.notification('Release · It has happened');
  expect(desktop.notifications().map(({ body }) => body)).toEqual(['v2 is out.']);

  const page = await app.window('belfry://tasks');
  const row = (name: string) =>
    page.getByRole('row').filter({ has: page.getByText(name, { exact: true }) });
  await expect(row('Mend')).toContainText('After “Release” fails');
  await expect(row('Release')).toContainText('Ended');
  await row('Release').getByRole('button', { name: 'More' }).click();
  await page.getByRole('menuitem', { name: 'Delete' }).click();
  await expect(page.getByRole('alertdialog')).toContainText('“Mend” will no longer start');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Cancel' }).click();

  await row('Release').getByText('Release', { exact: true }).click();
  await page.getByRole('button', { name: 'Start again' }).click();
  await expect.poll(async () => (await app.call('tasks.get', { id })).status).toBe('active');
});

test('"remind me in this conversation" is accepted in the notification, or in the tray', async ({
  app,
  host,
  model,
  desktop,
}) => {
  await app.call('host.setTools', { installed: true });
  const sessionId = randomUUID();
  await host.rpc('session/create', { cwd: host.workspace, sessionId });
  await host.rpc('session/rename', { sessionId, title: 'Dinner' });
  await expect(async () => {
    const mark = randomUUID();
    await host.type(sessionId, mark);
    expect((await model.waitForRequest(mark)).tools).toContain('mcp__belfry__automation_create');
  }).toPass();
  const ask = (name: string, prompt: string) => {
    const args = { name, prompt, when: 'in 5h', target: 'this_conversation' };
    return host.type(sessionId, tool('mcp__belfry__automation_create', args));
  };
  const statusOf = async (search: string) =>
    (await app.call('tasks.list', { search })).items[0]?.status;

  await ask('Oven', 'Remind me of the oven.');
  const { body } = await desktop.notification('Click to accept: Create "Oven"');
  expect(body).toMatch(
    /^Once, at .* · In “Dinner” \(Can change files\) — Remind me of the oven\.$/,
  );
  expect(await statusOf('Oven')).toBe('proposed');
  await desktop.clickNotification('Oven');
  await expect.poll(() => statusOf('Oven')).toBe('active');

  await ask('Plants', 'Remind me to water the plants on the balcony. '.repeat(8));
  await desktop.notification('An agent asks: Create "Plants"');
  await app.tray.choose('Proposed: Plants', 'Accept');
  await expect.poll(() => statusOf('Plants')).toBe('active');
  await expect.poll(() => desktop.onScreen()).toEqual([]);
  expect(await desktop.windowTitles()).not.toContain('Belfry');

  await app.call('host.setTools', { installed: false });
});
