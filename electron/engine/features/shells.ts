// How each system's shell runs the user's command, so that nothing of it outlives Belfry.
import type { ChildProcess } from 'node:child_process';
import { ONLY_FROM_PATH, windowsProgram } from '../dsh/supervision/windows-shell';

export interface Shell {
  file: string;
  args: string[];
  env: NodeJS.ProcessEnv;
  /** Lets the command begin. What is left of it ends with the shell. */
  begin(shell: ChildProcess): void;
}

export const shellFor = async (
  command: string,
  folder: string,
  launcher: string[],
): Promise<Shell> => (process.platform === 'win32' ? cmd(command, folder) : sh(command, launcher));

/**
 * Runs its arguments beside a watchdog, which reads a pipe that only Belfry holds open. However Belfry
 * dies, the pipe closes and the watchdog kills the process group.
 */
const WATCHED = `
  exec 3<&0 </dev/null
  ( trap '' HUP INT TERM; (read -r _ <&3; kill -s KILL 0) >/dev/null 2>&1 & )
  exec "$@" 3<&-`;

const sh = (command: string, launcher: string[]): Shell => ({
  file: '/bin/sh',
  args: ['-c', WATCHED, 'sh', ...launcher, '/bin/sh', '-c', command],
  env: {},
  begin() {},
});

/** An outer shell prepares, and an inner one runs the command as if it had been typed. */
async function cmd(command: string, folder: string): Promise<Shell> {
  const { holdInJob } = await import('./windows-job');
  const file = windowsProgram('cmd.exe');
  const steps = [
    // It waits for a line, so that it starts nothing before it is in the job.
    'set /p "_=" >nul',
    // Otherwise the output is in the machine's own code page, such as GBK.
    `"${windowsProgram('chcp.com')}" 65001 >nul`,
    // Started in a network folder, cmd.exe moves to C:\Windows. `!NAME!` is never read as syntax.
    `pushd "!BELFRY_FOLDER!" && "${file}" /d /s /c "!BELFRY_COMMAND!"`,
  ];
  return {
    file,
    args: ['/d', '/v:on', '/s', '/c', `"${steps.join(' & ')}"`],
    env: {
      BELFRY_FOLDER: folder,
      // cmd.exe would drop all lines but the first.
      BELFRY_COMMAND: command.trim().replace(/\s*\n\s*/g, '& '),
      ...ONLY_FROM_PATH,
    },
    begin(shell) {
      const endAll = shell.pid === undefined ? null : holdInJob(shell.pid);
      if (!endAll) return void shell.kill();
      shell.once('exit', endAll).stdin?.end('\r\n');
    },
  };
}
