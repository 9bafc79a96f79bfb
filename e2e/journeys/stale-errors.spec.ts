import { reminder } from '../rig/drafts';
import { button, field } from '../rig/forms';
import { expect, test } from '../rig/journey';

test('an error goes when the user moves on', async ({ app }) => {
  const { id } = await app.call(
    'tasks.create',
    reminder('Stretch', { rule: { kind: 'text', text: 'every 5h' } }),
  );
  const page = await app.window('belfry://inbox');
  await page.getByRole('option', { name: 'Stretch' }).click();
  await button(page, 'Skip next').click();
  await expect(button(page, 'Undo')).toBeVisible();
  await app.call('tasks.undoSkip', { id });
  await button(page, 'Undo').click();
  const error = page.locator('.toast[data-tone=danger]');
  await expect(error).toBeVisible();
  await page.keyboard.press('Control+2');
  await expect(error).toBeHidden();
});

test('an error for want of DSH goes when DSH is back', async ({ app, host }) => {
  const page = await app.window('belfry://settings');
  await page.getByRole('tab', { name: 'DSH' }).click();
  const address = field(page, 'Address');
  await host.kill();
  try {
    await address.fill(host.url);
    await button(page, 'Connect').click();
    await expect(address).toHaveAttribute('aria-invalid', 'true');
  } finally {
    await host.restart();
  }
  await expect(address).not.toHaveAttribute('aria-invalid', 'true', { timeout: 45_000 });
});
