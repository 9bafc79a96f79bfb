/** What needs no DSH: the stores, kills, the command line, secrets, files, hooks and the web window. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { filesShowing, SECRET_KEY } from '../rig/secret-key';
import { startWebhook } from '../rig/webhook';
import { createWindows, endedRun, onWindows } from './wine';

const windows = createWindows();
const { call, json, run, write } = windows;
let served;
beforeAll(async () => void (served = await windows.serve()));
afterAll(() => windows.close());

const reminder = (name: string, when = 'manual') =>
  json('add', '--name', name, '--prompt', '喝水 "now" & 100%', '--when', when, '--notify-only');

test('the command line knocks, and a reminder in Chinese fires', async () => {
  const task = await reminder('喝水', 'in 1s');
  expect(task.prompt).toBe('喝水 "now" & 100%');
  expect(await endedRun(windows, task.id)).toMatchObject({ state: 'done' });
  expect((await run(['list'])).stdout).toContain('喝水');
  expect(await run(['show', 'nothing'])).toMatchObject({ code: 2, stdout: '' });
});

test('a second engine is refused, however the folder is spelled', async () => {
  const second = await run(['serve'], { BELFRY_HOME: onWindows(windows.home).toUpperCase() });
  expect(second).toMatchObject({ code: 1, stderr: expect.stringMatching(/already/) });
});

test('every task that was confirmed survives a kill in the middle of writing', async () => {
  const confirmed: string[] = [];
  const draft = { prompt: 'x', rule: { kind: 'manual' }, target: { kind: 'notification' } };
  for (const count of [3, 8, 15]) {
    let killed;
    await expect(async () => {
      for (;;) {
        confirmed.push(
          (await call('tasks.create', { ...draft, name: `任务 ${Math.random()}` })).id,
        );
        if (confirmed.length >= count) killed ??= setTimeout(served.kill, count);
      }
    }).rejects.toMatchObject({ problem: { code: 'unavailable' } });
    await served.ended;
    served = await windows.serve();
  }
  expect((await json('list')).map(({ id }) => id)).toEqual(expect.arrayContaining(confirmed));
  expect((await json('notices')).filter(({ kind }) => kind === 'storage')).toEqual([]);
});

test('task files apply as Notepad saves them, and once however their path is spelled', async () => {
  write('项目/src/a.txt', '');
  const lines = ['\ufeff---', 'when: manual', 'workspace: ..\\src', '---', '', '总结。'];
  const folder = onWindows(join(write('项目/.belfry/日报.md', lines.join('\r\n')), '..'));
  await json('apply', folder);
  await json('apply', folder.replaceAll('\\', '/').toLowerCase());
  const workspace = onWindows(join(windows.root, '项目/src'));
  const applied = (await json('list')).filter(({ name }) => name === '日报');
  expect(applied).toHaveLength(1);
  expect(await json('show', '日报')).toMatchObject({ prompt: '总结。', target: { workspace } });
});

test('a hook starts its task, for its token only', async () => {
  const task = await reminder('Hooked');
  const { url, token } = await json('hook', task.id);
  const post = (bearer: string) =>
    fetch(url, { method: 'POST', headers: { authorization: `Bearer ${bearer}` }, body: '构建' });
  expect([(await post('wrong')).ok, (await post(token)).ok]).toEqual([false, true]);
  expect(await endedRun(windows, task.id)).toMatchObject({ state: 'done' });
});

test('the web window is served with its scripts, and no file from outside its folder', async () => {
  const { url } = await json('web');
  const page = await (await fetch(url)).text();
  const script = await fetch(new URL(/src="([^"]+)"/.exec(page)![1]!, url));
  expect(script.headers.get('content-type')).toContain('javascript');
  for (const path of ['/assets/..%5c..%5cnode%5cbelfry.cjs', '/..%5c..%5cpackage.json'])
    expect((await fetch(new URL(path, url))).ok).toBe(false);
});

test('the Credential Manager seals a secret, and a backup moves it to another folder', async () => {
  const webhook = await startWebhook();
  await json('channels', 'add', '团队', '--kind=json', `--url=${webhook.origin}/very-secret`);
  await served.kill();
  served = await windows.serve();
  expect(filesShowing(windows.home, 'very-secret')).toEqual([]);
  expect(await run(['channels', 'test', '团队'])).toMatchObject({ code: 0 });

  const withKey = { BELFRY_SECRET_KEY: SECRET_KEY };
  const backup = await run(['backup', '备份 1.tar.gz', '--json'], withKey);
  expect(JSON.parse(backup.stdout || '{}'), backup.stderr).toMatchObject({ secrets: 'key' });
  expect(await run(['restore', '备份 1.tar.gz'], withKey)).toMatchObject({ code: 1 });
  const other = join(windows.root, '恢复');
  // The second time, it has data to replace.
  for (let times = 0; times < 2; times++) {
    const env = { ...withKey, BELFRY_HOME: onWindows(other) };
    expect(await run(['restore', '备份 1.tar.gz'], env)).toMatchObject({ code: 0, stderr: '' });
  }
  expect(readFileSync(join(other, 'tasks.json'), 'utf8')).toContain('喝水');
  await webhook.close();
});
