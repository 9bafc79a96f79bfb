export const LIMITS = {
  nameLength: 120,
  promptLength: 100_000,
  inputLength: 200_000,
  unfinishedRunsOfTask: 100,
  hookRequestsPerMinute: 300,
  ruleLength: 10_000,
  tasks: 10_000,
  requestBytes: 1024 * 1024,
  importBytes: 50 * 1024 * 1024,
  shortestRepeatSeconds: 60,
  pageSize: 1000,
} as const;
