import { execa } from 'execa';
import { MINUTE, SECOND } from '../../../../shared/time';
import { ALWAYS, gitEnv } from '../worktree/git';
import { withoutLogins } from './address';

const PATIENCE = 2 * MINUTE;

export interface Ended {
  ok: boolean;
  output: string;
  /** What it said beside its output, or else why it failed. It holds no password. */
  remarks: string;
}

/** Runs one of the user's programs in their repository, with no shell and nobody to ask. */
export type Run = (
  program: string,
  args: string[],
  more?: { input?: string; env?: NodeJS.ProcessEnv },
) => Promise<Ended>;

/** A program could not do its part, which it may at another time. The message is its own. */
export class ProgramFailure extends Error {}

const QUIET = {
  GH_PROMPT_DISABLED: '1',
  GH_NO_UPDATE_NOTIFIER: '1',
  GLAB_CHECK_UPDATE: 'false',
  NO_COLOR: '1',
};

export function programsIn(cwd: string, env: NodeJS.ProcessEnv, signal: AbortSignal): Run {
  return async (program, args, { input = '', env: more } = {}) => {
    const ended = await execa(program, args, {
      cwd,
      env: { ...gitEnv(env), ...QUIET, ...more },
      extendEnv: false,
      input,
      reject: false,
      timeout: PATIENCE,
      cancelSignal: signal,
      killDescendants: true,
      cleanup: false,
      // Without a terminal, ssh cannot ask for a passphrase. Windows would open one for it.
      detached: process.platform !== 'win32',
    });
    signal.throwIfAborted();
    const remarks = ended.timedOut
      ? `${program}: timed out after ${PATIENCE / SECOND} s`
      : ended.stderr.trim() || (ended.originalMessage ?? '');
    return { ok: !ended.failed, output: ended.stdout, remarks: withoutLogins(remarks) };
  };
}

/** No hook runs, since a repository's hooks call its scripts, which the agent may have written. */
export const git = (run: Run, ...args: string[]): Promise<Ended> =>
  run('git', [...ALWAYS, ...args]);

export const gitLines = async (run: Run, ...args: string[]): Promise<string[]> =>
  outputOf(await git(run, ...args))
    .split('\n')
    .filter(Boolean);

export function outputOf({ ok, output, remarks }: Ended): string {
  if (!ok) throw new ProgramFailure(remarks || output);
  return output;
}
