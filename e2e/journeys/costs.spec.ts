import type { Page } from '@playwright/test';
import { DEFAULT_CALENDAR } from '../../shared/calendar/calendar-data';
import { PRO } from '../engine/host-kit';
import { agentTask } from '../rig/drafts';
import { expectFits, SMALLEST } from '../rig/fitting';
import { button, field } from '../rig/forms';
import { expect, expectAccessible, test, type App } from '../rig/journey';

let app: App;
let page: Page;
let surveyId: string;

test.describe.configure({ mode: 'serial' });
test.beforeAll(async ({ launch }) => {
  app = await launch();
  page = await app.window('belfry://settings');
  await page.setViewportSize(SMALLEST);
  const calendar = { ...DEFAULT_CALENDAR, peak: { ...DEFAULT_CALENDAR.peak, windows: [] } };
  await app.call('settings.update', { calendar });
});
test.afterAll(async () => {
  await app.stop();
  expect(app.pageErrors).toEqual([]);
});

const stored = () => app.call('settings.get', {});
const price = (model: string) => page.getByRole('group', { name: model, exact: true });

async function run(draft: Parameters<typeof app.call<'tasks.create'>>[1]) {
  const { id } = await app.call('tasks.create', draft);
  await app.call('tasks.run', { id });
  await app.waitForRun(id, 'done');
  return id;
}

test('a built-in price is edited, another model is added, and a limit is typed', async () => {
  await page.getByRole('tab', { name: 'Prices' }).click();
  await field(page, 'Currency').fill('¥');
  await expect(price('deepseek-flash').getByLabel('Input')).toHaveValue('2');
  await price('deepseek-v4-pro').getByLabel('Input').fill('3000');
  await button(page, 'Add a model').click();
  await field(page, 'Model').pressSequentially('acme/large');
  await price('acme/large').getByLabel('Input').pressSequentially('0,5');
  await price('acme/large').getByLabel('Output').fill('15');
  await button(page, 'Save').click();
  await expect(price('acme/large')).toContainText('Type a number');
  await expectFits(page);
  await expectAccessible(page);
  await price('acme/large').getByLabel('Cache hit').fill('0');
  await button(page, 'Save').click();
  await expect(button(page, 'Save')).toBeEnabled();

  await page.getByRole('tab', { name: 'Runs and limits' }).click();
  await field(page, 'Cost of all tasks in a month').pressSequentially('500k');
  await page.getByRole('tab', { name: 'Prices' }).click();
  await expect.poll(stored).toMatchObject({
    costPerMonth: 500_000,
    prices: {
      currency: 'CNY',
      models: [
        { model: 'deepseek-v4-pro', input: 3000, output: 27 },
        { model: 'acme/large', input: 0.5, cached: 0, output: 15, offPeakFactor: 1 },
      ],
    },
  });
});

test('the record, Usage and the editor show money, and Usage fits in both languages', async ({
  host,
}) => {
  const long = 'A survey of everything that changed in the repository overnight';
  await app.call('tasks.remove', {
    id: await run({ ...agentTask('Gone', '[[tokens:9000000]]', host.workspace), model: PRO }),
  });
  surveyId = await run(agentTask(long, '[[tokens:2000000]]', host.workspace));

  page = await app.window('belfry://runs');
  await page.getByRole('option').filter({ hasText: '¥2.00' }).click();
  await expect(page.getByRole('region', { name: 'Work' })).toContainText(
    '¥2.00 · off-peak saved ¥2.00',
  );
  await page.getByRole('radiogroup').getByText('Usage').click();
  const rows = (name: string) => page.getByRole('table', { name }).getByRole('row');
  await expect(rows('By task')).toContainText([
    'Cost',
    /A survey.*¥2\.00/,
    /Deleted tasks.*¥13,500\.00/,
  ]);
  await expect(rows('By model')).toContainText([
    'Cost',
    /deepseek-v4-pro/,
    /deepseek-flash.*¥2\.00/,
  ]);
  await expect(rows('By week').last()).toContainText('¥13,502.00');
  await expectAccessible(page);
  for (const [language, last] of [
    ['zh', '按周'],
    ['en', 'By week'],
  ] as const) {
    await app.call('settings.update', { language });
    await rows(last).last().waitFor();
    for (const part of [page.getByRole('figure').first(), rows(last).last()]) {
      await part.scrollIntoViewIfNeeded();
      await expectFits(page);
    }
  }

  await app.call('tasks.update', { id: surveyId, rule: { kind: 'text', text: 'every 24h' } });
  page = await app.window(`belfry://tasks/${surveyId}`);
  const estimate = page.getByRole('region', { name: 'Estimated cost' });
  await expect(estimate).toContainText('¥60.00 in the next 30 days, for 30 runs');
  await app.call('settings.update', { prices: { currency: 'EUR' } });
  await expect(estimate).toContainText('deepseek-flash has no price');
});
