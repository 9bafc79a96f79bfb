import {
  answerDialogsWith,
  button,
  choose,
  draftTask,
  field,
  saveTask,
  search,
  setDelay,
  tick,
} from '../rig/forms';
import { expect, expectAccessible, test, type App } from '../rig/journey';

let app: App;
test.beforeAll(async ({ launch }) => {
  app = await launch();
});
test.afterEach(() => expect(app.pageErrors).toEqual([]));
test.afterAll(() => app.stop());

async function openReminder(name: string, options = {}) {
  const task = await app.call('tasks.create', {
    name,
    prompt: 'Drink water.',
    rule: { kind: 'interval', seconds: 7200 },
    target: { kind: 'notification' },
    ...options,
  });
  const page = await app.window(`belfry://tasks/${task.id}`);
  await expect(field(page, 'Name')).toHaveValue(name);
  return { task, page };
}

test('bad input is marked where it is, and the draft is kept', async ({ host }) => {
  const page = await draftTask(app, 'Careful', 'Look around.', `${host.workspace}/missing`);
  await field(page, 'Time').fill('25:00');
  await expect(field(page, 'Time')).toHaveAccessibleDescription(/not a time of day/);
  await field(page, 'Time').fill('９：３０');
  await expect(page.getByRole('region', { name: 'Next starts' })).toContainText('day at 09:30');

  const limits = page.getByRole('button', { name: /^Timeout, retries/ });
  await limits.click();
  await field(page, 'Retries').fill('99');
  await limits.click();
  await button(page, 'Create task').click();
  await expect(field(page, 'Retries')).toBeFocused();
  await expect(field(page, 'Retries')).toHaveAccessibleDescription(
    'It must be a whole number from 0 to 10.',
  );
  await field(page, 'Retries').fill('2');

  await button(page, 'Create task').click();
  await expect(field(page, 'Workspace')).toBeFocused();
  await expect(field(page, 'Workspace')).toHaveAccessibleDescription(/missing/);
  await expect(field(page, 'Instruction')).toHaveValue('Look around.');
  expect((await app.call('tasks.list', {})).total).toBe(0);
  await expectAccessible(page);

  await answerDialogsWith(app, host.workspace);
  await button(page, 'Choose a folder').click();
  await expect(field(page, 'Workspace')).toHaveValue(host.workspace);
  expect(await saveTask(app, 'Careful')).toMatchObject({ retries: 2, rule: { time: '09:30' } });
});

test('a template, its rule and its options are stored as they were shown', async ({ host }) => {
  const page = await app.window('belfry://new');
  await button(page, 'Morning digest').click();
  await answerDialogsWith(app, host.workspace);
  await button(page, 'Choose a folder').click();
  await choose(page, 'Rule', 'Monthly');
  await choose(page, 'Which day', 'Last');
  await choose(page, 'Weekday', 'Friday');
  await field(page, 'Number of runs').fill('6');
  await field(page, 'Not before').fill('2098/3/31');
  await button(page, 'Pick a day').first().click();
  await expect(page.getByRole('grid', { name: 'March 2098' })).toBeVisible();
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('Enter');
  await expect(field(page, 'Not before')).toHaveValue('2098-04-01');
  await tick(page, 'Finish by');
  await field(page, 'Time to finish by').fill('6pm');
  for (const name of [/^Model and/, /^Conversations and/, /^Check before/, /^Timeout, retries/]) {
    await page.getByRole('button', { name }).click();
  }
  await expect(field(page, 'Title')).toHaveAccessibleDescription(/Morning digest · \d{4}-/);
  const [model] = (await app.call('host.catalog', {})).models;
  await choose(page, 'Model', model.name);
  await field(page, 'Command').fill('git status --short');
  await page.getByRole('button', { name: /^Verify afterwards/ }).click();
  await field(page, 'Must pass').fill('npm test');
  await field(page, 'Tries to fix').fill('1');
  await expectAccessible(page);
  await field(page, 'Tokens a run').fill('50000');

  expect(await saveTask(app, 'Morning digest')).toMatchObject({
    rule: { kind: 'monthly', on: { nth: -1, weekday: 5 }, time: '08:30', count: 6 },
    timing: { mode: 'finish-by', time: '18:00' },
    model: { provider: model.provider, model: model.model },
    check: { command: 'git status --short' },
    verify: { command: 'npm test', timeoutSeconds: 600, fixes: 1 },
    rememberLastAnswer: true,
    tokensPerRun: 50_000,
  });
});

test('a task that follows another has a zone only for a time of day', async ({ host }) => {
  const leader = await app.call('tasks.create', {
    name: 'Gather',
    prompt: 'Gather.',
    rule: { kind: 'reboot' },
    target: { kind: 'notification' },
  });
  const page = await draftTask(app, 'Sum up', 'Sum it up.', host.workspace);
  await choose(page, 'Rule', 'After another task');
  await search(page, 'Follows', 'Gath', 'Gather');
  await expect(page.getByText('After another task succeeds')).toBeVisible();
  await tick(page, 'Finish by');
  await expect(field(page, 'Time zone')).toBeVisible();
  await tick(page, 'On time');
  await expect(field(page, 'Time zone')).toBeHidden();

  const { rule } = await saveTask(app, 'Sum up');
  expect(rule).toEqual({ kind: 'after-task', taskId: leader.id, on: 'done' });
});

test('a test run shows its answer, and its conversation can be continued', async ({ host }) => {
  const page = await draftTask(app, 'Trial', '[[say:All **quiet** here.]]', host.workspace);
  await button(page, 'Test run').click();
  const card = page.getByRole('region', { name: 'Test run' });
  await expect(card.getByRole('status')).toContainText('Done');
  await expect(card).toContainText('All quiet here.');
  await button(page, 'Steps').click();
  await expect(card.getByRole('list', { name: 'Steps' })).toContainText('All **quiet** here.');
  await card.getByRole('button', { name: 'Close' }).click();
  expect((await app.call('tasks.list', { search: 'Trial' })).total).toBe(0);

  await tick(page, 'Existing');
  await search(page, 'Continues', 'trial', 'Trial');
  await expect(page.getByText(/own permission \(read-only\) and model/)).toBeVisible();
  await expectAccessible(page);
  const [{ conversationId }] = (await app.call('runs.list', { search: 'Trial' })).items;
  expect((await saveTask(app, 'Trial')).target).toEqual({ kind: 'existing', conversationId });
});

test('a task is written with no host', async ({ launch, host }) => {
  const offline = await launch({ host: null });
  const page = await draftTask(offline, 'Offline', 'Look around.', host.workspace);
  await page.getByRole('button', { name: /^Model and/ }).click();
  await field(page, 'Model').fill('deepseek');
  await button(page, 'Create task').click();
  await expect(field(page, 'Model')).toHaveAccessibleDescription('Write it as provider/model.');
  await field(page, 'Model').fill('deepseek / v9');
  expect((await saveTask(offline, 'Offline')).model).toEqual({
    provider: 'deepseek',
    model: 'v9',
    effort: null,
  });
  await offline.stop();
});

test('a reminder shows its timing, and keeps it through an edit', async () => {
  const timing = { mode: 'finish-by', time: '07:00' };
  const { page } = await openReminder('Bins', { timing });
  await expect(field(page, 'Time to finish by')).toHaveValue('07:00');
  await field(page, 'Message').fill('Take them out.');
  expect(await saveTask(app, 'Bins')).toMatchObject({ prompt: 'Take them out.', timing });
});

test('a conflict keeps the draft, to overwrite with or to drop', async () => {
  const { task, page } = await openReminder('Water');
  await field(page, 'Message').fill('Mine.');
  await app.call('tasks.update', { id: task.id, prompt: 'Theirs.' });
  await button(page, 'Save').click();
  await expect(page.getByRole('alert')).toContainText('changed somewhere else');
  await expect(field(page, 'Message')).toHaveValue('Mine.');
  await expectAccessible(page);
  await button(page, 'Reload').click();
  await expect(field(page, 'Message')).toHaveValue('Theirs.');

  await field(page, 'Message').fill('Mine again.');
  await app.call('tasks.update', { id: task.id, prompt: 'Theirs again.' });
  await button(page, 'Save').click();
  await button(page, 'Overwrite').click();
  await expect(field(page, 'Name')).toBeHidden();
  const { rule, nextDueAt } = task;
  expect(await app.call('tasks.get', { id: task.id })).toMatchObject({
    prompt: 'Mine again.',
    rule,
    nextDueAt,
  });
});

test('leaving warns, and keys meant for an input method do nothing', async () => {
  const { task, page } = await openReminder('Tea');
  const keyboard = await page.context().newCDPSession(page);
  await field(page, 'Name').press('End');
  await keyboard.send('Input.imeSetComposition', {
    text: 'cha',
    selectionStart: 3,
    selectionEnd: 3,
  });
  await page.keyboard.press('Control+Enter');
  await keyboard.send('Input.insertText', { text: '茶' });
  await expect(field(page, 'Name')).toHaveValue('Tea茶');

  const asked = await app.electron.evaluate(({ BrowserWindow, dialog }) => {
    return new Promise((resolve) => {
      dialog.showMessageBox = async (...args) => {
        resolve(args.at(-1).message);
        return { response: 0 };
      };
      BrowserWindow.getAllWindows()[0].close();
    });
  });
  expect(asked).toMatch(/changes|draft/i);
  await button(page, 'Back to tasks').click();
  await button(page, 'Keep editing').click();
  await expect(field(page, 'Name')).toHaveValue('Tea茶');
  await app.window('belfry://timeline');
  await button(page, 'Discard').click();
  await expect(field(page, 'Name')).toBeHidden();
  expect(await app.call('tasks.get', { id: task.id })).toMatchObject({ name: 'Tea', revision: 1 });
});

test('a draft outlives its task, and an ended task can only be duplicated', async () => {
  const { task, page } = await openReminder('Walk');
  await setDelay(page, 1);
  await app.call('tasks.remove', { id: task.id });
  await button(page, 'Save').click();
  await button(page, 'Save as a new task').click();
  await expect(field(page, 'Name')).toBeHidden();

  const [{ id }] = (await app.call('tasks.list', { search: 'Walk' })).items;
  await app.waitForRun(id, 'done');
  await app.window(`belfry://tasks/${id}`);
  await expect(field(page, 'Name')).not.toBeEditable();
  await expect(field(page, 'Date and time')).toBeDisabled();
  await expectAccessible(page);
  await button(page, 'Duplicate').click();
  await expect(field(page, 'Name')).toHaveValue('Walk (copy)');
  expect((await saveTask(app, 'Walk (copy)')).status).toBe('active');
});
