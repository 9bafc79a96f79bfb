// Commands in DSH's own shell and sandbox, which make no model request and no log entry.
import { tmpdir } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import type { CommandEnd, InputOf, OutputOf } from '../contract';
import type { CommandResult, Services, Session } from './dsh';

export type Sandbox = Pick<Services, 'shell' | 'sandboxPolicy'>;

const TRIAL_PATIENCE_MS = 10_000;
/** How long a call waits for the end, and so how late Belfry can be in stopping a command. */
const ANSWER_WITHIN_MS = 250;
/** Belfry was killed, or has lost its connection. */
const ABANDONED_AFTER_MS = 10_000;

interface Running {
  end: Promise<CommandEnd>;
  abort: AbortController;
  lease: NodeJS.Timeout;
}

const running = new Map<string, Running>();

const execute = async ({ shell }: Sandbox, command: object): Promise<CommandResult> =>
  'execute' in shell ? (await shell.execute(command)).result() : shell.run(command);

/** Null if a command that does nothing ran. */
export async function trySandbox(sandbox: Sandbox): Promise<string | null> {
  const command = sandbox.shell.resolve({
    command: 'exit 0',
    workdir: tmpdir(),
    timeoutMs: TRIAL_PATIENCE_MS,
    sandboxPolicy: { ...sandbox.sandboxPolicy.resolve({}), mode: 'read-only' },
  });
  const { exitCode, stderr } = await execute(sandbox, command);
  return exitCode === 0 ? null : stderr.text || `exit ${exitCode}`;
}

export async function runCommand(
  sandbox: Sandbox,
  session: Session,
  input: InputOf<'runCommand'>,
): Promise<OutputOf<'runCommand'>> {
  const { end, lease } = running.get(input.id) ?? start(sandbox, session, input);
  lease.refresh();
  if (await Promise.race([Promise.allSettled([end]), sleep(ANSWER_WITHIN_MS, null)])) {
    await stopCommand(input);
    return end;
  }
  return 'running';
}

/** Resolves once its processes have ended. */
export async function stopCommand({ id }: InputOf<'stopCommand'>): Promise<true> {
  const command = running.get(id);
  running.delete(id);
  clearTimeout(command?.lease);
  command?.abort.abort();
  await command?.end.catch(() => null);
  return true;
}

function start(
  sandbox: Sandbox,
  session: Session,
  { id, command, timeoutMs, hidden }: InputOf<'runCommand'>,
): Running {
  // Not the working directory, which the agent can move to wherever the command would pass.
  const workdir = session.header.cwd;
  if (!workdir) throw new Error('The conversation has no workspace');
  const abort = new AbortController();
  // The latest turn may be the user's, or be forgotten, so the command says itself what to hide.
  const sandboxPolicy = { ...sandbox.sandboxPolicy.resolve({ session }), belfryHides: hidden };
  const resolved = sandbox.shell.resolve({ command, workdir, sandboxPolicy, signal: abort.signal });
  // Given to `resolve`, the limit would be cut to that of a foreground command.
  const end = execute(sandbox, { ...resolved, timeoutMs }).then(
    ({ exitCode, timedOut, stdout, stderr }) => ({
      exitCode,
      timedOut,
      output: stdout.text,
      errors: stderr.text,
    }),
  );
  const lease = setTimeout(() => void stopCommand({ id }), ABANDONED_AFTER_MS).unref();
  const started = { end, abort, lease };
  running.set(id, started);
  return started;
}
