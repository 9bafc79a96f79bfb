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
import { median, medians, percentile, type Row } from './measure';
import { BENCH_FILES, startTrayApp, type Subject } from './tray-app';

type TrayApp = Awaited<ReturnType<typeof startTrayApp>>;

const LAUNCHES = 7;
const OPENINGS = 5;
/** V8 collects the garbage of a start once, some half a minute later. */
const SETTLE_MS = 45_000;
const IDLE_MS = 30_000;
const STREAM_MS = 15_000;

export async function benchDesktop(): Promise<Row[]> {
  const desktops = [await startXDesktop(), await startXDesktop(), await startXDesktop()] as const;
  const model = await startScriptedModel();
  const host = await startRealHost({ model });
  const home = createHome({ host });
  const scratch = mkdtempSync(join(tmpdir(), 'belfry-bench-'));
  const runtime = copyOfRuntime(join(scratch, 'belfry'));
  const belfry = { runtime, args: [PROJECT, '--hidden'], env: home.env };
  const bare = (name: string, switches: unknown) => ({
    runtime: copyOfRuntime(join(scratch, name)),
    args: [join(BENCH_FILES, 'bare-app.cjs')],
    env: {
      BELFRY_HOME: join(scratch, `${name}-data`),
      SWITCHES: JSON.stringify(switches),
      TRAY_ICON: join(PROJECT, 'out', 'icons', 'idle.png'),
    },
  });
  const apps: TrayApp[] = [];

  try {
    const subjects = [belfry, bare('bare', chromiumSwitches(process.platform)), bare('stock', [])];
    const notified = await seedAndNotify(desktops[0], belfry, home, host);
    const launches = await timeLaunches(desktops[0], subjects.slice(0, 2));

    // They rest side by side, each on a desktop of its own.
    for (const [index, subject] of subjects.entries())
      apps.push(await startTrayApp(desktops[index]!, subject));
    const [own, base] = apps as [TrayApp, TrayApp];
    await sleep(SETTLE_MS);
    const idle = await Promise.all([own.idleFor(IDLE_MS), base.idleFor(IDLE_MS)]);
    const memory = apps.map((app) => app.megabytes());
    await streamInDsh(host);
    const streaming = await own.idleFor(STREAM_MS);
    const opening = await medians(OPENINGS, own.clickToUsableMs, base.clickToUsableMs);
    await sleep(SETTLE_MS);

    const rows: [string, number, number | undefined, string, string?][] = [
      ['Launch to the tray icon', launches[0]!.icon, launches[1]!.icon, 'ms', '1.3×'],
      ['Launch to its full menu', launches[0]!.menu, launches[1]!.menu, 'ms'],
      ['Tray click to a usable window', opening[0]!, opening[1], 'ms', '2.5×'],
      ['Idle memory, 100 tasks', memory[0]!, memory[1], 'MB', '1.15×'],
      ['Idle memory, beside stock switches', memory[0]!, memory[2], 'MB', '1×'],
      ['Memory after closing the window', own.megabytes(), base.megabytes(), 'MB', '1.25×'],
      ['Idle CPU', idle[0].cpuPercent, idle[1].cpuPercent, '% of a core', '0.05'],
      ['Idle CPU while DSH streams', streaming.cpuPercent, undefined, '% of a core', '0.05'],
      ['Idle disk writes', idle[0].bytesWritten, idle[1].bytesWritten, 'bytes', '0'],
      ['Disk writes while DSH streams', streaming.bytesWritten, undefined, 'bytes', '0'],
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
    await Promise.all(apps.map((app) => app.stop()));
    await host.stop();
    await model.stop();
    for (const desktop of desktops) desktop.stop();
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

/** So that no page of it is shared with another app, or with a DSH that runs on the same binary. */
function copyOfRuntime(folder: string) {
  cpSync(dirname(electronRuntime()), folder, { recursive: true });
  const runtime = join(folder, basename(electronRuntime()));
  // Read afresh from disk, as an installed app is: pages that were just written map erratically.
  execFileSync('sync', [runtime]);
  execFileSync('dd', [`if=${runtime}`, 'iflag=nocache', 'count=0', 'status=none']);
  return runtime;
}

async function streamInDsh(host: RealHost) {
  const { sessionId } = await host.rpc('session/create', { cwd: host.workspace });
  await host.type(sessionId, `[[big:60000]] [[stream:${STREAM_MS}]]`);
}
