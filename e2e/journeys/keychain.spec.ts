import { readFileSync } from 'node:fs';
import { ifPossible } from '../../electron/engine/store/if-possible';
import { familyOf } from '../../electron/engine/store/sealing/hide-variables';
import { createCli } from '../rig/cli';
import { expect, test } from '../rig/journey';
import { startKeyringBus } from '../rig/keyring';
import { filesShowing } from '../rig/secret-key';
import { startWebhook } from '../rig/webhook';

test('what the app seals with the keychain, serve opens', async ({ launch, desktop }) => {
  const keyring = await startKeyringBus(desktop.env.DBUS_SESSION_BUS_ADDRESS);
  const webhook = await startWebhook();
  const app = await launch({ host: null, env: keyring.env });
  const cli = createCli({ home: app.home, env: keyring.env });
  try {
    const page = await app.window('belfry://settings');
    await page.getByRole('tab', { name: 'Channels' }).click();
    await page.getByRole('button', { name: 'Add a channel' }).click();
    await page.getByRole('textbox', { name: 'Address' }).fill(`${webhook.origin}/hook-path`);
    await page.getByRole('button', { name: 'Save' }).click();
    await expect(page.getByText('No system keychain answers here')).toBeVisible();

    await keyring.start();
    await page.getByRole('button', { name: 'Save' }).click();
    await expect(page.getByRole('button', { name: 'Send test' })).toBeVisible();
    await app.quit();
    expect(filesShowing(app.home, 'hook-path', ...(await keyring.keys()))).toEqual([]);

    webhook.reply = () => ({ body: { code: 0 } });
    await cli.serve();
    const [{ name }] = await cli.json('channels');
    await cli.json('channels', 'test', name);
    expect(webhook.received).toHaveLength(1);
  } finally {
    await Promise.all([cli.close(), keyring.stop(), webhook.close(), app.stop()]);
  }
});

test("none of the app's processes shows the key that it was given", async ({ launch }) => {
  const key = 'a key that only this app is given';
  const app = await launch({ host: null, env: { BELFRY_SECRET_KEY: key } });
  await app.window();
  const pids = familyOf(String((await app.call('status', {})).pid));
  // One that the app started for a moment may have ended since.
  const shown = pids.flatMap(
    (pid) => ifPossible(() => readFileSync(`/proc/${pid}/environ`, 'latin1')) ?? [],
  );
  expect(shown.length).toBeGreaterThan(2);
  expect(shown.filter((variables) => variables.includes(key))).toEqual([]);
  await app.stop();
});
