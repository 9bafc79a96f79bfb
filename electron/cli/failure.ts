import { Refusal } from '../../shared/refusal';
import { say } from './language';
import { oneLine, remark } from './terminal';

export const BAD_INPUT = 2;

/** Names the cause on standard error, and sets the exit code. */
export function fail(error: unknown, exitCode = exitCodeFor(error)): void {
  remark(`belfry: ${oneLine(causeOf(error))}`);
  process.exitCode = exitCode;
}

function exitCodeFor(error: unknown): number {
  const code = error instanceof Refusal ? error.problem.code : null;
  return code === 'invalid' || code === 'not-found' ? BAD_INPUT : 1;
}

function causeOf(error: unknown): string {
  if (!(error instanceof Refusal)) return error instanceof Error ? error.message : String(error);
  const { field, message } = error.problem;
  return field === null ? say(message) : `${field}: ${say(message)}`;
}
