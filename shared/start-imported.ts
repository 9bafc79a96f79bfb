import type { InputOf } from './commands';
import type { ImportResult } from './commands/transfer';

type Imported = ImportResult['tasks'];

export const startable = (tasks: Imported): Imported =>
  tasks.filter(({ status, wasPaused }) => status === 'paused' && !wasPaused);

/** The requests that leave imported tasks as their old scheduler had them. */
export const startRequests = (tasks: Imported): InputOf<'tasks.bulk'>[] =>
  [...new Set(startable(tasks).map(({ pausedUntil }) => pausedUntil))].map((until) => ({
    ids: startable(tasks).flatMap(({ id, pausedUntil }) => (pausedUntil === until ? id : [])),
    ...(until === null ? { action: 'resume' } : { action: 'pause', until }),
  }));
