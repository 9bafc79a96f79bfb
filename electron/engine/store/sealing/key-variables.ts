import { closeSync, openSync, readFileSync, writeSync } from 'node:fs';

export const KEY_VARIABLES = ['BELFRY_SECRET_KEY', 'BELFRY_OLD_SECRET_KEY'] as const;

/** `env_start` in proc_pid_stat(5), counted from the field after the program's name. */
const ENV_START_FIELD = 47;

/** From here on no child inherits them, and on Linux no other process can look them up. */
export function withdrawKeyVariables(env: NodeJS.ProcessEnv): void {
  const present = KEY_VARIABLES.filter((name) => name in env);
  for (const name of present) delete env[name];
  if (present.length > 0 && env === process.env && process.platform === 'linux') blankInProc();
}

/** /proc/PID/environ shows the memory that a process began with, whatever it has unset since. */
function blankInProc(): void {
  try {
    const stat = readFileSync('/proc/self/stat', 'latin1');
    const start = Number(stat.slice(stat.lastIndexOf(')') + 2).split(' ')[ENV_START_FIELD]);
    const entries = new RegExp(`(?<=^|\0)(${KEY_VARIABLES.join('|')})=[^\0]*`, 'g');
    const found = readFileSync('/proc/self/environ', 'latin1').matchAll(entries);
    const memory = openSync('/proc/self/mem', 'r+');
    try {
      for (const { 0: entry, index } of found)
        writeSync(memory, Buffer.alloc(entry.length), 0, entry.length, start + index);
    } finally {
      closeSync(memory);
    }
  } catch {
    // Some containers have no such files, and Belfry must still start in them.
  }
}
