import { agentTask, reminder } from '../rig/drafts';
import { expect, test, type App } from '../rig/journey';

/** As slow as a hand, so that the view has changed before the second click. */
const DOUBLE = { clickCount: 2, delay: 120 };

const triggersOf = async (app: App, taskId: string) =>
  (await app.call('runs.browse', { taskId })).items.map(({ trigger }) => trigger);

test('a double click on Retry or Continue starts one run, and shows it', async ({ app, host }) => {
  for (const [button, trigger] of [
    ['Retry', 'retry'],
    ['Continue', 'continue'],
  ] as const) {
    const { id } = await app.call('tasks.create', agentTask(button, '[[stall]]', host.workspace));
    await app.call('tasks.run', { id });
    const first = await app.waitForRun(id, 'running');
    await app.call('runs.cancel', { id: first.id });
    const page = await app.window();
    await page.getByRole('button', { name: 'Records', exact: true }).click();
    await page.getByRole('option', { name: new RegExp(`Cancelled.*${button}`) }).click();
    const record = page.getByRole('article');
    await record.getByRole('button', { name: button, exact: true }).click(DOUBLE);
    await expect(record).toContainText(`· ${button}`);
    await expect(page.getByRole('alertdialog')).toHaveCount(0);
    expect(await triggersOf(app, id)).toEqual([trigger, 'manual']);
  }

  const page = await app.window();
  await page.getByRole('searchbox').pressSequentially('stall running');
  await expect(page.getByRole('option')).toHaveText([/Retry/]);
});

test('Skip next takes one run however it is clicked, and Undo brings it back', async ({ app }) => {
  const rule = { kind: 'text', text: 'every 5h' } as const;
  const { id, next } = await app.call('tasks.create', reminder('Stretch', { rule }));
  const page = await app.window('belfry://inbox');
  await page.getByRole('option', { name: 'Stretch' }).click();
  await page.getByRole('button', { name: 'Skip next' }).click(DOUBLE);
  await expect(page.getByText('Skipped the run of')).toBeVisible();
  expect(await triggersOf(app, id)).toHaveLength(1);
  await page.getByRole('button', { name: 'Undo' }).click(DOUBLE);
  await expect(page.getByText('It will run after all.')).toBeVisible();
  expect((await app.call('tasks.get', { id })).next).toEqual(next);
});

test('a row shows the start, stops counting in a pause, and takes back a skip', async ({
  launch,
}) => {
  const app = await launch({ host: null });
  const time = new Date(Date.now() + 40 * 3_600_000).toISOString().slice(11, 16);
  const { id, next } = await app.call('tasks.create', {
    ...agentTask('Digest', 'Sum up.', import.meta.dirname),
    rule: { kind: 'delay', seconds: 24 * 3600, zone: 'UTC' },
    timing: { mode: 'finish-by', time },
  });
  const page = await app.window('belfry://tasks');
  const row = page.getByRole('row', { name: 'Digest' });
  const choose = async (action: string) => {
    await row.getByRole('button', { name: 'More actions' }).click();
    await page.getByRole('menuitem', { name: action }).click(DOUBLE);
  };
  expect(next!.startsAt > next!.dueAt).toBe(true);
  await expect(row.locator('time')).toHaveAttribute('datetime', next!.startsAt);

  await choose('Skip next');
  await expect(row).toContainText('Ended');
  await choose('Undo skip');
  await expect(row.locator('time')).toHaveAttribute('datetime', next!.startsAt);

  await app.call('schedule.pause', {});
  await expect(row).toContainText('All paused');
  await row.getByRole('button', { name: 'Run now' }).click();
  await expect(page.getByText('“Digest”: DSH is not reachable')).toBeVisible();
  expect(await triggersOf(app, id)).toEqual(['manual']);
  await app.stop();
});

test('a notification that a run is going does not outlive the app', async ({
  app,
  host,
  desktop,
}) => {
  const { id } = await app.call('tasks.create', agentTask('Slow', '[[stall]]', host.workspace));
  await app.call('tasks.run', { id: (await app.call('tasks.create', reminder('Tea'))).id });
  await desktop.notification('Tea');
  await app.call('tasks.run', { id });
  await desktop.notification('Slow · Running');
  await app.quit();
  await expect
    .poll(() => desktop.notifications().findLast(({ title }) => title.startsWith('Slow'))?.onScreen)
    .toBe(false);
});
