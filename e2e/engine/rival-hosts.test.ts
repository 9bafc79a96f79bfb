// DSH's single executable, however it was started, on the same folder as another.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  constants,
  copyFileSync,
  existsSync,
  mkdirSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { processTable } from '../../electron/engine/dsh/supervision/processes';
import { findHosts } from '../../electron/engine/dsh/supervision/rivals';
import { dshCommand, dshEnv } from '../rig/dsh-releases';
import { startLocalEngine } from '../rig/local-engine';
import { startRealHost } from '../rig/real-host';
import { startScriptedModel } from '../rig/scripted-model';
import { bash } from './host-kit';

const model = await startScriptedModel();
const dsh = await startRealHost({ model });
const belfry = await startLocalEngine(dsh);
afterAll(async () => {
  await belfry.stop();
  await Promise.all([dsh.stop(), model.stop()]);
});

const hostsOn = async (home: string) =>
  (await findHosts(processTable(process.platform), home)).map(({ pid }) => pid);
const finding = async () =>
  (await belfry.call('doctor', {})).findings.find(({ id }) => id === 'shared-folder');

async function start(program: string, args: string[], home: string) {
  const env = { ...dshEnv({ model, home }), PATH: process.env.PATH, HOME: dsh.makeFolder() };
  const child = spawn(program, args, { env, stdio: 'ignore' });
  const exited = once(child, 'exit');
  onTestFinished(async () => void (child.kill('SIGKILL'), await exited));
  await once(child, 'spawn');
  return child.pid!;
}

test('a host counts once while it runs a command', async () => {
  const run = await belfry.start(bash('echo --profile web > began; sleep 60'), {
    permission: 'workspace-write',
  });
  await expect.poll(() => existsSync(join(dsh.workspace, 'began')), { timeout: 30_000 }).toBe(true);
  expect(await hostsOn(dsh.home)).toEqual([dsh.pid]);
  await belfry.call('runs.cancel', { id: run.id });
});

test.each([
  ['linked', symlinkSync],
  ['renamed', (from: string, to: string) => copyFileSync(from, to, constants.COPYFILE_FICLONE)],
])('a %s executable is a host on its own folder only', async (how, place) => {
  const [program, home] = [join(dsh.makeFolder('my tools'), `agent-${how}`), dsh.makeFolder()];
  place(dshCommand()[0], program);
  const pid = await start(program, ['web', '--no-open', '--port', '0'], home);
  expect(await hostsOn(home)).toEqual([pid]);
  expect(await hostsOn(dsh.home)).toEqual([dsh.pid]);
});

test('any process that the bridge has announced is a host', async () => {
  const home = dsh.makeFolder();
  const pid = await start('sleep', ['60'], home);
  expect(await hostsOn(home)).toEqual([]);
  mkdirSync(join(home, 'belfry', 'hosts'), { recursive: true });
  writeFileSync(join(home, 'belfry', 'hosts', `${pid}.json`), '{}');
  expect(await hostsOn(home)).toEqual([pid]);
});

test('doctor reports a second host while Belfry is connected to the first', async () => {
  expect(await finding()).toBeUndefined();
  const second = await startRealHost({ model, home: dsh.home });
  onTestFinished(() => second.stop());
  const { level, message } = (await finding())!;
  expect([belfry.engine.link.status.state, level]).toEqual(['connected', 'error']);
  for (const { pid } of [dsh, second]) expect(message.en).toContain(String(pid));
  await second.kill();
  expect(await finding()).toBeUndefined();
});
