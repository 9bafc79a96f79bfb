/** What the tray app costs and how soon it answers, beside a bare Electron tray app. */
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { electronRuntime } from '../../build/setup/electron-runtime.mjs';
import { chromiumSwitches } from '../../electron/desktop/switches';
import { createHome, PROJECT, type AppHome } from '../rig/app-home';
import { agentTask } from '../rig/drafts';
import { startRealHost, type RealHost } from '../rig/real-host';
import { startScriptedModel } from '../rig/scripted-model';
import { startXDesktop, type XDesktop } from '../rig/x-desktop';
import { median, percentile, type Row } from './measure';
import { BENCH_FILES, startTrayApp, type Subject } from './tray-app';

const LAUNCHES = 7;
const OPENINGS = 5;
/** V8 collects the garbage of a start once, some half a minute later. */
const SETTLE_MS = 45_000;
const IDLE_MS = 30_000;

export async function benchDesktop(): Promise<Row[]> {
  const desktop = await startXDesktop();
  const model = await startScriptedModel();
  const host = await startRealHost({ model });
  const home = createHome({ host });
  // A copy, so that no page of memory is shared with DSH, which runs on the same binary.
  const scratch = mkdtempSync(join(tmpdir(), 'belfry-bench-'));
  cpSync(dirname(electronRuntime()), join(scratch, 'electron'), { recursive: true });
  const runtime = join(scratch, 'electron', basename(electronRuntime()));
  // Read afresh from disk, as an installed app is: pages that were just written map erratically.
  execFileSync('sync', [runtime]);
  execFileSync('dd', [`if=${runtime}`, 'iflag=nocache', 'count=0', 'status=none']);
  const belfry = { runtime, args: [PROJECT, '--hidden'], env: home.env };
  const bare = (switches: unknown) => ({
    runtime,
    args: [join(BENCH_FILES, 'bare-app.cjs')],
    env: {
      BELFRY_HOME: join(scratch, 'bare'),
      SWITCHES: JSON.stringify(switches),
      TRAY_ICON: join(PROJECT, 'out', 'icons', 'idle.png'),
    },
  });

  try {
    const notified = await seedAndNotify(desktop, belfry, home, host);
    const subjects = [belfry, bare(chromiumSwitches(process.platform))];
    const launches = await timeLaunches(desktop, subjects);
    const own = await live(desktop, belfry, () => streamInDsh(host));
    const base = await live(desktop, subjects[1]!);
    const stock = await startTrayApp(desktop, bare([]));
    await sleep(SETTLE_MS);
    const stockMemory = stock.megabytes();
    await stock.stop();

    const rows: [string, number, number | undefined, string, string?][] = [
      ['Launch to the tray icon', launches[0]!.icon, launches[1]!.icon, 'ms', '1.3×'],
      ['Launch to its full menu', launches[0]!.menu, launches[1]!.menu, 'ms'],
      ['Tray click to a usable window', own.opening, base.opening, 'ms', '2.5×'],
      ['Idle memory, 100 tasks', own.memory, base.memory, 'MB', '1.15×'],
      ['Idle memory, beside stock switches', own.memory, stockMemory, 'MB', '1×'],
      ['Memory after closing the window', own.memoryAfter, base.memoryAfter, 'MB', '1.25×'],
      ['Idle CPU', own.idle.cpuPercent, base.idle.cpuPercent, '% of a core', '0.05'],
      ['Idle CPU while DSH streams', own.beside!.cpuPercent, undefined, '% of a core', '0.05'],
      ['Idle disk writes', own.idle.bytesWritten, base.idle.bytesWritten, 'bytes', '0'],
      ['Disk writes while DSH streams', own.beside!.bytesWritten, undefined, 'bytes', '0'],
      ['Turn end to notification, 95th percentile', notified, undefined, 'ms', '100'],
    ];
    return rows.map(([what, value, baseline, unit, target]) => ({
      what,
      value,
      baseline,
      unit,
      target,
    }));
  } finally {
    await host.stop();
    await model.stop();
    desktop.stop();
    home.remove();
    rmSync(scratch, { recursive: true });
  }
}

/** Creates 100 tasks, and times 21 of them from the end of the turn in DSH's log to the bus. */
async function seedAndNotify(desktop: XDesktop, belfry: Subject, home: AppHome, host: RealHost) {
  const app = await startTrayApp(desktop, belfry);
  await home.whenReady();
  const delays = [];
  for (let count = 1; count <= 100; count++) {
    const draft = agentTask(`Task ${count}`, '[[delay:200]]', host.workspace);
    const { id } = await home.call('tasks.create', draft);
    if (count > 21) continue;
    await home.call('tasks.run', { id });
    const { at } = await desktop.notification(`Task ${count} · Done`);
    const log = await host.events((await home.waitForRun(id, 'done')).conversationId!);
    delays.push(at - log.findLast(({ type }) => type === 'turn/end')!.time);
    await desktop.clearNotifications();
    // A fourth in a row would be summarised.
    if (count % 3 === 0) await sleep(5100);
  }
  await app.stop();
  return percentile(delays, 0.95);
}

/** In turns, so that a busy spell of the machine falls on both. */
async function timeLaunches(desktop: XDesktop, subjects: Subject[]) {
  const times = subjects.map(() => ({ icon: [] as number[], menu: [] as number[] }));
  for (let round = 0; round < LAUNCHES; round++) {
    for (const [index, subject] of subjects.entries()) {
      const app = await startTrayApp(desktop, subject);
      times[index]!.icon.push(app.toIconMs);
      times[index]!.menu.push(app.toMenuMs);
      await sleep(500);
      await app.stop();
    }
  }
  return times.map(({ icon, menu }) => ({ icon: median(icon), menu: median(menu) }));
}

async function live(desktop: XDesktop, subject: Subject, disturb?: () => Promise<unknown>) {
  const app = await startTrayApp(desktop, subject);
  await sleep(SETTLE_MS);
  const idle = await app.idleFor(IDLE_MS);
  const memory = app.megabytes();
  await disturb?.();
  const beside = disturb && (await app.idleFor(IDLE_MS));
  const openings = [];
  for (let count = 0; count < OPENINGS; count++) openings.push(await app.clickToUsableMs());
  await sleep(SETTLE_MS);
  const memoryAfter = app.megabytes();
  await app.stop();
  return { idle, beside, memory, memoryAfter, opening: median(openings) };
}

async function streamInDsh(host: RealHost) {
  const { sessionId } = await host.rpc('session/create', { cwd: host.workspace });
  await host.type(sessionId, `[[big:60000]] [[stream:${IDLE_MS}]]`);
}
