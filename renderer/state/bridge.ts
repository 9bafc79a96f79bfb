import type { Reply } from '../../shared/commands';
import { Refusal, type Problem } from '../../shared/refusal';
import { text } from '../../shared/text';
import type {
  WindowBridge,
  WindowCommandName,
  WindowInput,
  WindowOutput,
} from '../../shared/window';
import { refuseUnread } from './unread';

declare global {
  interface Window {
    belfry: WindowBridge;
  }
}

export type MutationName = {
  [Name in WindowCommandName]: 'requestId' extends keyof WindowInput<Name> ? Name : never;
}[WindowCommandName];

const UNEXPECTED: Problem = {
  code: 'internal',
  field: null,
  message: text('Something went wrong. Try again.', '出了点问题，请重试。'),
};

/** What to show for anything that `call` or `mutate` threw. */
export const problemOf = (error: unknown): Problem =>
  error instanceof Refusal ? error.problem : UNEXPECTED;

export function valueOf<Value>(reply: Reply<Value>): Value {
  if (reply.ok) return reply.value;
  const { code, message, field } = reply.problem;
  throw new Refusal(code, message, field);
}

/** Runs a command and gives its value, or throws a `Refusal`. */
export async function call<Name extends WindowCommandName>(
  name: Name,
  input: WindowInput<Name>,
): Promise<WindowOutput<Name>> {
  refuseUnread(input);
  return valueOf(await window.belfry.call(name, input));
}
