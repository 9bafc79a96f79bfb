import { useInfiniteQuery } from '@tanstack/react-query';
import { useEffect, useMemo } from 'react';
import type { RunFilter } from '../../shared/commands/runs';
import type { WindowOutput } from '../../shared/window';
import { call, problemOf } from '../state/bridge';
import { queries, readAgain } from '../state/queries';
import type { Query } from '../state/use-query';

type Feed = Pick<Query<WindowOutput<'runs.browse'>>, 'data' | 'problem' | 'reload'>;

/** The records that match a filter, from the newest on, read until there are `wanted` of them. */
export function useRecordFeed(filter: RunFilter, wanted: number): Feed {
  const queryKey = ['runs.browse', filter, 'pages'];
  const { data, error, hasNextPage, isFetching, fetchNextPage } = useInfiniteQuery(
    {
      queryKey,
      queryFn: ({ pageParam: cursor }) => call('runs.browse', { ...filter, cursor }),
      initialPageParam: undefined as number | undefined,
      getNextPageParam: (page) => page.next,
    },
    queries,
  );
  const joined = useMemo(() => {
    const last = data?.pages.at(-1);
    return data && last && { ...last, items: data.pages.flatMap((page) => page.items) };
  }, [data]);

  const isShort = hasNextPage && !error && (joined?.items.length ?? 0) < wanted;
  useEffect(() => {
    if (isShort && !isFetching) void fetchNextPage({ cancelRefetch: false });
  }, [isShort, isFetching, fetchNextPage, joined]);
  return {
    data: error ? undefined : joined,
    problem: error && problemOf(error),
    reload: () => void readAgain(queryKey),
  };
}
