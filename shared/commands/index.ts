import type * as z from 'zod';
import type { Problem } from '../refusal';
import { appCommands } from './app';
import { channelCommands } from './channels';
import { costCommands } from './costs';
import { fileCommands } from './files';
import { hookCommands } from './hooks';
import { hostCommands } from './host';
import { nameCommands } from './names';
import { proposalCommands } from './proposals';
import { reviewCommands } from './reviews';
import { runCommands } from './runs';
import { stepCommands } from './steps';
import { taskCommands } from './tasks';
import { tokenCommands } from './tokens';
import { transferCommands } from './transfer';
import { webCommands } from './web';

/** Every operation, declared once. Tray, window, command line, HTTP and MCP all call these. */
export const commands = {
  ...taskCommands,
  ...runCommands,
  ...costCommands,
  ...stepCommands,
  ...hookCommands,
  ...nameCommands,
  ...appCommands,
  ...hostCommands,
  ...reviewCommands,
  ...channelCommands,
  ...transferCommands,
  ...fileCommands,
  ...proposalCommands,
  ...tokenCommands,
  ...webCommands,
};

export type CommandName = keyof typeof commands;
export type InputOf<Name extends CommandName> = z.input<(typeof commands)[Name]['input']>;
export type OutputOf<Name extends CommandName> = z.output<(typeof commands)[Name]['output']>;

/** A mutation has a receipt. After `unknown`, repeat it with the same request id, or read back. */
export type Reply<Value> =
  | { ok: true; receipt: 'committed' | null; value: Value }
  | { ok: false; receipt: 'rejected' | 'unknown' | null; problem: Problem };

/** Runs a command and gives its value, or throws a `Refusal`. */
export type Call = <Name extends CommandName>(
  name: Name,
  input: InputOf<Name>,
) => Promise<OutputOf<Name>>;
