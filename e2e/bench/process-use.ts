/** What processes cost, as Linux counts it. */
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

export function proc(path: string) {
  try {
    return readFileSync(`/proc/${path}`, 'utf8');
  } catch {
    return '';
  }
}

const sum = (values: number[]) => values.reduce((all, value) => all + value, 0);

export const total = (pids: string[], file: string, field: RegExp) =>
  sum(pids.map((pid) => Number(field.exec(proc(`${pid}/${file}`))?.[1] ?? 0)));

export const megabytes = (pids: string[]) => total(pids, 'smaps_rollup', /^Pss:\s+(\d+)/m) / 1024;

/** Of one core, over the next while. */
export async function cpuPercent(pids: () => string[], ms: number) {
  const byThread = () =>
    new Map(
      pids().flatMap((pid) =>
        readdirSync(`/proc/${pid}/task`).map((thread) => [
          thread,
          parseInt(proc(`${pid}/task/${thread}/schedstat`) || '0') / 1e6,
        ]),
      ),
    );
  const before = byThread();
  await sleep(ms);
  return (100 * sum([...byThread()].map(([id, now]) => now - (before.get(id) ?? 0)))) / ms;
}
