import { cpSync, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { answerDialogsWith, button, draftTask, field, saveTask, tick } from '../rig/forms';
import { expect, expectAccessible, test } from '../rig/journey';
import { startRealHost } from '../rig/real-host';

const STORE = '../../electron/engine/tasks/transfer/fixtures/dsh-automation/dsh_automation.json';

test('from nothing to a delivered task, with the bridge declined', async ({
  launch,
  host,
  model,
}) => {
  const dshHome = host.makeFolder();
  cpSync(join(import.meta.dirname, STORE), join(dshHome, 'storages', 'dsh_automation.json'));
  const app = await launch({
    settings: { firstRunDone: false, bridge: 'ask' },
    // No address is given, and no port is tried.
    env: { BELFRY_DSH_URL: '', BELFRY_DSH_PORT: '0', DSH_HOME: dshHome },
  });
  const page = await app.window();
  await expect(button(page, 'Remind me')).toBeVisible();
  await expect(page.getByText(/\d+ tasks found/)).toBeVisible();
  await expectAccessible(page);

  await tick(page, "Add Belfry's bridge to DSH");
  await button(page, 'Look for DSH').click();
  await expect(field(page, 'Address')).toHaveAccessibleDescription(/None was found/);
  await tick(page, 'Start at login');
  const entry = join(app.env.XDG_CONFIG_HOME!, 'autostart', 'belfry.desktop');
  await expect.poll(() => existsSync(entry)).toBe(true);
  await tick(page, 'Start at login');
  await expect.poll(() => existsSync(entry)).toBe(false);

  await field(page, 'Address').fill(`  dsh web: ${host.loginUrl}  `);
  await page.keyboard.press('Enter');
  await answerDialogsWith(app, host.workspace);
  await button(page, 'Choose a folder').click();
  await expect(field(page, 'Workspace')).toHaveValue(host.workspace);
  await button(page, 'Schedule it').click();
  await model.waitForRequest('List the top level');
  await expect(page.getByRole('region', { name: 'A first look' })).toContainText('Done');
  await expectAccessible(page);

  await button(page, 'Finish').click();
  await expect(page.getByRole('heading', { name: 'Inbox' })).toBeVisible();
  expect(await app.call('settings.get', {})).toMatchObject({ firstRunDone: true });
  expect(readdirSync(dshHome)).toEqual(['storages']);
  expect(app.pageErrors).toEqual([]);
  await app.stop();
});

test('left on, the bridge goes into a running DSH and finds it', async ({
  launch,
  model,
}, info) => {
  const host = await startRealHost({ model });
  const app = await launch({
    settings: { firstRunDone: false, bridge: 'ask' },
    env: { BELFRY_DSH_URL: '', BELFRY_DSH_PORT: '0', DSH_HOME: host.home },
  });
  const page = await app.window();
  await expect(page.getByText('A small plugin in DSH.')).toBeVisible();
  await page.screenshot({ path: info.outputPath('first-run.png') });
  expect(existsSync(join(host.home, 'cordis.patch.yml'))).toBe(false);

  await button(page, 'Look for DSH').click();
  await expect(page.getByText(host.url)).toBeVisible();
  await app.stop();
  await host.stop();
});

test('a task for DSH that is made past the welcome page brings the bridge, and says so', async ({
  launch,
  host,
}) => {
  const dshHome = host.makeFolder();
  const app = await launch({
    settings: { firstRunDone: false, bridge: 'ask' },
    env: { BELFRY_DSH_URL: '', BELFRY_DSH_PORT: '0', DSH_HOME: dshHome },
  });
  const reminder = { name: 'Tea', prompt: 'Tea', rule: { kind: 'manual' } } as const;
  await app.call('tasks.create', { ...reminder, target: { kind: 'notification' } });
  const page = await draftTask(app, 'Digest', 'Summarise', host.workspace);
  expect(readdirSync(dshHome)).toEqual([]);

  await saveTask(app, 'Digest');
  await page.keyboard.press('Control+1');
  await expect(page.getByRole('option', { name: 'bridge was added' })).toBeVisible();
  expect(existsSync(join(dshHome, 'cordis.patch.yml'))).toBe(true);
  await app.stop();
});
