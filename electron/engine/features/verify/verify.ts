import { fits } from '../../../../shared/task';
import type { Text } from '../../../../shared/text';
import { SECOND } from '../../../../shared/time';
import type { CommandEnd, InputOf } from '../../dsh/bridge/contract';
import { HostRefusal, type Host } from '../../dsh/host';
import { detailed, withOutput } from '../../runs/detail';
import { RunStop, type RunExtension } from '../../runs/extension';
import { currentLanguage } from '../../store/language';
import type { Stores } from '../../store/stores';
import { carriedText } from '../carried-text';
import { commandProblems, tailOf } from '../command-problems';
import { secretPlaces, type SecretParts } from '../tools/secret-places';
import { promptWords } from './messages';

/** Of each of the two streams. A test runner sums up at the end. */
const CHARACTERS_FOR_AGENT = 7000;
const CHARACTERS_FOR_RECORD = 400;

const UNAVAILABLE = { state: 'blocked', reason: 'verify-unavailable' } as const;

/** Holds a run to a command. That runs code which the agent wrote, so only the bridge may run it. */
export function verify(stores: SecretParts & Pick<Stores, 'settings'>): RunExtension {
  return {
    appliesTo: (task) => task.verify !== null,
    decidesTarget: true,
    async brief({ task, host }) {
      if (!task.verify) return {};
      const abilities = await host.askBridge('abilities', {});
      if (!abilities?.includes('runCommand'))
        throw new RunStop(UNAVAILABLE.state, UNAVAILABLE.reason);
      return { sections: [promptWords.announcement(task.verify.command)[currentLanguage(stores)]] };
    },
    async judge({ run, task, host, signal, objections }) {
      if (!task.verify || run.conversationId === null) return UNAVAILABLE;
      const { command, timeoutSeconds, fixes } = task.verify;
      let end: CommandEnd | null;
      try {
        end = await runConfined(host, signal, {
          // The same after a crash, so that a command which is still running is not run beside itself.
          id: `${run.id} ${objections}`,
          sessionId: run.conversationId,
          command,
          timeoutMs: timeoutSeconds * SECOND,
          hidden: fits('tools', task.target) ? secretPlaces(stores) : undefined,
        });
      } catch (error) {
        if (error instanceof HostRefusal) return { ...UNAVAILABLE, detail: error.message };
        throw error;
      }
      if (!end) return UNAVAILABLE;
      const problem = problemOf(end, timeoutSeconds);
      const printed = tailOf(end, CHARACTERS_FOR_RECORD);
      const verification = { command, passed: !problem, fixes: objections, output: printed };
      if (!problem) return { verification };

      const language = currentLanguage(stores);
      if (objections >= fixes) {
        const detail = detailed(withOutput(problem, printed));
        return { state: 'failed', reason: 'verify-failed', ...detail, verification };
      }
      const words = promptWords.objection(command, problem, fixes - objections)[language];
      const output = tailOf(end, CHARACTERS_FOR_AGENT);
      const quoted = output && carriedText(promptWords.output, output, language);
      return { objection: `${words}\n\n${quoted}`.trim() };
    },
  };
}

/** Null if the bridge has gone. When the signal aborts, the command is ended before this throws. */
async function runConfined(
  host: Host,
  signal: AbortSignal,
  request: InputOf<'runCommand'>,
): Promise<CommandEnd | null> {
  await host.load(request.sessionId);
  while (!signal.aborted) {
    const end = await host.askBridge('runCommand', request);
    if (end !== 'running') return end;
  }
  await host.askBridge('stopCommand', { id: request.id });
  throw signal.reason;
}

function problemOf({ exitCode, timedOut }: CommandEnd, timeoutSeconds: number): Text | null {
  if (timedOut) return commandProblems.timeout(timeoutSeconds);
  if (exitCode === null) return commandProblems.killed;
  return exitCode === 0 ? null : commandProblems.exit(exitCode);
}
