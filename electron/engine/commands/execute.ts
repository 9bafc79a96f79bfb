import { AsyncLocalStorage } from 'node:async_hooks';
import { commands, type Call, type CommandName, type Reply } from '../../../shared/commands';
import { agentCommands } from '../../../shared/commands/agent';
import type { Command } from '../../../shared/commands/define';
import { refusals } from '../../../shared/messages/engine';
import { Refusal } from '../../../shared/refusal';
import { verbatim } from '../../../shared/text';
import { validate } from '../../../shared/validate';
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

/** A command failed, and one of those that it is made of may have changed something. */
class PartlyDone extends Error {}

export function createExecute(services: Services, receipts: Receipts): Execute {
  const handlers = allHandlers(services);
  const underWay = new AsyncLocalStorage<{ mayHaveChanged: boolean }>();

  const run = async (name: string, command: Command, given: unknown): Promise<unknown> => {
    const input = validate(command.input, given) as object;
    const group = isCommand(name) ? handlers : (await import('./agent')).agentHandlers(services);
    const handler = Reflect.get(group, name) as (input: unknown) => unknown;
    const work = async (): Promise<unknown> => {
      const nested = { mayHaveChanged: false };
      try {
        return await underWay.run(nested, handler, input);
      } catch (cause) {
        throw nested.mayHaveChanged ? new PartlyDone(name, { cause }) : cause;
      }
    };
    const requestId = 'requestId' in input ? input.requestId : undefined;
    return typeof requestId === 'string' ? receipts.once(requestId, [name, input], work) : work();
  };

  return async (name, input, asker = 'user') => {
    const command = Object.hasOwn(DECLARED[asker], name) ? DECLARED[asker][name] : undefined;
    const mutates = command?.mutates;
    const outer = underWay.getStore();
    let receipt: 'committed' | 'rejected' | 'unknown' = 'committed';
    try {
      if (!command) throw new Refusal('not-found', refusals.unknownCommand(name));
      const value = await run(name, command, input);
      return { ok: true, receipt: mutates ? receipt : null, value };
    } catch (thrown) {
      const error = thrown instanceof PartlyDone ? thrown.cause : thrown;
      const refusal = asRefusal(error, services.home);
      if (!refusal) services.log.told(`in ${name}`, error);
      const certain =
        refusal && error === thrown && !isUncertain(error) && !(error instanceof HostGone);
      receipt = certain ? 'rejected' : 'unknown';
      const { problem } = refusal ?? new Refusal('internal', refusals.internal);
      return { ok: false, receipt: mutates ? receipt : null, problem };
    } finally {
      if (outer && mutates && receipt !== 'rejected') outer.mayHaveChanged = true;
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
