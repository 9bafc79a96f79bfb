import type { ProblemCode } from '../../shared/refusal';

export const PROBLEM_STATUSES = {
  invalid: 400,
  forbidden: 403,
  'not-found': 404,
  conflict: 409,
  'too-many': 429,
  internal: 500,
  unavailable: 503,
  storage: 507,
} as const satisfies Record<ProblemCode, number>;
