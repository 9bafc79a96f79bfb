import { createReadStream } from 'node:fs';
import { readdir, realpath, stat } from 'node:fs/promises';
import { isAbsolute, join } from 'node:path';
import { boundedCache } from '../../../../shared/calendar/bounded-cache';
import { SECOND } from '../../../../shared/time';
import { HOSTS_FOLDER } from '../bridge/contract';
import { bridgeFolder } from '../bridge/folder';
import { dshHome } from '../home';
import { hasHostArguments, mayBeHost } from './command-line';
import type { ProcessInfo, ProcessTable } from './processes';

export interface RunningHost extends ProcessInfo {
  /** False if the system does not tell which folder it uses. */
  certain: boolean;
}

/** A host, other than Belfry's own, that uses `home` or cannot be shown to use another. */
export async function findRival(
  table: ProcessTable,
  home: string,
  ownPid: number | null,
): Promise<ProcessInfo | null> {
  const [rival = null] = await findHosts(table, home, ownPid);
  return rival;
}

/** One process for each host that may use `home`, apart from `ownPid` and what that started. */
export async function findHosts(
  table: ProcessTable,
  home: string,
  ownPid: number | null = null,
): Promise<RunningHost[]> {
  const [processes, profiles, announced] = await Promise.all([
    table.list(),
    namesIn(join(home, 'profiles')),
    announcementTimes(home),
  ]);
  // A killed host leaves its announcement behind, and its pid may have passed to another program.
  const isAnnounced = ({ pid, startedAt }: ProcessInfo): boolean =>
    (announced.get(pid) ?? -Infinity) > startedAt - 2 * SECOND;
  const looksLikeHost = async (each: ProcessInfo): Promise<boolean> =>
    mayBeHost(each.commandLine, profiles) ||
    (hasHostArguments(each.commandLine, profiles) && (await runsSingleExecutable(table, each)));

  const own = family(processes, ownPid);
  const found: RunningHost[] = [];
  for (const each of processes.filter(({ pid }) => !own.has(pid))) {
    const uses =
      isAnnounced(each) ||
      ((await looksLikeHost(each)) && (await usesFolder(home, await table.variables(each.pid))));
    if (uses !== false) found.push({ ...each, certain: uses === true });
  }
  // A process that has ended since it was listed has no variables either, and is no host.
  const later = found.every(({ certain }) => certain) ? processes : await table.list();
  const hosts = found.filter((host) =>
    later.some(({ pid, commandLine }) => pid === host.pid && commandLine === host.commandLine),
  );
  const wrapsAnother = (outer: ProcessInfo): boolean => {
    const inner = family(processes, outer.pid);
    return hosts.some(({ pid }) => pid !== outer.pid && inner.has(pid));
  };
  return hosts.filter((host) => isAnnounced(host) || !wrapsAnother(host));
}

/** A wrapper such as `npx` makes the host a descendant of the process that was started. */
function family(processes: ProcessInfo[], root: number | null): Set<number> {
  const pids = new Set(root === null ? [] : [root]);
  for (const parent of pids) {
    for (const each of processes) if (each.parentPid === parent) pids.add(each.pid);
  }
  return pids;
}

/** When the bridge last announced each pid. */
async function announcementTimes(home: string): Promise<Map<number, number>> {
  const folder = join(bridgeFolder(home), HOSTS_FOLDER);
  const times = new Map<number, number>();
  for (const name of await namesIn(folder)) {
    const pid = Number.parseInt(name, 10);
    const file = await stat(join(folder, name)).catch(() => null);
    if (file) times.set(pid, Math.max(file.mtimeMs, times.get(pid) ?? 0));
  }
  return times;
}

/** The module that the single executable starts, whose name it holds as plain text. */
const SIGNATURE = '@deepseek-ai/dsh/lib/bin.js';
const verdicts = boundedCache<string, Promise<boolean>>(64);

/** Knows a renamed or linked one by its content, which is read once for each process. */
function runsSingleExecutable(table: ProcessTable, { pid, birth }: ProcessInfo): Promise<boolean> {
  const search = async (): Promise<boolean> => {
    let text = '';
    const options = { encoding: 'latin1', highWaterMark: 1024 * 1024 } as const;
    for await (const chunk of createReadStream(await table.executable(pid), options)) {
      text = text.slice(-SIGNATURE.length) + String(chunk);
      if (text.includes(SIGNATURE)) return true;
    }
    return false;
  };
  return verdicts(`${pid} ${birth}`, () => search().catch(() => false));
}

async function usesFolder(
  home: string,
  variables: NodeJS.ProcessEnv | null,
): Promise<boolean | 'perhaps'> {
  if (variables === null) return 'perhaps';
  const named = variables.DSH_HOME?.trim();
  // A relative path depends on the folder in which that process began.
  if (named && !isAbsolute(named) && !named.startsWith('~')) return 'perhaps';
  return (await canonical(dshHome(variables))) === (await canonical(home));
}

const canonical = (path: string): Promise<string> => realpath(path).catch(() => path);
const namesIn = (folder: string): Promise<string[]> => readdir(folder).catch(() => []);
