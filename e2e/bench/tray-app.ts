/** One tray app under measurement, as Linux sees its whole group of processes. */
import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { sandboxSwitches } from '../../build/setup/electron-runtime.mjs';
import type { XDesktop } from '../rig/x-desktop';
import { cpuPercent, megabytes, proc, total } from './process-use';

export const BENCH_FILES = join(import.meta.dirname, 'desktop-files');

export interface Subject {
  runtime: string;
  args: string[];
  env: Record<string, string>;
}

export async function startTrayApp(desktop: XDesktop, { runtime, args, env }: Subject) {
  // The tray takes an icon in by making its window a child of its own.
  const xev = spawn('xev', ['-root', '-event', 'substructure'], { env: desktop.env });
  const marks = new EventEmitter();
  xev.stdout.on('data', (chunk) => /Reparent/.test(chunk) && marks.emit('icon', Date.now()));
  const next = async (name: string): Promise<number> =>
    (await once(marks, name, { signal: AbortSignal.timeout(30_000) }))[0];
  await sleep(200);

  const launchedAt = Date.now();
  const child = spawn(
    runtime,
    ['--require', join(BENCH_FILES, 'probe.cjs'), ...args, ...sandboxSwitches],
    { env: { ...desktop.env, ...env }, detached: true, stdio: ['ignore', 'pipe', 'ignore'] },
  );
  createInterface(child.stdout).on('line', (line) => {
    const [name = '', at] = line.split(' ');
    marks.emit(name, Number(at));
  });
  const [iconAt, menuAt] = await Promise.all([next('icon'), next('menu')]).finally(() =>
    xev.kill(),
  );

  const processes = () =>
    readdirSync('/proc').filter(
      (pid) => proc(`${pid}/stat`).split(') ')[1]?.split(' ')[2] === String(child.pid),
    );
  const written = () => total(processes(), 'io', /^write_bytes: (\d+)/m);

  return {
    toIconMs: iconAt - launchedAt,
    toMenuMs: menuAt - launchedAt,
    megabytes: () => megabytes(processes()),
    async idleFor(ms: number) {
      const writtenBefore = written();
      return {
        cpuPercent: await cpuPercent(processes, ms),
        bytesWritten: written() - writtenBefore,
      };
    },
    async clickToUsableMs() {
      const moments = Promise.all([next('click'), next('usable'), next('closed')]);
      await desktop.clickTray(1);
      const [clickedAt, usableAt] = await moments;
      return usableAt - clickedAt;
    },
    async stop() {
      child.kill();
      await once(child, 'exit');
    },
  };
}
