import { untilDue } from '../../../../../shared/head-start';
import {
  BRIDGE_CALLS,
  type BridgeCall,
  type InputOf,
  type OutputOf,
  type Reply,
} from '../contract';
import { launchToken } from './announce';
import { runCommand, stopCommand, trySandbox } from './commands';
import type { Agent, Dsh } from './dsh';
import { sandboxLauncher } from './launcher';
import { selectModel } from './model';
import type { Wardens } from './stand-guard';
import { listTools } from './tool-list';

/** Gives null where this DSH turns out to have no way to do it. */
type Handler<Call extends BridgeCall> = (
  input: InputOf<Call>,
) => OutputOf<Call> | Promise<OutputOf<Call> | null>;
/** A call has no handler in a DSH that lacks the services for it. */
type Handlers = { [Call in BridgeCall]: Handler<Call> | undefined };

export async function carryOut(
  dsh: Dsh,
  wardens: Wardens,
  call: string,
  input: unknown,
): Promise<Reply> {
  try {
    const handlers = handlersIn(dsh, wardens);
    const name = abilitiesOf(handlers).find((each) => each === call);
    if (!name) return { bridge: 'unable' };
    const handler = handlers[name] as (input: unknown) => unknown;
    const output = await handler(BRIDGE_CALLS[name].input.parse(input));
    return output === null ? { bridge: 'unable' } : { bridge: 'done', output };
  } catch (error) {
    return { bridge: 'failed', message: messageOf(error) };
  }
}

function abilitiesOf(handlers: Handlers): BridgeCall[] {
  return (Object.keys(handlers) as BridgeCall[]).filter((call) => handlers[call]);
}

/** Made for each call, as DSH's services come and go with its configuration. */
function handlersIn(dsh: Dsh, { guards, prompts }: Wardens): Handlers {
  const llm = dsh.get('llm');
  const workingDirectory = dsh.get('workingDirectory');
  const shell = dsh.get('shell');
  const sandboxPolicy = dsh.get('sandboxPolicy');
  const sandbox = shell && sandboxPolicy && { shell, sandboxPolicy };
  const confining = shell?.sandboxMode === undefined ? undefined : sandbox;
  const confiner = dsh.get('sandbox');
  const jobs = dsh.get('jobs');
  const tools = dsh.get('tools');
  const presets = dsh.get('agentPresets');
  const handlers: Handlers = {
    abilities: () => abilitiesOf(handlers),
    pinModel:
      llm &&
      (async ({ sessionId, effort, ...named }) => {
        const wanted = effort === null ? named : { ...named, reasoningEffort: effort };
        const { provider, model, reasoningEffort } = await llm.resolveCallConfig(wanted);
        const selection = { provider, model, ...(reasoningEffort && { reasoningEffort }) };
        return (await selectModel(dsh, agentOf(dsh, sessionId), selection)) || null;
      }),
    prompt:
      tools &&
      (async (input) => {
        if (input.notBefore) await untilDue(input.notBefore);
        prompts.send(agentOf(dsh, input.sessionId), input);
        return true as const;
      }),
    async remind(input) {
      if (input.notBefore) await untilDue(input.notBefore);
      // Only DSH's own call loads a conversation.
      const agent = dsh.get('agents')?.get(input.sessionId);
      if (agent) prompts.remind(agent, input);
      return agent ? true : null;
    },
    revoke({ requestId }) {
      prompts.revoke(requestId);
      return true;
    },
    tools: tools && presets && (({ preset }) => listTools(tools, presets, preset)),
    limit(input) {
      guards.limit(agentOf(dsh, input.sessionId), input);
      return true;
    },
    fence(input) {
      guards.fence(agentOf(dsh, input.sessionId), input);
      return true;
    },
    killJob:
      jobs &&
      (async ({ sessionId, jobId }) => {
        await jobs.kill(jobId, agentOf(dsh, sessionId), 'Stopped by Belfry');
        return true as const;
      }),
    changeFolder:
      workingDirectory &&
      (async ({ sessionId, folder }) => {
        await workingDirectory.set(agentOf(dsh, sessionId), folder);
        return true as const;
      }),
    trySandbox: sandbox && (async () => ({ problem: await trySandbox(sandbox).catch(messageOf) })),
    runCommand:
      confining && ((input) => runCommand(confining, agentOf(dsh, input.sessionId).session, input)),
    stopCommand: confining && stopCommand,
    launcher:
      confiner &&
      (async (input) => {
        // Belfry takes it only from an announced host, and the announcement waits for the same.
        await dsh.get('loader')?.await();
        return sandboxLauncher(confiner, input);
      }),
    launchToken: () => Promise.resolve(launchToken(dsh)),
  };
  return handlers;
}

function agentOf(dsh: Dsh, sessionId: string): Agent {
  const agent = dsh.get('agents')?.get(sessionId);
  if (!agent) throw new Error('The conversation is not loaded');
  return agent;
}

const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);
