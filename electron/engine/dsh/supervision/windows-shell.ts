import { win32 } from 'node:path';
import type { Launcher } from './launcher';

/** By its full path, since Windows looks for a bare name in the working directory first. */
export const windowsProgram = (name: string): string =>
  win32.join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', name);

/**
 * On Windows, Node's child either ends with Belfry or, if detached, has no console, so that each
 * command of the agent's would open one on the screen. The child of a hidden cmd.exe shares its
 * console and outlives Belfry. The line goes in a variable, where cmd.exe finds no syntax in it.
 */
export const underHiddenShell = ({ file, args, env }: Launcher): Launcher => ({
  file: windowsProgram('cmd.exe'),
  args: ['/d', '/v:on', '/s', '/c', '""!BELFRY_PROGRAM!" !BELFRY_ARGUMENTS!"'],
  env: { ...env, BELFRY_PROGRAM: file, BELFRY_ARGUMENTS: args.map(quoted).join(' ') },
});

/** Backslashes are escapes only before a quote. */
const quoted = (argument: string): string =>
  `"${argument.replace(/(\\*)"/g, '$1$1\\"').replace(/(\\+)$/, '$1$1')}"`;

/** Otherwise, on Windows, `git` means a git.cmd that an agent has left in the working directory. */
export const ONLY_FROM_PATH =
  process.platform === 'win32' ? { NoDefaultCurrentDirectoryInExePath: '1' } : {};
