/** Belfry on Windows' own Node, under Wine. The tests run outside, and see its files and ports. */
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { join, relative, win32 } from 'node:path';
import { expect, vi } from 'vitest';
import { driveC, programs, wineEnv } from '../../build/setup/windows.mjs';
import { localClient } from '../../electron/cli/local-client';
import { NO_HOST } from '../rig/cli';
import { dshEnv } from '../rig/dsh-releases';

type Env = Record<string, string | undefined>;

/** What Windows calls a path of this machine. */
export function onWindows(path: string): string {
  const inC = relative(driveC, path);
  return inC.startsWith('..') ? win32.join('Z:', path) : win32.join('C:\\', inC);
}

export const NODE = `"${onWindows(programs.node)}"`;

const preload = (name: string) =>
  `--require ${JSON.stringify(onWindows(join(import.meta.dirname, name)))}`;
export const NODE_OPTIONS = `--no-deprecation ${preload('wine-gaps.cjs')}`;

export const dshVariables = ({ root }: Windows, model: { url: string }): Env => ({
  ...dshEnv({ model, home: onWindows(join(root, 'dsh 数据')) }),
  NODE_OPTIONS: `${NODE_OPTIONS} ${preload('../hosts/preload.cjs')}`,
  // The tests' own process has no id in Wine.
  TEST_OWNER_PID: undefined,
});

export function createWindows(shared: Env = {}) {
  const root = fs.mkdtempSync(join(driveC, '张 三 & (co) '));
  const home = join(root, '钟楼 data');
  const running = new Set<() => Promise<unknown>>();
  const env: Env = {
    PATH: process.env.PATH,
    HOME: root,
    // Without a display, Wine can make no console.
    DISPLAY: process.env.DISPLAY,
    ...wineEnv,
    NODE_OPTIONS,
    BELFRY_HOME: onWindows(home),
    BELFRY_DSH_URL: NO_HOST,
    BELFRY_DSH_PORT: '0',
    DSH_HOME: onWindows(join(root, 'dsh 数据')),
    ...shared,
  };

  function write(name: string, content: string | Buffer): string {
    const path = join(root, name);
    fs.mkdirSync(join(path, '..'), { recursive: true });
    fs.writeFileSync(path, content);
    return path;
  }

  /** Its streams are files, since Node cannot use a pipe from outside Wine. */
  function start(program: string, args: string[], more: Env = {}) {
    const files = ['in', 'out', 'err'].map((name) => write(`streams/${randomUUID()}.${name}`, ''));
    const stdio = files.map((file) => fs.openSync(file, 'r+'));
    const child = spawn('wine', [program, ...args], { cwd: root, env: { ...env, ...more }, stdio });
    stdio.forEach((descriptor) => fs.closeSync(descriptor));
    const ended = once(child, 'exit').finally(() => running.delete(kill));
    const kill = () => (child.kill('SIGKILL'), ended);
    running.add(kill);
    const read = (index: number) => () => fs.readFileSync(files[index]!, 'utf8');
    const [stdout, stderr] = [read(1), read(2)];
    const hasSaid = (words: RegExp) =>
      vi.waitFor(() => expect(stdout() + stderr()).toMatch(words), 120_000);
    return { ended, kill, stdout, stderr, hasSaid };
  }

  const startBelfry = (args: string[], more?: Env) =>
    start(programs.node, [onWindows(join(programs.belfry, 'out/node/belfry.cjs')), ...args], more);

  async function run(args: string[], more?: Env) {
    const { ended, stdout, stderr } = startBelfry(args, more);
    const [code] = await ended;
    return { code, stdout: stdout(), stderr: stderr() };
  }

  return {
    root,
    home,
    write,
    start,
    run,
    /** Quicker than the command line, for what a test only sets up or waits for. */
    call: localClient(home),
    async json(...args: string[]) {
      const { code, stdout, stderr } = await run([...args, '--json']);
      if (code !== 0) throw new Error(`belfry ${args[0]} exited with ${code}: ${stderr}`);
      return JSON.parse(stdout);
    },
    async serve(more?: Env) {
      const served = startBelfry(['serve'], more);
      await served.hasSaid(/ready|belfry:/);
      expect(served.stderr()).toBe('');
      return served;
    },
    async close() {
      await Promise.all([...running].map((kill) => kill()));
      fs.rmSync(root, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}

export type Windows = ReturnType<typeof createWindows>;

/** The newest run of a task, once it has ended. */
export async function endedRun({ call }: Windows, taskId: string) {
  const newest = async () => (await call('runs.list', { taskId, limit: 1 })).items[0];
  await expect.poll(async () => (await newest())?.finishedAt).toBeTruthy();
  return (await newest())!;
}
