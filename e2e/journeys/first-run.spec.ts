import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { answerDialogsWith, button, field, tick } from '../rig/forms';
import { expect, expectAccessible, test } from '../rig/journey';

const STORE = '../../electron/transfer/fixtures/dsh-automation/dsh_automation.json';

test('from nothing to a delivered task', async ({ launch, host, model }) => {
  const dshHome = host.makeFolder();
  cpSync(join(import.meta.dirname, STORE), join(dshHome, 'storages', 'dsh_automation.json'));
  const app = await launch({
    settings: { firstRunDone: false },
    // No address is given, and no port is tried.
    env: { BELFRY_DSH_URL: '', BELFRY_DSH_PORT: '0', DSH_HOME: dshHome },
  });
  const page = await app.window();
  await expect(button(page, 'Remind me')).toBeVisible();
  await expect(page.getByText(/\d+ tasks found/)).toBeVisible();
  await expectAccessible(page);

  await button(page, 'Look for DSH').click();
  await expect(page.getByText('DSH not connected')).toHaveCount(3);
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
  expect(app.pageErrors).toEqual([]);
  await app.stop();
});
