import { refusals } from '../../../shared/messages/engine';
import { storageMessages } from '../../../shared/messages/storage';
import type { Text } from '../../../shared/text';
import type { Notices } from './notices';
import { storageRefusal } from './storage-errors';
import type { SetAside } from './task-entries';
import { localDay } from './usage/days';

const DISK_NOTICE = 'storage-fault';
export const SET_ASIDE = 'task-set-aside:';
/** One slip in a search and replace can spoil every task. */
const MOST_SET_ASIDE_NOTICES = 20;

/** Every fault that is logged ends here, so that none is silent. */
export function tellOfFault(notices: Notices, home: string, error: unknown): void {
  const { path = home } = Object(error) as { path?: unknown };
  const refusal = String(path).startsWith(home) ? storageRefusal(error, home) : null;
  if (refusal) {
    const body = refusal.problem.message;
    notices.raise({ id: DISK_NOTICE, kind: 'storage', title: storageMessages.cannotSave, body });
  } else {
    // Once a day, so that a fault that repeats neither floods the user nor goes quiet.
    const id = `fault:${localDay(Date.now())}`;
    notices.raise({
      id,
      kind: 'system',
      title: storageMessages.faultTitle,
      body: refusals.internal,
    });
  }
}

/** The disk has taken a write again. */
export function clearFault({ notices }: { notices: Notices }): void {
  notices.clear(DISK_NOTICE);
}

export function describeSetAside({ entry, problem }: SetAside): { title: Text; body: Text } {
  const name = [entry.name, entry.id].find((each) => typeof each === 'string') ?? '?';
  return {
    title: storageMessages.setAsideTitle(name.slice(0, 200)),
    body: storageMessages.setAside(problem),
  };
}

export function tellOfSetAside(notices: Notices, task: SetAside, key: string): void {
  notices.raise({ id: SET_ASIDE + key, kind: 'storage', ...describeSetAside(task) });
}

/** Each start tells anew of those that are still set aside, and no more of those that are mended. */
export function retellOfSetAside(notices: Notices, all: readonly SetAside[]): void {
  notices.clearStartingWith(SET_ASIDE);
  for (const [index, task] of all.slice(0, MOST_SET_ASIDE_NOTICES).entries())
    tellOfSetAside(notices, task, String(index));
}
