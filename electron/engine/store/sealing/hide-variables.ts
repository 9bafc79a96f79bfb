import { closeSync, openSync, readdirSync, readFileSync, writeSync } from 'node:fs';
import { ifPossible } from '../if-possible';

export const KEY_VARIABLES = ['BELFRY_SECRET_KEY', 'BELFRY_OLD_SECRET_KEY'] as const;
const SECRET_VARIABLES = [...KEY_VARIABLES, 'BELFRY_DSH_URL', 'BELFRY_TOKEN'];

/** `env_start` in proc_pid_stat(5), counted from the field after the program's name. */
const ENV_START_FIELD = 47;

/**
 * Linux shows the variables that a process began with in /proc, where DSH's search tool can read
 * them. This blanks the secret ones there, also in the processes that Chromium starts before
 * Belfry's first line runs. `process.env` keeps them.
 */
export function hideSecretVariables(): void {
  const present = Object.entries(process.env).filter(([name]) => SECRET_VARIABLES.includes(name));
  if (present.length === 0 || process.platform !== 'linux') return;
  // Setting a variable moves it out of the memory that is about to be blanked.
  for (const [name, value] of present) process.env[name] = value;
  for (const pid of familyOf(String(process.pid))) ifPossible(() => blank(pid));
}

function blank(pid: string): void {
  const stat = readFileSync(`/proc/${pid}/stat`, 'latin1');
  const start = Number(stat.slice(stat.lastIndexOf(')') + 2).split(' ')[ENV_START_FIELD]);
  const entries = new RegExp(`(?<=^|\0)(${SECRET_VARIABLES.join('|')})=[^\0]*`, 'g');
  const found = readFileSync(`/proc/${pid}/environ`, 'latin1').matchAll(entries);
  const memory = openSync(`/proc/${pid}/mem`, 'r+');
  try {
    for (const { 0: entry, index } of found)
      writeSync(memory, Buffer.alloc(entry.length), 0, entry.length, start + index);
  } finally {
    closeSync(memory);
  }
}

/** The process and all that it has started, parents first. */
export function familyOf(pid: string): string[] {
  const childrenOf = (thread: string): string[] =>
    ifPossible(() =>
      readFileSync(`/proc/${pid}/task/${thread}/children`, 'latin1').match(/\d+/g),
    ) ?? [];
  const threads = ifPossible(() => readdirSync(`/proc/${pid}/task`)) ?? [];
  return [pid, ...threads.flatMap(childrenOf).flatMap(familyOf)];
}
