import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { answerDialogsWith, button, tick } from '../rig/forms';
import { expect, expectAccessible, test, type App } from '../rig/journey';

let app: App;
test.beforeAll(async ({ launch }) => {
  app = await launch();
});
test.afterEach(() => expect(app.pageErrors).toEqual([]));
test.afterAll(() => app.stop());

const tasks = async () => (await app.call('tasks.list', {})).items;
const replaceIn = (path: string, from: string, to: string) =>
  writeFileSync(path, readFileSync(path, 'utf8').replace(from, to));

async function open() {
  const page = await app.window('belfry://settings');
  await page.setViewportSize({ width: 760, height: 520 });
  await page.getByRole('tab', { name: 'Import and export' }).click();
  return page;
}

test('task files are shown, applied as shown, exported and pruned', async ({ host }, info) => {
  const folder = host.makeFolder();
  const file = join(folder, 'digest.md');
  writeFileSync(file, '---\nwhen: @yearly\nworkspace: .\ncheck: echo old\n---\nSay <b>hello</b>.');
  const page = await open();
  const dialog = page.getByRole('dialog');
  await answerDialogsWith(app, folder);
  await button(page, 'Apply a folder…').click();
  await expect(dialog).toContainText(/outside any sandbox: echo old.*Say <b>hello<\/b>/s);
  replaceIn(file, 'echo old', 'echo new');
  await button(page, 'Apply').click();
  await expect(dialog).toContainText(/changed since they were shown.*echo new/s);
  expect(await tasks()).toEqual([]);
  await expectAccessible(page);
  await page.screenshot({ path: info.outputPath('apply.png') });
  await button(page, 'Apply').click();
  await expect(dialog).toBeHidden();
  expect(await tasks()).toMatchObject([{ name: 'digest', status: 'active' }]);

  rmSync(file);
  await button(page, 'Apply a folder…').click();
  await tick(page, 'Pause the tasks whose files have gone');
  await page.screenshot({ path: info.outputPath('prune.png') });
  await button(page, 'Apply').click();
  await expect.poll(tasks).toMatchObject([{ status: 'paused' }]);
  await button(page, 'Export as Markdown…').click();
  await expect(page.getByText(`Written to ${folder}`)).toBeVisible();
  expect(readFileSync(file, 'utf8')).toContain('check: echo new');

  const other = host.makeFolder();
  await answerDialogsWith(app, other);
  await app.window('belfry://tasks');
  await page.getByRole('row', { name: 'digest' }).getByRole('button', { name: 'More' }).click();
  await page.getByRole('menuitem', { name: 'Export as Markdown…' }).click();
  await expect.poll(() => readdirSync(other)).toEqual(['digest.md']);
  await app.call('tasks.remove', { id: (await tasks())[0]!.id });
});

test('an edited export updates its task, and a timed pause comes back', async ({ host }, info) => {
  const add = (name: string) =>
    app.call('tasks.create', {
      name,
      prompt: `Drink ${name}.`,
      rule: { kind: 'text', text: '@yearly' },
      target: { kind: 'notification' },
    });
  const [tea, milk] = [await add('Tea'), await add('Milk')];
  const until = new Date(Date.now() + 86_400_000).toISOString();
  await app.call('tasks.pause', { id: milk.id, until });
  const path = join(host.makeFolder(), 'tasks.json');
  writeFileSync(path, JSON.stringify(await app.call('export.tasks', {})));
  replaceIn(path, 'Drink Tea.', 'Brew tea.');
  await app.call('tasks.remove', { id: milk.id });

  const page = await open();
  await answerDialogsWith(app, path);
  await button(page, 'Choose a file…').click();
  await expect(page.getByRole('dialog')).toContainText(/Edited in the file.*Drink Tea.*Brew tea/s);
  await expectAccessible(page);
  await app.call('settings.update', { language: 'zh' });
  await expect(button(page, '导入 1 个任务，更新 1 个')).toBeVisible();
  await page.screenshot({ path: info.outputPath('edited-zh.png') });
  await app.call('settings.update', { language: 'en' });
  await button(page, 'Import 1 task, update 1').click();
  await button(page, 'Start them all').click();
  await expect
    .poll(() => app.call('tasks.get', { id: milk.id }))
    .toMatchObject({ pausedUntil: until });
  expect((await app.call('tasks.get', { id: tea.id })).prompt).toBe('Brew tea.');
});
