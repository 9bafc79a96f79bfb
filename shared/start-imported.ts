import type { InputOf } from './commands';
import type { ImportResult } from './commands/transfer';

type Imported = ImportResult['tasks'];

/** Each request holds the engine while it lasts. */
const AT_ONCE = 250;

/** The requests that leave imported tasks as their old scheduler had them. */
export function startRequests(tasks: Imported): InputOf<'tasks.bulk'>[] {
  const startable = tasks.filter(({ status, wasPaused }) => status === 'paused' && !wasPaused);
  return [...new Set(startable.map(({ pausedUntil }) => pausedUntil))].flatMap((until) => {
    const ids = startable.flatMap(({ id, pausedUntil }) => (pausedUntil === until ? id : []));
    return Array.from({ length: Math.ceil(ids.length / AT_ONCE) }, (_, index) => ({
      ids: ids.slice(index * AT_ONCE, (index + 1) * AT_ONCE),
      ...(until === null ? { action: 'resume' as const } : { action: 'pause' as const, until }),
    }));
  });
}
