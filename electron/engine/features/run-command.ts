import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa, type Result } from 'execa';
import { STATE_VARIABLE } from '../../../shared/check';
import { SECOND } from '../../../shared/time';
import { loginShellEnv } from '../dsh/supervision/login-shell';
import { shellFor } from './shells';

/** It is held in memory and in the ledger. */
export const MOST_OUTPUT_CHARACTERS = 10_000_000;
const ERROR_CHARACTERS = 1000;
const DRAIN_PATIENCE = 2 * SECOND;

export interface CommandRequest {
  command: string;
  folder: string;
  env: NodeJS.ProcessEnv;
  stateFolder?: string;
  /** A sandbox's program and its arguments, to go before the shell. Not on Windows. */
  launcher?: string[];
  timeoutMs: number;
  signal: AbortSignal;
  /** Gets all standard output so far, each time that the kept part grows. It must not throw. */
  onOutput?: (output: string) => void;
}

export interface CommandResult {
  end:
    | { kind: 'exit'; code: number }
    | { kind: 'signal'; signal: string }
    | { kind: 'timeout' }
    | { kind: 'not-started'; error: string };
  /** Standard output. One character more than the limit shows that it went on. */
  output: string;
  /** The end of standard error. */
  errors: string;
}

/** Belfry's own variables can hold a login token, and Electron's change how programs start. */
const PRIVATE_VARIABLE = /^(ELECTRON_|BELFRY_(?!HOME$))/i;

/** Runs the user's text in the platform's shell, and ends whatever it started along with it. */
export async function runCommand(request: CommandRequest): Promise<CommandResult> {
  const { command, signal } = request;
  const shell = await shellFor(command, request.folder, request.launcher ?? []);
  signal.throwIfAborted();
  const child = execa(shell.file, shell.args, {
    windowsVerbatimArguments: true,
    cwd: request.folder,
    env: {
      ...Object.fromEntries(
        Object.entries(request.env).filter(([name]) => !PRIVATE_VARIABLE.test(name)),
      ),
      ...shell.env,
      [STATE_VARIABLE]: request.stateFolder,
    },
    extendEnv: false,
    stdin: 'pipe',
    buffer: false,
    reject: false,
    timeout: request.timeoutMs,
    cancelSignal: signal,
    killSignal: 'SIGKILL',
    killDescendants: process.platform !== 'win32',
    // It would take over the signals by which Electron and `serve` are asked to quit.
    cleanup: false,
  });
  shell.begin(child.nodeChildProcess);

  let output = '';
  let errors = '';
  child.stdout.setEncoding('utf8').on('data', (chunk: string) => {
    if (output.length > MOST_OUTPUT_CHARACTERS) return;
    output += chunk.slice(0, MOST_OUTPUT_CHARACTERS + 1 - output.length);
    request.onOutput?.(output);
  });
  child.stderr.setEncoding('utf8').on('data', (chunk: string) => {
    errors = (errors + chunk).slice(-ERROR_CHARACTERS);
  });

  await Promise.race([child, once(child.nodeChildProcess, 'exit').catch(() => null)]);
  child.kill();
  // A daemon that left the process group may hold the pipes open for ever.
  await Promise.race([child, sleep(DRAIN_PATIENCE, null, { ref: false })]);
  child.stdout.destroy();
  child.stderr.destroy();
  const result = await child;
  signal.throwIfAborted();
  return { end: endOf(result), output, errors };
}

function endOf(
  result: Pick<Result, 'timedOut' | 'exitCode' | 'signal' | 'originalMessage'>,
): CommandResult['end'] {
  const { timedOut, exitCode, signal, originalMessage = '' } = result;
  if (timedOut) return { kind: 'timeout' };
  if (exitCode !== undefined) return { kind: 'exit', code: exitCode };
  return signal ? { kind: 'signal', signal } : { kind: 'not-started', error: originalMessage };
}

/** The command was tried out in a terminal, whose PATH an app that the desktop started lacks. */
export async function terminalEnv(own: NodeJS.ProcessEnv): Promise<NodeJS.ProcessEnv> {
  const shell = await loginShellEnv(process.platform, own);
  if (shell.PATH === undefined) return own;
  return { ...shell, ...own, PATH: [shell.PATH, own.PATH].filter(Boolean).join(':') };
}
