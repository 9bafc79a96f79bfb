// A steer is part of a run's work, unlike what the user types in DSH. Its request id says so.

export const steerIdOf = (runId: string, key: string): string => `belfry-${runId}-steer-${key}`;

export const isSteerId = (requestId = ''): boolean => /^belfry-.+-steer-/.test(requestId);

/** Of a request, or of a conversation. */
export const isOurs = (id: string): boolean => id.startsWith('belfry-');
