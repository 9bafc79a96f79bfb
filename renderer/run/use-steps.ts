import { useQuery } from '@tanstack/react-query';
import { STEP_LIMITS } from '../../shared/step-limits';
import type { WindowOutput } from '../../shared/window';
import { call } from '../state/bridge';
import { queries } from '../state/queries';

type Steps = WindowOutput<'runs.steps'>;

/** After each change of the run, reads only the steps that are new. */
export function useSteps(id: string): Steps | undefined {
  const queryKey = ['runs.steps', { id }];
  async function readOn(): Promise<Steps> {
    const known = queries.getQueryData<Steps>(queryKey)?.items ?? [];
    const read = await call('runs.steps', { id, after: known.at(-1)?.number ?? 0 });
    const all = [...known, ...read.items];
    const { first, latest } = STEP_LIMITS;
    return {
      ...read,
      items: all.filter((_, index) => index < first || index >= all.length - latest),
    };
  }
  return useQuery({ queryKey, queryFn: readOn }, queries).data;
}
