import type { Text } from './text';

export const PROBLEM_CODES = [
  'invalid',
  'not-found',
  'conflict',
  'forbidden',
  'too-many',
  'unavailable',
  'storage',
  'internal',
] as const;
export type ProblemCode = (typeof PROBLEM_CODES)[number];

export interface Problem {
  code: ProblemCode;
  /** The input at fault, as a dotted path such as `rule.time`. */
  field: string | null;
  message: Text;
}

/** An expected "no": nothing was changed, and the message is safe to show. */
export class Refusal extends Error {
  readonly problem: Problem;

  constructor(code: ProblemCode, message: Text, field: string | null = null) {
    super(field === null ? message.en : `${field}: ${message.en}`);
    this.problem = { code, field, message };
  }
}

export const invalid = (field: string, message: Text): Refusal =>
  new Refusal('invalid', message, field);
