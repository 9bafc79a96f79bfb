import { expect, test } from 'vitest';
import { DEFAULT_CALENDAR } from '../../../../shared/calendar/default-calendar';
import { DAY, HOUR, MINUTE, toIso } from '../../../../shared/time';
import { catchUp } from './catch-up';

const hourly = { kind: 'hourly', minute: 0, zone: 'UTC' } as const;
const once = { kind: 'once', at: toIso(HOUR), zone: 'UTC' } as const;
const missed = (count: number) => ({ count, first: HOUR, last: count * HOUR });

test.each([
  ['nothing is due yet', hourly, 'latest', HOUR - 1, null, null],
  ['one is due this instant', hourly, 'skip', HOUR, HOUR, null],
  ['a minute late is on time', hourly, 'skip', HOUR + MINUTE, HOUR, null],
  ['any later is not', hourly, 'skip', HOUR + MINUTE + 1, null, missed(1)],
  ['the latest of several runs', hourly, 'latest', 3 * HOUR + 10 * MINUTE, 3 * HOUR, missed(2)],
  ['beyond the grace none does', hourly, 'latest', 3 * HOUR + 10 * MINUTE + 1, null, missed(3)],
  ['a one-time task outlasts the grace', once, 'latest', 400 * DAY, HOUR, null],
  ['unless it is to be skipped', once, 'skip', 2 * HOUR, null, missed(1)],
] as const)('%s', (_, rule, policy, now, run, missed) => {
  const task = { rule, catchUp: policy, graceSeconds: 600 };
  expect(catchUp(task, { after: 0, now }, DEFAULT_CALENDAR)).toEqual({ run, missed });
});
