import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { userInfo } from 'node:os';
import { SECOND } from '../../../../shared/time';
import { toVariables } from './processes';

const PATIENCE = 10 * SECOND;

/**
 * What the user's terminal would export: the PATH, and often DSH_HOME, a key or a proxy. An app
 * that the desktop started has none of it. Empty if the shell does not tell.
 */
export function loginShellEnv(
  platform: NodeJS.Platform,
  env: NodeJS.ProcessEnv,
): Promise<NodeJS.ProcessEnv> {
  if (platform === 'win32') return Promise.resolve({});
  const id = randomUUID();
  // The mark is built by the format, since `$_` would put a whole one among the variables.
  const printMark = `printf '<%s>' ${id}`;
  const shell = spawn(
    env.SHELL || userInfo().shell || '/bin/sh',
    ['-i', '-l', '-c', `${printMark}; /usr/bin/env -0; ${printMark}`],
    // Detached, since an interactive shell would otherwise take over the terminal of `serve`.
    { env, detached: true, stdio: ['ignore', 'pipe', 'ignore'] },
  );
  const timer = setTimeout(() => {
    shell.kill('SIGKILL');
    shell.stdout.destroy();
  }, PATIENCE);
  return new Promise<NodeJS.ProcessEnv>((resolve) => {
    let printed = '';
    shell.stdout.setEncoding('utf8').on('data', (chunk: string) => {
      printed += chunk;
      const [, variables, after] = printed.split(`<${id}>`);
      if (variables === undefined || after === undefined) return;
      resolve(toVariables(variables.split('\0').filter(Boolean)));
      // An agent that the user's profile started may hold the pipe open for good.
      shell.stdout.destroy();
    });
    shell.on('error', () => resolve({})).on('close', () => resolve({}));
  }).finally(() => clearTimeout(timer));
}
