import { expect, expectAccessible, test } from '../rig/journey';

test('a rule typed in words is shown as a sentence, refused with its cause, and saved', async ({
  app,
}, info) => {
  const rule = { kind: 'daily', time: '07:00', count: 5 } as const;
  const target = { kind: 'notification' } as const;
  const { id } = await app.call('tasks.create', { name: 'Tea', prompt: 'Tea.', rule, target });
  const page = await app.window(`belfry://tasks/${id}`);
  const box = page.getByRole('textbox', { name: 'In words' });
  const sentence = page.locator('.preview-sentence');

  await box.fill('0 0 9 ? * 2-6');
  await expect(box).toHaveAccessibleDescription(/Quartz.*MON-FRI/);
  await page.screenshot({ path: info.outputPath('refused.png') });
  await box.fill('tomorrow 9am');
  await expect(sentence).toContainText('Once, at');
  await box.clear();
  await expect(sentence).toContainText(/Every day at 07:00.*5 times/);

  await box.pressSequentially('每周一、三下午三点半');
  await expect(sentence).toContainText('Every Monday and Wednesday at 15:30');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Save', exact: true }).click();
  await expect
    .poll(async () => (await app.call('tasks.get', { id })).rule)
    .toMatchObject({ kind: 'weekly', weekdays: [1, 3], time: '15:30', count: 5 });
});
