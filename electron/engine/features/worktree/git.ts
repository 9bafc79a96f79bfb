import { execa } from 'execa';
import { MINUTE, SECOND } from '../../../../shared/time';
import { ONLY_FROM_PATH } from '../../dsh/supervision/windows-shell';

export interface GitCall {
  cwd: string;
  input?: string;
  /** For input that is not text. */
  inputFile?: string;
  env?: NodeJS.ProcessEnv;
}

/** Runs the installed git, with no shell, and gives what it printed. */
export type Git = (args: string[], call: GitCall) => Promise<string>;

/** Git could not be started, or said no. The message is git's own. */
export class GitFailure extends Error {}

/** For a `catch`, where git's no is an answer. */
export const otherwise =
  <Value>(value: Value) =>
  (error: unknown): Value => {
    if (error instanceof GitFailure) return value;
    throw error;
  };

/** Where git and the user's settings are, and how it reaches a server. Any other `GIT_` variable could redirect a command. */
const KEPT_VARIABLE =
  /^(?!GIT_)|^GIT_(EXEC_PATH|SSH.*|SSL_.*|ASKPASS|TERMINAL_PROMPT|CONFIG_(GLOBAL|SYSTEM|NOSYSTEM))$/;

export const gitEnv = (env: NodeJS.ProcessEnv): NodeJS.ProcessEnv => ({
  ...Object.fromEntries(Object.entries(env).filter(([name]) => KEPT_VARIABLE.test(name))),
  ...ONLY_FROM_PATH,
});

// Git for Windows understands /dev/null too.
export const NO_FILE = '/dev/null';

export const ALWAYS = [
  `core.hooksPath=${NO_FILE}`,
  'core.fsmonitor=false',
  'core.longpaths=true',
].flatMap((setting) => ['-c', setting]);

/** Enough for one command on a very large repository. */
const PATIENCE = 5 * MINUTE;

export function installedGit(
  env: NodeJS.ProcessEnv,
  signal?: AbortSignal,
  timeout = PATIENCE,
): Git {
  const kept = gitEnv(env);
  return async (args, { cwd, input = '', inputFile, env: more }) => {
    // Git enters the folder itself, since spawning into a dead mount would freeze the engine.
    const git = await execa('git', ['-C', cwd, ...ALWAYS, ...args], {
      env: { ...kept, ...more },
      extendEnv: false,
      ...(inputFile ? { inputFile } : { input }),
      maxBuffer: 256 * 1024 * 1024,
      stripFinalNewline: false,
      reject: false,
      timeout,
      cancelSignal: signal,
      killDescendants: true,
      // It would take over the signals by which Electron and `serve` are asked to quit.
      cleanup: false,
    });
    if (!git.failed) return git.stdout;
    if (git.timedOut) throw new GitFailure(`git: timed out after ${timeout / SECOND} s`);
    throw new GitFailure(
      git.stderr.trim().slice(0, 1000) || git.originalMessage || git.shortMessage,
    );
  };
}

/** For git in a repository that a run can write: not even a missing object makes it fetch. */
export const OFFLINE = { GIT_ALLOW_PROTOCOL: 'none' };

/** Runs git in the user's repository, where it reaches no server. */
export const askIn =
  (git: Git, cwd: string) =>
  async (...args: string[]): Promise<string> =>
    fromLine(await git(args, { cwd, env: OFFLINE }));

/** Reads and writes the NUL-terminated lists of git's `-z`. */
export const fromList = (output: string): string[] => output.split('\0').slice(0, -1);
export const toList = (paths: string[]): string => paths.map((path) => `${path}\0`).join('');

/** One line of output, without trimming the spaces that a path may end in. */
export const fromLine = (output: string): string => output.replace(/\n$/, '');

export const toLines = (rows: string[]): string => rows.map((row) => `${row}\n`).join('');
export const fromLines = (output: string): string[] => output.split('\n').filter(Boolean);

/** Each ref and its object, from lines that name the object first. */
export const parseRefs = (listing: string): Map<string, string> =>
  new Map(fromLines(listing).map((line) => line.split(' ').reverse() as [string, string]));
