import { execFile } from 'node:child_process';
import { readdir, readFile, stat } from 'node:fs/promises';
import { promisify } from 'node:util';
import * as z from 'zod';
import { SECOND } from '../../../../shared/time';

export interface ProcessInfo {
  pid: number;
  parentPid: number;
  /** When it began, in the system's own words. It tells apart two processes that had one pid. */
  birth: string;
  /** When it began by today's clock, to within a second or so. */
  startedAt: number;
  commandLine: string;
}

/** The user's own processes, as one operating system shows them. */
export interface ProcessTable {
  list(): Promise<ProcessInfo[]>;
  /** Null where the system does not tell. */
  variables(pid: number): Promise<NodeJS.ProcessEnv | null>;
  /** A path from which its program can be read, whatever name started it. */
  executable(pid: number): Promise<string>;
  /** Asks a process that leads its own group to end, with all that it started. */
  end(pid: number): Promise<void>;
}

/** Runs a system tool and gives what it printed. */
export type Ask = (file: string, args: string[]) => Promise<string>;

const askSystem: Ask = async (file, args) => {
  const { stdout } = await promisify(execFile)(file, args, {
    // The zone and the locale would otherwise change how `ps` words a birth.
    env: { ...process.env, LC_ALL: 'en_US.UTF-8', TZ: 'UTC' },
    maxBuffer: 64 * 1024 * 1024,
    timeout: 30_000,
    windowsHide: true,
  });
  return stdout;
};

export function processTable(platform: NodeJS.Platform, ask: Ask = askSystem): ProcessTable {
  if (platform === 'linux') return procTable;
  return platform === 'win32' ? windowsTable(ask) : psTable(ask);
}

function endGroup(pid: number): Promise<void> {
  process.kill(-pid, 'SIGTERM');
  return Promise.resolve();
}

export function toVariables(assignments: string[]): NodeJS.ProcessEnv {
  return Object.fromEntries(
    assignments.map((each) => {
      const [name = '', ...value] = each.split('=');
      return [name, value.join('=')];
    }),
  );
}

const procTable: ProcessTable = {
  async list() {
    const boot = (await readFile('/proc/sys/kernel/random/boot_id', 'utf8')).trim();
    const bootedAt =
      Number(/^btime (\d+)/m.exec(await readFile('/proc/stat', 'utf8'))?.[1]) * SECOND;
    const found: ProcessInfo[] = [];
    for (const name of await readdir('/proc')) {
      // A process can end between any two of these reads.
      const info =
        /^\d+$/.test(name) && (await readProc(Number(name), boot, bootedAt).catch(() => null));
      if (info) found.push(info);
    }
    return found;
  },
  variables: (pid) =>
    readFile(`/proc/${pid}/environ`, 'utf8').then(
      (environment) => (environment === '' ? null : toVariables(environment.split('\0'))),
      () => null,
    ),
  executable: (pid) => Promise.resolve(`/proc/${pid}/exe`),
  end: endGroup,
};

const TICK_MS = 10;

async function readProc(pid: number, boot: string, bootedAt: number): Promise<ProcessInfo | null> {
  const [folder, status, commandLine] = await Promise.all([
    stat(`/proc/${pid}`),
    readFile(`/proc/${pid}/stat`, 'utf8'),
    readFile(`/proc/${pid}/cmdline`, 'utf8'),
  ]);
  const fields = status.slice(status.lastIndexOf(')') + 2).split(' ');
  const [state, parentPid, ticksAfterBoot] = [fields[0], fields[1], fields[19]];
  if (folder.uid !== process.getuid?.() || state === 'Z') return null;
  return {
    pid,
    parentPid: Number(parentPid),
    birth: `${boot} ${ticksAfterBoot}`,
    startedAt: bootedAt + Number(ticksAfterBoot) * TICK_MS,
    commandLine: commandLine.replaceAll('\0', ' ').trim(),
  };
}

const PS_ROW = /^ *(\d+) +(\d+) +[^Z\s]\S* +(.+? \d{4}) +(.*)$/gm;

const psTable = (ask: Ask): ProcessTable => ({
  async list() {
    const rows = await ask('/bin/ps', ['-xww', '-o', 'pid=,ppid=,state=,lstart=,command=']);
    return [...rows.matchAll(PS_ROW)].map(([, pid, parentPid, birth = '', commandLine = '']) => ({
      pid: Number(pid),
      parentPid: Number(parentPid),
      birth,
      startedAt: Date.parse(`${birth} UTC`),
      commandLine,
    }));
  },
  async variables(pid) {
    const row = await ask('/bin/ps', ['-Eww', '-o', 'command=', '-p', `${pid}`]).catch(() => '');
    const variables = toVariables(
      row
        .trim()
        .split(/ (?=\w+=)/)
        .slice(1),
    );
    return variables.HOME === undefined ? null : variables;
  },
  async executable(pid) {
    const files = await ask('/usr/sbin/lsof', ['-a', '-p', `${pid}`, '-d', 'txt', '-Fn']);
    return /^n(.+)/m.exec(files)?.[1] ?? '';
  },
  end: endGroup,
});

const powerShell = (ask: Ask, script: string): Promise<string> =>
  ask('powershell.exe', [
    '-NoProfile',
    '-Command',
    `[Console]::OutputEncoding = [Text.UTF8Encoding]::new($false); ${script}`,
  ]);

/** Windows counts tenths of a microsecond since 1601. */
const fromFileTime = (time: string): number => Date.UTC(1601, 0) + Number(time) / 10_000;

const WINDOWS_QUERY = [
  'Get-CimInstance Win32_Process | Where-Object CommandLine |',
  'Select-Object ProcessId, ParentProcessId, CommandLine,',
  "@{ n = 'Birth'; e = { [string]$_.CreationDate.ToFileTimeUtc() } } | ConvertTo-Json -Compress",
].join(' ');

const windowsRows = z.array(
  z.object({
    ProcessId: z.number(),
    ParentProcessId: z.number(),
    CommandLine: z.string(),
    Birth: z.string(),
  }),
);

const windowsTable = (ask: Ask): ProcessTable => ({
  async list() {
    const json = await powerShell(ask, WINDOWS_QUERY);
    return windowsRows.parse(JSON.parse(json)).map((row) => ({
      pid: row.ProcessId,
      parentPid: row.ParentProcessId,
      birth: row.Birth,
      startedAt: fromFileTime(row.Birth),
      commandLine: row.CommandLine,
    }));
  },
  variables: () => Promise.resolve(null),
  executable: async (pid) => (await powerShell(ask, `(Get-Process -Id ${pid}).Path`)).trim(),
  async end(pid) {
    await ask('taskkill.exe', ['/pid', `${pid}`, '/t', '/f']);
  },
});
