/** The main job, checks and file events, with DSH's own Windows build. */
import { existsSync, readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { programs } from '../../build/setup/windows.mjs';
import { startScriptedModel, type ScriptedModel } from '../rig/scripted-model';
import { createWindows, dshVariables, endedRun, NODE, onWindows } from './wine';

const windows = createWindows({ BELFRY_DSH_URL: undefined });
const { call, json, write } = windows;
const folder = join(write('工作 区!/说明.txt', '第一行'), '..');
const workspace = onWindows(folder);
let model: ScriptedModel;
let served;

beforeAll(async () => {
  model = await startScriptedModel();
  // It adds the bridge, by which it then finds DSH.
  served = await windows.serve();
  const web = ['--profile', 'web', '--no-open', '--port', '0'];
  const dsh = windows.start(programs.dsh, web, dshVariables(windows, model));
  await dsh.hasSaid(/dsh web:/);
});
afterAll(() => Promise.all([windows.close(), model.stop()]));

const add = (name: string, prompt: string, when: string, ...more: string[]) =>
  json(
    'add',
    '--name',
    name,
    '--prompt',
    prompt,
    '--when',
    when,
    '--workspace',
    workspace,
    ...more,
  );
const requestsWith = (words: string) =>
  model.requests.filter((each) => each.prompt.includes(words));

test('a task runs in DSH, reads a file and brings back the answer', async () => {
  const prompt = '日报 [[tool:read {"file_path":"说明.txt"}]] [[say:一切正常]]';
  const { id } = await endedRun(windows, (await add('日报', prompt, 'in 1s')).id);
  expect(await json('record', id)).toMatchObject({ state: 'done', answer: '一切正常' });
  expect(JSON.stringify(requestsWith('日报').at(-1)!.messages)).toContain('第一行');
});

test("a run cannot read DSH's credentials, however their path is spelled", async () => {
  const file_path = onWindows(join(windows.root, 'dsh 数据/.credentials.yaml')).toUpperCase();
  const task = await add('Nosy', `Nosy [[tool:read ${JSON.stringify({ file_path })}]]`, 'in 1s');
  expect(await endedRun(windows, task.id)).toMatchObject({ tools: { calls: 1, failed: 1 } });
  expect(JSON.stringify(requestsWith('Nosy').at(-1)!.messages.at(-1))).toMatch(/Belfry/);
});

test('a run whose Belfry is killed is followed again, and not sent twice', async () => {
  const held = model.hold('Killed');
  const task = await add('Killed', 'Killed', 'in 1s');
  await model.waitForRequest('Killed', 45_000);
  await served.kill();
  held.release();
  served = await windows.serve();
  expect(await endedRun(windows, task.id)).toMatchObject({ state: 'done' });
  expect(requestsWith('Killed')).toHaveLength(1);
});

test('a writing task is refused around the data folder, however that is spelled', async () => {
  const task = [
    'add',
    '--name=Wide',
    '--prompt=x',
    '--when=manual',
    '--permission=workspace-write',
  ];
  const around = onWindows(windows.root).toUpperCase().replaceAll('\\', '/');
  expect(await windows.run([...task, '--workspace', around])).toMatchObject({ code: 2 });
  expect(await windows.run([...task, '--workspace', workspace])).toMatchObject({ code: 0 });
});

test('a changed file starts a task, with a pattern in either kind of slash', async () => {
  write('工作 区!/文档/旧.md', '');
  const task = await add('Watching', 'Watching', 'on files 文档\\*.md');
  let edits = 0;
  const changed = () => (
    write('工作 区!/文档/新 的.md', `${edits++}`),
    requestsWith('Watching')[0]
  );
  await expect.poll(changed, { interval: 8000 }).toBeTruthy();
  expect(requestsWith('Watching')[0]!.prompt).toContain('文档/新 的.md');
  await call('tasks.pause', { id: task.id });
});

test('a check runs in cmd.exe as typed, line by line, and its Chinese arrives whole', async () => {
  const check = `echo 你好 "a&b" %OS% hi!\r\n${NODE} -p "process.cwd()"`;
  const task = await add('Checked', 'Checked', 'in 1s', '--check', check);
  expect(await endedRun(windows, task.id)).toMatchObject({ state: 'done' });
  expect(requestsWith('Checked')[0]!.prompt).toContain('你好 "a&b" Windows_NT hi!');
  expect(requestsWith('Checked')[0]!.prompt).toContain(workspace);

  const idle = await add('Idle', 'Idle', 'in 1s', '--check', 'exit 110');
  expect(await endedRun(windows, idle.id)).toMatchObject({ reason: 'nothing-to-do' });
});

/** A check that starts a program, which listens for as long as it lives. */
async function lingering(name: string, ...more: string[]) {
  write(
    `工作 区!/${name}.cjs`,
    `const server = require('net').createServer((socket) => socket.destroy());
    server.listen(0, '127.0.0.1', () => require('fs').writeFileSync('${name}.port', '' + server.address().port));
    setTimeout(process.exit, 150_000);`,
  );
  const task = await add(name, name, 'in 1s', '--check', `${NODE} ${name}.cjs`, ...more);
  const file = join(folder, `${name}.port`);
  const port = () => existsSync(file) && Number(readFileSync(file, 'utf8'));
  await expect.poll(port).toBeTruthy();
  const isAlive = () =>
    new Promise((resolve) =>
      connect(Number(port()), '127.0.0.1', () => resolve(true)).on('error', () => resolve(false)),
    );
  expect(await isAlive()).toBe(true);
  return { task, isAlive };
}

test('what a check started ends when its run is cancelled', async () => {
  const { task, isAlive } = await lingering('cancelled');
  const [run] = await json('runs', task.id);
  await json('cancel', run.id);
  await expect.poll(isAlive, { timeout: 20_000 }).toBe(false);
});

test('what a check started ends when Belfry is killed', async () => {
  const { isAlive } = await lingering('orphaned');
  await served.kill();
  await expect.poll(isAlive, { timeout: 20_000 }).toBe(false);
});
