import { commands, type Call, type CommandName, type Reply } from '../../shared/commands';
import { agentCommands } from '../../shared/commands/agent';
import type { Command } from '../../shared/commands/define';
import { refusals } from '../../shared/messages/engine';
import { Refusal } from '../../shared/refusal';
import { verbatim } from '../../shared/text';
import { validate } from '../../shared/validate';
import { HostGone, HostRefusal } from '../dsh/host';
import type { Services } from '../services';
import { isUncertain, storageRefusal } from '../store/storage-errors';
import { allHandlers } from './handlers';
import type { Receipts } from './receipts';

/** Validates and runs any command, for any front. It never throws. */
export type Execute = (name: string, input: unknown, asker?: Asker) => Promise<Reply<unknown>>;

/** Neither can reach a command of the other's. */
type Asker = 'user' | 'agent';
const DECLARED: Record<Asker, Record<string, Command>> = { user: commands, agent: agentCommands };

export const isCommand = (name: string): name is CommandName => Object.hasOwn(commands, name);

export function createExecute(services: Services, receipts: Receipts): Execute {
  const handlers = allHandlers(services);

  const run = async (name: string, command: Command, given: unknown): Promise<unknown> => {
    const input = validate(command.input, given) as object;
    const group = isCommand(name) ? handlers : (await import('./agent')).agentHandlers(services);
    const handler = Reflect.get(group, name) as (input: unknown) => unknown;
    const work = async (): Promise<unknown> => await handler(input);
    const requestId = 'requestId' in input ? input.requestId : undefined;
    return typeof requestId === 'string' ? receipts.once(requestId, [name, input], work) : work();
  };

  return async (name, input, asker = 'user') => {
    const command = Object.hasOwn(DECLARED[asker], name) ? DECLARED[asker][name] : undefined;
    const mutates = command?.mutates;
    try {
      if (!command) throw new Refusal('not-found', refusals.unknownCommand(name));
      return {
        ok: true,
        receipt: mutates ? 'committed' : null,
        value: await run(name, command, input),
      };
    } catch (error) {
      const refusal = asRefusal(error, services.home);
      if (!refusal) services.log.error(`in ${name}`, error);
      const certain = refusal !== null && !isUncertain(error) && !(error instanceof HostGone);
      const { problem } = refusal ?? new Refusal('internal', refusals.internal);
      return { ok: false, receipt: mutates ? (certain ? 'rejected' : 'unknown') : null, problem };
    }
  };
}

function asRefusal(error: unknown, home: string): Refusal | null {
  if (error instanceof Refusal) return error;
  if (error instanceof HostGone) return new Refusal('unavailable', refusals.hostLost);
  if (error instanceof HostRefusal)
    return new Refusal('unavailable', verbatim(`DSH: ${error.message}`));
  return storageRefusal(error, home);
}

/** The typed way to call, for code in this process. */
export const callThrough = (execute: Execute): Call =>
  (async (name: CommandName, input: unknown) => {
    const reply = await execute(name, input);
    if (reply.ok) return reply.value;
    throw new Refusal(reply.problem.code, reply.problem.message, reply.problem.field);
  }) as Call;
