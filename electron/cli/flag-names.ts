// The engine names a field at fault as the API spells it. Whoever typed a flag is told the flag.
import type { Option } from 'commander';
import { Refusal } from '../../shared/refusal';

/** The field of a task that an option gives a value for. */
export const fieldOfOption = new WeakMap<Option, string>();

export function inTermsOf(options: readonly Option[], error: unknown): unknown {
  if (!(error instanceof Refusal)) return error;
  const { code, message, field } = error.problem;
  for (const path = field?.split('.') ?? []; path.length > 0; path.pop()) {
    const flag = options.find((it) => fieldOfOption.get(it) === path.join('.'))?.long;
    if (flag) return new Refusal(code, message, flag);
  }
  return error;
}
