import { notifyManager, QueryClient } from '@tanstack/react-query';
import type { WindowCommandName } from '../../shared/window';
import { anyRun, onChange, type Change } from './changes';

/** The engine is in this app and pushes its changes, so nothing is polled, retried or kept. */
export const queries = new QueryClient({
  defaultOptions: {
    queries: { networkMode: 'always', refetchOnWindowFocus: false, retry: false, gcTime: 0 },
  },
});

// The default is a timer, which a window that is not yet shown holds back.
notifyManager.setScheduler(queueMicrotask);

type Key = [name: WindowCommandName, input: object | null];

/** Whether a change may have made a query's answer out of date. */
function outdates(change: Change, [name, input]: Key): boolean {
  const { runs, tasks, settings, host } = change;
  if (input === null) return false;
  if (name === 'runs.get' || name === 'runs.steps' || name === 'runs.diff') {
    return runs === 'many' || runs.some((run) => 'id' in input && run.id === input.id);
  }
  if (name === 'hooks.get') return tasks || settings;
  if (name === 'tasks.preview') return settings;
  if (name === 'tasks.estimate' || name === 'runs.usage') return settings || anyRun(change);
  if (name === 'timeline' || name === 'review.list') return tasks || settings || anyRun(change);
  if (name.startsWith('runs.')) return anyRun(change);
  if (name.startsWith('tasks.') || name === 'channels.list') return tasks || settings;
  if (/^(import|files)\./.test(name) || name === 'review.diff') return false;
  return host || settings;
}

/** A read under way may be too old, so another follows it. A burst of calls shares that one. */
export async function readAgain(queryKey: readonly unknown[]): Promise<void> {
  const filter = { queryKey, exact: true };
  const joining = { cancelRefetch: false };
  if (queries.isFetching(filter)) await queries.refetchQueries(filter, joining);
  await queries.invalidateQueries(filter, joining);
}

onChange((change) => {
  for (const { queryKey } of queries.getQueryCache().getAll()) {
    if (outdates(change, queryKey as Key)) void readAgain(queryKey);
  }
});
