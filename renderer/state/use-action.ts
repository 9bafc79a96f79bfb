import { useState } from 'react';
import type { Problem } from '../../shared/refusal';
import { problemOf } from './bridge';
import { concerns } from './concerns';
import { useProblem } from './use-problem';
import { useText } from './use-text';

export interface Action {
  run: (work: () => Promise<unknown>) => void;
  pending: boolean;
  problem: Problem | null;
  /** The refusal in words: any refusal, or with `fields` only one about them. */
  error: (...fields: string[]) => string | null;
  clear: () => void;
}

/** Work whose refusal is shown in place, beside what was typed. */
export function useAction(): Action {
  const t = useText();
  const [pending, setPending] = useState(false);
  const [problem, setProblem] = useProblem();
  return {
    run(work) {
      setPending(true);
      setProblem(null);
      Promise.resolve()
        .then(work)
        .catch((error: unknown) => setProblem(problemOf(error)))
        .finally(() => setPending(false));
    },
    pending,
    problem,
    error: (...fields) =>
      problem && (fields.length === 0 || concerns(problem, fields)) ? t(problem.message) : null,
    clear: () => setProblem(null),
  };
}
