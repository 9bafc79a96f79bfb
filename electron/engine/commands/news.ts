import type { RunSummary } from '../../../shared/run';
import { SECOND } from '../../../shared/time';
import type { Changes, Events } from '../store/events';

export const LONGEST_WAIT_MS = 25 * SECOND;

interface News {
  run: RunSummary;
  changed: Changes;
}

/** Waits for an event that passes the test, for `ms` at most. */
export async function news<Name extends keyof News>(
  events: Events,
  name: Name,
  ms: number,
  test: (told: News[Name]) => boolean,
): Promise<void> {
  const { promise, resolve } = Promise.withResolvers<void>();
  const listener = (told: unknown): void => void (test(told as News[Name]) && resolve());
  const timer = setTimeout(resolve, ms).unref();
  events.on<keyof News>(name, listener);
  await promise;
  events.off<keyof News>(name, listener);
  clearTimeout(timer);
}
