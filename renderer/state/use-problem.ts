import { useEffect, useState } from 'react';
import type { Problem } from '../../shared/refusal';
import { onHostBack } from './host-back';

/** A refusal on show. One that was for want of DSH goes when DSH is back. */
export function useProblem(): [Problem | null, (problem: Problem | null) => void] {
  const [problem, setProblem] = useState<Problem | null>(null);
  const isOfHost = problem?.code === 'unavailable';
  useEffect(() => (isOfHost ? onHostBack(() => setProblem(null)) : undefined), [isOfHost]);
  return [problem, setProblem];
}
