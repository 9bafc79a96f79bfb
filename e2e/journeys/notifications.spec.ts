import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { InputOf } from '../../shared/commands';
import { bash, ESCALATE } from '../engine/host-kit';
import { agentTask, reminder } from '../rig/drafts';
import { expect, test, type App } from '../rig/journey';
import { startRelay } from '../rig/relay';

async function runNow(app: App, draft: InputOf<'tasks.create'>) {
  const { id } = await app.call('tasks.create', draft);
  return app.call('tasks.run', { id });
}

const inHours = (hours: number) =>
  new Date(Date.now() + hours * 3_600_000).toTimeString().slice(0, 5);
const aroundNow = () => ({ from: inHours(-2), to: inHours(2) });

test('two results open side by side, each in its own conversation', async ({
  app,
  host,
  desktop,
}) => {
  const names = ['Apples', 'Pears'];
  const runs = [];
  for (const name of names) {
    runs.push(await runNow(app, agentTask(name, `[[say:<b>${name}</b> & more]]`, host.workspace)));
    const { body } = await desktop.notification(`${name} · Done`);
    expect(body).toBe(`&lt;b&gt;${name}&lt;/b&gt; &amp; more`);
  }
  for (const name of names) await desktop.clickNotification(name);
  const pageTitles = () => Promise.all(app.hostPages().map((page) => page.title().catch(() => '')));
  await expect
    .poll(async () => (await pageTitles()).sort())
    .toEqual(names.map((name) => `${name} — DeepSeek Harness`));
  expect(await desktop.windowTitles()).toEqual(expect.arrayContaining(names));
  expect((await app.call('runs.get', { id: runs[0]!.id })).unread).toBe(false);

  await test.step('an archived conversation opens its record instead', async () => {
    const { taskId } = await runNow(app, agentTask('Plums', '[[say:Ripe.]]', host.workspace));
    const { conversationId } = await app.waitForRun(taskId, 'done');
    await host.rpc('workspace/archiveSession', { sessionId: conversationId });
    await desktop.clickNotification('Plums · Done');
    await desktop.window('Belfry');
    await expect((await app.window()).getByText('Ripe.').last()).toBeVisible();
    expect(app.hostPages()).toHaveLength(2);
  });
});

test('an approval opens its conversation behind a login', async ({ launch, host, desktop }) => {
  const relay = await startRelay(host);
  const app = await launch({ host: relay });
  const asking = agentTask('Tidy', bash('touch tidied', ESCALATE), host.workspace);
  const { id } = await runNow(app, asking);
  await desktop.clickNotification('The agent asks to use bash');
  await expect.poll(() => app.hostPages().at(0)?.title()).toBe('Tidy — DeepSeek Harness');
  expect(await app.hostPages()[0]!.evaluate('document.cookie')).toBe('');
  expect(await app.tray.icon()).toBe('attention');

  await test.step('it is shown again after a restart, since it still waits', async () => {
    await app.quit();
    await desktop.clearNotifications();
    await app.start();
    await desktop.notification('The agent asks to use bash');
  });
  await app.call('runs.cancel', { id });

  await test.step('with DSH down, a result opens its record', async () => {
    await runNow(app, agentTask('Figs', '[[say:Still green.]]', host.workspace));
    await desktop.notification('Figs · Done');
    relay.stop();
    await expect.poll(app.tray.labels).toContain('Connect DSH…');
    await app.tray.choose('Figs · Done');
    await desktop.window('Belfry');
    await expect((await app.window()).getByText('Still green.').last()).toBeVisible();
  });
  await app.stop();
});

test('an outcome that a killed Belfry had not shown is shown at the next start', async ({
  launch,
  desktop,
}) => {
  const app = await launch({ host: null, settings: { quietHours: aroundNow() } });
  await app.waitForRun((await runNow(app, reminder('Tea'))).taskId, 'done');
  const closed = app.electron.waitForEvent('close');
  process.kill(await app.electron.evaluate(() => process.pid), 'SIGKILL');
  await closed;

  await app.start();
  expect(desktop.notifications()).toEqual([]);
  await app.call('settings.update', { quietHours: null });
  await desktop.notification('Time for Tea');
  await app.stop();
});

test('without DSH: reminders, quiet hours, a burst and a repair', async ({ launch, desktop }) => {
  const app = await launch({ host: null });
  await expect.poll(app.tray.icon).toBe('disconnected');

  await runNow(app, reminder('Tea'));
  await desktop.clickNotification('Time for Tea');
  await desktop.window('Belfry');
  await expect((await app.window()).getByText('Time for Tea').last()).toBeVisible();

  await desktop.clearNotifications();
  await app.call('settings.update', { quietHours: aroundNow() });
  for (const name of 'ABCDE') {
    await app.waitForRun((await runNow(app, reminder(name))).taskId, 'done');
  }
  expect(desktop.notifications()).toEqual([]);
  await app.call('settings.update', { quietHours: null });
  await desktop.notification('updates from Belfry');
  expect(desktop.notifications()).toMatchObject([{ body: expect.stringMatching(/A, B, C, D, E/) }]);

  await app.quit();
  writeFileSync(join(app.home, 'tasks.json'), '{ "broken');
  await app.start();
  await desktop.notification('A damaged file was restored');
  await expect.poll(app.tray.icon).toBe('attention');
  const [notice] = (await app.call('overview', {})).notices;
  await app.call('notices.dismiss', { id: notice!.id });
  await expect.poll(() => JSON.stringify(desktop.onScreen())).not.toContain('damaged');
  await app.stop();
});
