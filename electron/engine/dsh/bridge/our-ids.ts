// How Belfry and the bridge both know Belfry's requests and conversations from the user's.

export const isOurs = (id: string): boolean => id.startsWith('belfry-');

/** A steer is part of a run's work, unlike what the user types in DSH. Its request id says so. */
export const steerIdOf = (runId: string, key: string): string => `belfry-${runId}-steer-${key}`;

export const isSteerId = (requestId = ''): boolean => /^belfry-.+-steer-/.test(requestId);
