import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { electronRuntime, sandboxSwitches } from '../../build/setup/electron-runtime.mjs';
import { PROJECT } from '../rig/app-home';
import { reminder } from '../rig/drafts';
import { expect, test, type App } from '../rig/journey';

test.describe.configure({ mode: 'serial' });

let app: App;
test.beforeAll(async ({ launch }) => {
  app = await launch({ host: null, args: [] });
});
test.afterAll(() => app.stop());

function launchAgain(...args: string[]) {
  const child = spawn(electronRuntime(), [...sandboxSwitches, PROJECT, ...args], { env: app.env });
  return { exitCode: once(child, 'exit').then(([code]) => code), errors: text(child.stderr) };
}

test('a launch by hand shows the window, and closing it leaves the tray', async ({ desktop }) => {
  await desktop.press('Belfry', 'alt+F4');
  await expect.poll(() => app.electron.windows()).toEqual([]);
  expect(await app.tray.labels()).toContain('Open Belfry');
});

test('a second launch hands its link to the first, and ends', async ({ desktop }) => {
  const task = await app.call('tasks.create', reminder('Water the plants'));
  const { id } = await app.call('tasks.run', { id: task.id });
  expect(await launchAgain(`belfry://runs/${id}`).exitCode).toBe(0);
  await desktop.window('Belfry');
  await expect((await app.window()).getByText('Time for Water the plants').last()).toBeVisible();
});

test('closing over an unsaved draft asks first', async ({ desktop }) => {
  const page = await app.window('belfry://new');
  await page.getByRole('textbox', { name: 'Instruction' }).pressSequentially('Half a thought');
  await desktop.press('Belfry', 'alt+F4');
  await desktop.window('Discard your changes?');
  await desktop.press('Discard your changes?', 'Return');
  await expect.poll(desktop.windowTitles).not.toContain('Discard your changes?');
  await expect(page.getByRole('textbox', { name: 'Instruction' })).toHaveValue('Half a thought');

  await desktop.press('Belfry', 'alt+F4');
  await desktop.press('Discard your changes?', 'Right', 'Return');
  await expect.poll(() => page.isClosed()).toBe(true);
});

test('a store from a newer Belfry is explained, and left untouched', async ({ desktop }) => {
  await app.quit();
  const path = join(app.home, 'tasks.json');
  const newer = JSON.stringify({ ...JSON.parse(readFileSync(path, 'utf8')), version: 99 });
  writeFileSync(path, newer);
  const refused = launchAgain();
  await desktop.press('Belfry cannot start', 'Return');
  expect(await refused.exitCode).toBe(1);
  expect(await refused.errors).toContain('from a newer Belfry');
  expect(readFileSync(path, 'utf8')).toBe(newer);
});
