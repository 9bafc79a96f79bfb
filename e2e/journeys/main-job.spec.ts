import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { PROJECT } from '../rig/app-home';
import { agentTask } from '../rig/drafts';
import { expect, test } from '../rig/journey';
import { startRealHost } from '../rig/real-host';

const NAME = 'Review the sample report';
const ANSWER = 'Refunds tripled in June.';
/** Stands for the two minutes that a person would choose. */
const DELAY_SECONDS = 5;

test('a task made in the window is delivered, announced and opened', async ({
  app,
  desktop,
  host,
  model,
}) => {
  const prompt = `review the sample report [[say:${ANSWER}]]`;
  const turn = model.hold(prompt);

  await test.step('create it, and close the window', async () => {
    await app.tray.choose('New task');
    await desktop.window('Belfry');
    const page = await app.window();
    await page.getByRole('textbox', { name: 'Name', exact: true }).fill(NAME);
    await page.getByRole('textbox', { name: 'Instruction' }).fill(prompt);
    await page.getByRole('button', { name: /Rule$/ }).click();
    await page.getByRole('option', { name: 'Once, after a delay' }).click();
    await page.getByRole('textbox', { name: 'Delay', exact: true }).fill(String(DELAY_SECONDS));
    await page.getByRole('button', { name: 'Delay: unit' }).click();
    await page.getByRole('option', { name: 'seconds' }).click();
    await page.getByRole('combobox', { name: 'Workspace' }).fill(host.workspace);
    await page.keyboard.press('Tab');
    await page.getByRole('button', { name: 'Create task' }).click();
    await expect(page.getByRole('button', { name: 'Create task' })).toBeHidden();
    await desktop.press('Belfry', 'alt+F4');
    await expect.poll(() => app.electron.windows()).toEqual([]);
  });

  await test.step('the delivery is announced, and replaced by the outcome', async () => {
    await desktop.notification(`${NAME} · Running`);
    turn.release();
    await desktop.notification(ANSWER);
    await expect.poll(desktop.onScreen).toMatchObject([{ title: `${NAME} · Done` }]);
  });

  const [run] = (await app.call('runs.list', {})).items;
  await test.step('DSH got it once, in a new read-only conversation', async () => {
    const conversation = await app.call('host.conversation', { id: run!.conversationId! });
    expect(conversation).toMatchObject({ title: NAME, permission: 'read-only' });
    const requests = model.requests.filter((request) => request.prompt.includes(prompt));
    expect(requests).toMatchObject([{ conversationId: run!.conversationId }]);
    expect(requests[0]!.at).toBeGreaterThanOrEqual(Date.parse(run!.dueAt));
  });

  await test.step('a click opens that conversation', async () => {
    await desktop.clickNotification(ANSWER);
    await desktop.window(NAME);
    await expect.poll(() => app.hostPages().length).toBe(1);
    await expect(app.hostPages()[0]!.getByText(ANSWER, { exact: true })).toBeVisible();
  });

  await test.step('the record keeps due, delivered and finished apart', async () => {
    const page = await app.window(`belfry://runs/${run!.id}`);
    for (const fact of ['Due', 'Delivered', 'Finished', ANSWER]) {
      await expect(page.getByText(fact, { exact: true }).last()).toBeVisible();
    }
  });
  expect(app.pageErrors).toEqual([]);
});

test('a task that fell due after quitting is delivered at the next start', async ({
  app,
  desktop,
  host,
  model,
}) => {
  const prompt = 'catch up on the report';
  const deliveries = () => model.requests.filter((request) => request.prompt.includes(prompt));
  const task = await app.call('tasks.create', {
    ...agentTask('Catch up', prompt, host.workspace),
    rule: { kind: 'delay', seconds: DELAY_SECONDS },
  });
  await app.quit();
  await sleep(Date.parse(task.nextDueAt!) - Date.now());
  expect(deliveries()).toEqual([]);

  await app.start();
  await desktop.notification('Catch up · Done');
  expect(deliveries()).toHaveLength(1);
  expect((await app.waitForRun(task.id, 'done')).dueAt).toBe(task.nextDueAt);
});

for (const { release, preload } of [
  { release: '0.1.5', preload: `${PROJECT}/e2e/hosts/0.1.5/page.cjs` },
  { release: '0.1.0', preload: undefined },
] as const) {
  test(`on DSH ${release}, a due task is announced and opened`, async ({
    launch,
    desktop,
    model,
  }) => {
    const host = await startRealHost({ model, release, preload });
    const app = await launch({ host });
    await app.call('tasks.create', {
      ...agentTask(NAME, `[[say:${ANSWER}]]`, host.workspace),
      rule: { kind: 'delay', seconds: 2 },
    });
    await desktop.clickNotification(ANSWER);
    await expect.poll(() => app.hostPages().length).toBe(1);
    await expect(app.hostPages()[0]!.getByText(ANSWER, { exact: true })).toBeVisible();
    await app.stop();
    await host.stop();
  });
}

test('the demo goes from a due time to the conversation', async ({ desktop }, info) => {
  await desktop.clearNotifications();
  const options = { cwd: PROJECT, env: desktop.env, stdio: 'ignore' } as const;
  const demo = spawn(process.execPath, ['--import=tsx', 'e2e/demo/main.ts'], options);
  try {
    await desktop.notification(`${NAME} · Running`);
    await desktop.clickNotification(`${NAME} · Done`);
    await desktop.window(NAME);
    await sleep(2000);
    await desktop.photograph(info.outputPath('demo.png'));
  } finally {
    demo.kill();
    await once(demo, 'exit');
  }
});
