import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { expect, it } from 'vitest';
import {
  MOST_OUTPUT_CHARACTERS,
  runCommand,
  type CommandRequest,
} from '../../electron/engine/features/run-command';

const run = (command: string, more: Partial<CommandRequest> = {}) =>
  runCommand({
    command,
    folder: tmpdir(),
    stateFolder: tmpdir(),
    env: process.env,
    timeoutMs: 30_000,
    signal: new AbortController().signal,
    onOutput: () => {},
    ...more,
  });

const isRunning = (pid: string) =>
  /^[^Z]/.test(spawnSync('ps', ['-o', 'stat=', '-p', pid.trim()]).stdout.toString().trim());

it('gives the exit code, and output apart from errors', async () => {
  expect(await run('echo 变了; echo oops >&2; exit 3')).toEqual({
    end: { kind: 'exit', code: 3 },
    output: '变了\n',
    errors: 'oops\n',
  });
});

it('keeps a bounded part of a flood, and lets the command finish', async () => {
  const result = await run('yes | head -c 20000000; yes | head -c 5000000 >&2; echo last >&2');
  expect(result.end).toEqual({ kind: 'exit', code: 0 });
  expect(result.output.length).toBe(MOST_OUTPUT_CHARACTERS + 1);
  expect([result.errors.length, result.errors.slice(-5)]).toEqual([1000, 'last\n']);
});

it('ends the whole tree at the timeout, though it ignores SIGTERM', async () => {
  const result = await run(`trap '' TERM; sleep 60 & echo $!; wait`, { timeoutMs: 700 });
  expect(result.end).toEqual({ kind: 'timeout' });
  await expect.poll(() => isRunning(result.output)).toBe(false);
});

it('ends what the command left in the background', async () => {
  const result = await run('sleep 60 & echo $!');
  expect(result.end).toEqual({ kind: 'exit', code: 0 });
  await expect.poll(() => isRunning(result.output)).toBe(false);
});

it('ends the whole tree when Belfry is killed', async () => {
  const script = `
    const { runCommand } = await import(${JSON.stringify(import.meta.resolve('../../electron/engine/features/run-command.ts'))});
    await runCommand({
      command: "trap '' TERM; kill 0; sleep 60 & echo $$ $!; wait",
      folder: '.', env: process.env, timeoutMs: 60000,
      signal: new AbortController().signal, onOutput: console.log,
    });`;
  const belfry = spawn(process.execPath, ['--import=tsx', '--input-type=module', '-e', script]);
  const pids = String(await once(belfry.stdout, 'data'))
    .trim()
    .split(' ');
  expect(pids.map(isRunning)).toEqual([true, true]);
  belfry.kill('SIGKILL');
  await expect.poll(() => pids.map(isRunning)).toEqual([false, false]);
});

it('gives the command no input, and its text as it was written', async () => {
  const { output } = await run(`cat; printf '%s|' "a  'b'" $# # comment\necho "$0"`);
  expect(output).toBe("a  'b'|0|/bin/sh\n");
});

it('does not wait for a daemon that holds its output open', async () => {
  const { end, output } = await run('setsid sleep 30 & echo $!; sleep 0.2');
  expect([end, isRunning(output)]).toEqual([{ kind: 'exit', code: 0 }, true]);
  process.kill(Number(output));
});

it('stops when it is cancelled', async () => {
  const cancel = new AbortController();
  const running = run('echo started; sleep 600', {
    signal: cancel.signal,
    onOutput: () => cancel.abort(new Error('cancelled')),
  });
  await expect(running).rejects.toThrow('cancelled');
});

it("passes on the user's environment, without Belfry's or Electron's", async () => {
  const env = { MINE: '1', ELECTRON_RUN_AS_NODE: '1', BELFRY_DSH_URL: 'http://h/?token=t' };
  const { output } = await run('export', { env });
  expect(output).toContain('MINE');
  expect(output).not.toMatch(/ELECTRON|BELFRY(?!_STATE_DIR)/);
});

it('tells a missing folder and a fatal signal from an exit', async () => {
  expect((await run('true', { folder: '/no/such/folder' })).end.kind).toBe('not-started');
  expect((await run('kill -9 $$')).end).toEqual({ kind: 'signal', signal: 'SIGKILL' });
});
