import { hash, randomUUID } from 'node:crypto';

/** The same parts always give the same id, which is what makes a repeated request harmless. */
export const idFrom = (...parts: (string | number)[]): string =>
  hash('sha256', JSON.stringify(parts)).slice(0, 16);

export const newId = (): string => idFrom(randomUUID());

export const occurrenceId = (taskId: string, dueAt: number): string => idFrom(taskId, dueAt);

/** Of the retry, Continue or snooze that follows a run. */
export const sequelId = (runId: string): string => idFrom(runId, 'retry');

/** A test run has a task of its own, so it changes nothing of the saved one that it stands for. */
export const trialId = (taskId: string): string => `${newId()}-tries-${taskId}`.slice(0, 200);

/** The saved task whose past a run is told of. */
export const standsFor = (taskId: string): string => taskId.replace(/^[\da-f]{16}-tries-/, '');

/** Each sending has its own id, because some hosts ignore one that their log has seen. */
export const requestIdOf = (runId: string, sends: number): string => `belfry-${runId}-${sends + 1}`;

/** From 1, and 0 for a request that is not of this run. */
export function sendingNumber(requestId: string, runId: string): number {
  const prefix = `belfry-${runId}-`;
  return requestId.startsWith(prefix) ? Number(requestId.slice(prefix.length)) : 0;
}

/** What a request creates takes its id from the request's, so a repeat finds it even after a crash. */
export const idFor = (requestId: string | undefined): string =>
  requestId === undefined ? newId() : idFrom(requestId);

/** Whether an id that came from a file can stand in a path or an address. */
export const isSafeId = (id: string): boolean => /^[a-z\d][\w-]{0,99}$/i.test(id);
