import { keepPreviousData, skipToken, useQuery as useCached } from '@tanstack/react-query';
import type { Problem } from '../../shared/refusal';
import type { WindowCommandName, WindowInput, WindowOutput } from '../../shared/window';
import { call, problemOf } from './bridge';
import { queries, readAgain } from './queries';

export interface Query<Value, Input = unknown> {
  /** While `loading`, still the answer to the previous input, so that nothing flickers. */
  data: Value | undefined;
  /** The input that `data` answers. */
  asked: Input | undefined;
  problem: Problem | null;
  loading: boolean;
  reload: () => void;
}

/** Reads a query, and again whenever a push bears on it. With a null input, reads nothing. */
export function useQuery<Name extends WindowCommandName>(
  name: Name,
  input: WindowInput<Name> | null,
): Query<WindowOutput<Name>, WindowInput<Name>> {
  // A refusal is an answer too: it replaces what was read, and shows until the next answer.
  const read = (
    asked: WindowInput<Name>,
  ): Promise<Partial<Query<WindowOutput<Name>, typeof asked>>> =>
    call(name, asked).then(
      (data) => ({ asked, data }),
      (error: unknown) => ({ problem: problemOf(error) }),
    );
  const queryKey = [name, input];
  const { data: answer, isPlaceholderData } = useCached(
    {
      queryKey,
      queryFn: input ? () => read(input) : skipToken,
      placeholderData: input ? keepPreviousData : undefined,
    },
    queries,
  );
  return {
    data: answer?.data,
    asked: answer?.asked,
    problem: (!isPlaceholderData && answer?.problem) || null,
    loading: input !== null && (!answer || isPlaceholderData),
    reload: () => void readAgain(queryKey),
  };
}
