import { AsyncLocalStorage } from 'node:async_hooks';
import { commands, type Call, type CommandName, type Reply } from '../../../shared/commands';
import { agentCommands } from '../../../shared/commands/agent';
import type { Command } from '../../../shared/commands/define';
import { refusals } from '../../../shared/messages/engine';
import { Refusal } from '../../../shared/refusal';
import { verbatim } from '../../../shared/text';
import { validate } from '../../../shared/validate';
import { HostGone, HostRefusal } from '../dsh/host';
import { isUncertain, storageRefusal } from '../store/storage-errors';
import { allHandlers, type HandlerParts } from './handlers';
import type { Receipts } from './receipts';

/** Validates and runs any command, for any front. It never throws. */
export type Execute = (name: string, input: unknown, asker?: Asker) => Promise<Reply<unknown>>;

/** Neither can reach a command of the other's. */
type Asker = 'user' | 'agent';
const DECLARED: Record<Asker, Record<string, Command>> = { user: commands, agent: agentCommands };

export const isCommand = (name: string): name is CommandName => Object.hasOwn(commands, name);

/** A command failed after it had saved a task or started a run. */
class PartlyDone extends Error {}

type Parts = Omit<HandlerParts, 'call'> & { receipts: Receipts; stopping: AbortSignal };

export function createCommands(given: Parts): { execute: Execute; call: Call } {
  const { home, events, log, receipts, stopping } = given;
  const parts = { ...given, call: callThrough(execute) };
  const handlers = allHandlers(parts);
  let forAgents: Promise<object> | undefined;
  const agentHandlers = (): Promise<object> =>
    (forAgents ??= import('./agent').then((loaded) => loaded.agentHandlers(parts)));

  const underWay = new AsyncLocalStorage<{ changed: boolean }>();
  const noteChange = (): void => void Object.assign(underWay.getStore() ?? {}, { changed: true });
  events.on('tasks-saved', noteChange);
  events.on('run', (run, _task, before) => !before && run.trigger === 'manual' && noteChange());

  async function run(name: string, command: Command, raw: unknown): Promise<unknown> {
    const input = validate(command.input, raw) as object;
    const group = isCommand(name) ? handlers : await agentHandlers();
    const handler = Reflect.get(group, name) as (input: unknown) => unknown;
    const work = async (): Promise<unknown> => {
      const progress = { changed: false };
      try {
        return await underWay.run(progress, handler, input);
      } catch (cause) {
        throw progress.changed ? new PartlyDone(name, { cause }) : cause;
      }
    };
    const requestId = 'requestId' in input ? input.requestId : undefined;
    return typeof requestId === 'string' ? receipts.once(requestId, [name, input], work) : work();
  }

  async function execute(name: string, input: unknown, asker: Asker = 'user'): ReturnType<Execute> {
    const command = Object.hasOwn(DECLARED[asker], name) ? DECLARED[asker][name] : undefined;
    const mutates = command?.mutates;
    try {
      if (stopping.aborted) throw new Refusal('unavailable', refusals.stopping);
      if (!command) throw new Refusal('not-found', refusals.unknownCommand(name));
      const value = await run(name, command, input);
      return { ok: true, receipt: mutates ? 'committed' : null, value };
    } catch (thrown) {
      const error = thrown instanceof PartlyDone ? thrown.cause : thrown;
      const refusal = asRefusal(error, home);
      if (!refusal) log.told(`in ${name}`, error);
      const certain =
        refusal && error === thrown && !isUncertain(error) && !(error instanceof HostGone);
      const receipt = certain ? 'rejected' : 'unknown';
      const { problem } = refusal ?? new Refusal('internal', refusals.internal);
      return { ok: false, receipt: mutates ? receipt : null, problem };
    }
  }

  return { execute, call: parts.call };
}

function asRefusal(error: unknown, home: string): Refusal | null {
  if (error instanceof Refusal) return error;
  if (error instanceof HostGone) return new Refusal('unavailable', refusals.hostLost);
  if (error instanceof HostRefusal)
    return new Refusal('unavailable', verbatim(`DSH: ${error.message}`));
  return storageRefusal(error, home);
}

/** The typed way to call, for code in this process. */
const callThrough = (execute: Execute): Call =>
  (async (name: CommandName, input: unknown) => {
    const reply = await execute(name, input);
    if (reply.ok) return reply.value;
    throw new Refusal(reply.problem.code, reply.problem.message, reply.problem.field);
  }) as Call;
