import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { closeSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND } from '../../../../shared/time';
import { dshHome, userFolder } from '../home';
import type { Address } from '../link/address';
import { pidExists } from '../pid';
import type { Launcher } from './launcher';
import type { HostOutput } from './output';
import type { ProcessInfo, ProcessTable } from './processes';
import type { HostRecord } from './record';
import { underHiddenShell } from './windows-shell';

/** On a free port, so that the user's own `dsh web` still finds the usual one open. */
const WEB_ARGS = ['--profile', 'web', '--no-open', '--host', '127.0.0.1', '--port', '0'];
/** DSH gives itself five seconds to shut down. */
const EXIT_PATIENCE = 7 * SECOND;

/** A host process that Belfry started, in this life or an earlier one. */
export class OwnHost {
  constructor(
    readonly record: HostRecord,
    readonly output: HostOutput,
    private readonly table: ProcessTable,
    private readonly child: ChildProcess | null = null,
  ) {}

  static async launch(
    launcher: Launcher,
    output: HostOutput,
    table: ProcessTable,
    onExit: () => void,
  ): Promise<OwnHost> {
    const startedAt = Date.now();
    const onWindows = process.platform === 'win32';
    const web = { ...launcher, args: [...launcher.args, ...WEB_ARGS] };
    const { file, args, env } = onWindows ? underHiddenShell(web) : web;
    const descriptor = output.open();
    let child: ChildProcess;
    try {
      child = spawn(file, args, {
        env,
        cwd: userFolder(env),
        detached: !onWindows,
        stdio: ['ignore', descriptor, descriptor],
        windowsHide: true,
        windowsVerbatimArguments: true,
      });
    } finally {
      closeSync(descriptor);
    }
    child.on('exit', onExit).unref();
    await once(child, 'spawn');
    const isHost = ({ pid, parentPid, commandLine }: ProcessInfo): boolean =>
      onWindows ? parentPid === child.pid && commandLine.includes('--no-open') : pid === child.pid;
    const found = (await table.list().catch(() => [])).find(isHost);
    // Without its birth it can be supervised, but not adopted later.
    const { pid, birth } = found ?? { pid: Number(child.pid), birth: '' };
    const record = { pid, birth, dshHome: dshHome(launcher.env), startedAt };
    return new OwnHost(record, output, table, child);
  }

  /** Null until it has booted. */
  get address(): Address | null {
    return this.output.address();
  }

  /** False too if its pid has passed to another process. */
  async isRunning(): Promise<boolean> {
    if (this.child) return this.child.exitCode === null && this.child.signalCode === null;
    const { pid, birth } = this.record;
    return pidExists(pid) && (await birthOf(pid, this.table)) === birth;
  }

  /** Whether it has ended by the time this resolves. */
  async stop(): Promise<boolean> {
    if (await this.isRunning()) await this.table.end(this.record.pid);
    const deadline = performance.now() + EXIT_PATIENCE;
    while (await this.isRunning()) {
      if (performance.now() > deadline) return false;
      await sleep(50);
    }
    return true;
  }
}

async function birthOf(pid: number, table: ProcessTable): Promise<string | null> {
  return (await table.list()).find((each) => each.pid === pid)?.birth ?? null;
}
