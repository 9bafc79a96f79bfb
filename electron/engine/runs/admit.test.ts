import { join, resolve, sep } from 'node:path';
import { describe, expect, test } from 'vitest';
import type { RunSummary } from '../../../shared/run';
import { toIso } from '../../../shared/time';
import { BLANK_RUN } from '../store/run-rows';
import { admit, overlaps, sharesFolder, showWait, type Situation } from './admit';

describe('admission', () => {
  const clear: Situation = {
    sent: false,
    needsHost: true,
    hostUp: true,
    paused: false,
    deferral: null,
    taskBusy: false,
    conversationBusy: false,
    folderBusy: false,
    freeSlots: 1,
  };
  const offPeak = { reason: 'off-peak', until: 5000 } as const;
  const crowded = { taskBusy: true, conversationBusy: true, folderBusy: true, freeSlots: 0 };

  test.each<[Partial<Situation>, string | null]>([
    [{}, null],
    [{ hostUp: false }, 'host-unreachable'],
    [{ freeSlots: 0 }, 'queue'],
    [{ freeSlots: -1 }, 'queue'],
    [{ taskBusy: true }, 'queue'],
    [{ folderBusy: true }, 'folder-busy'],
    [{ conversationBusy: true }, 'conversation-busy'],
    [{ ...crowded, hostUp: false }, 'host-unreachable'],
    [{ ...crowded, hostUp: false, deferral: offPeak }, 'off-peak'],
    [{ ...crowded, hostUp: false, deferral: offPeak, paused: true }, 'paused'],
  ])('with %j a run waits for %s', (change, reason) => {
    expect(admit({ ...clear, ...change })?.reason ?? null).toBe(reason);
  });

  test('only a deferral says until when', () => {
    expect(admit({ ...clear, deferral: offPeak })).toEqual(offPeak);
    expect(admit({ ...clear, freeSlots: 0 })?.until).toBeNull();
  });

  test('only an absent DSH keeps a sent prompt from being followed', () => {
    const sent = { ...clear, ...crowded, sent: true, paused: true, deferral: offPeak };
    expect(admit(sent)).toBeNull();
    expect(admit({ ...sent, hostUp: false })?.reason).toBe('host-unreachable');
  });

  test('a reminder needs neither DSH nor a slot, but heeds a pause', () => {
    const reminder = { ...clear, ...crowded, needsHost: false, hostUp: false };
    expect(admit(reminder)).toBeNull();
    expect(admit({ ...reminder, paused: true })?.reason).toBe('paused');
  });
});

describe('overlap', () => {
  const running = { unheardOf: false, deferred: false };
  const unheardOf = { ...running, unheardOf: true };
  const deferred = { ...running, deferred: true };

  test.each([
    ['nothing', [], false, false],
    ['a run', [running], true, false],
    ['a run and a queued one', [running, running], true, true],
    ['a run that may have ended unseen', [unheardOf], false, false],
    ['such a run and a queued one', [unheardOf, running], true, true],
    ['a run that waits for its time', [deferred], true, false],
  ])('behind %s', (_, before, underSkip, underQueue) => {
    expect(overlaps('skip', false, before)).toBe(underSkip);
    expect(overlaps('queue', false, before)).toBe(underQueue);
  });

  test('under queue, every Run now waits its turn', () => {
    expect(overlaps('queue', true, [running, running, running])).toBe(false);
  });

  test('Run now passes a run that waits for its time, but not one at work', () => {
    expect(overlaps('skip', true, [deferred])).toBe(false);
    expect(overlaps('skip', true, [deferred, running])).toBe(true);
  });
});

describe('sharing a folder', () => {
  const app = resolve('/work/app');

  test.each([
    [app, true],
    [app + sep, true],
    [join(app, 'docs'), true],
    [resolve('/'), true],
    [`${app}-old`, false],
    [resolve('/work/site'), false],
    [null, false],
  ])('with %s: %s, either way round', (other, shares) => {
    expect([sharesFolder(app, other), sharesFolder(other, app)]).toEqual([shares, shares]);
  });

  test('two runs that write nowhere share nothing', () => {
    expect(sharesFolder(null, null)).toBe(false);
  });
});

describe('showing a wait', () => {
  const waiting = (fields: Partial<RunSummary> = {}) =>
    ({ ...BLANK_RUN, state: 'waiting', ...fields }) as RunSummary;

  test('says why and until when, drops stale requests, and is written once', () => {
    const wait = { reason: 'off-peak', until: 5000 } as const;
    const requests = [{ kind: 'approval' as const, id: 'a', tool: 'bash', detail: '' }];
    const change = showWait(waiting({ state: 'needs-you', requests }), wait);
    expect(change).toEqual({
      state: 'waiting',
      reason: 'off-peak',
      waitingUntil: toIso(5000),
      lateReason: 'off-peak',
      requests: [],
    });
    expect(showWait(waiting(change ?? {}), wait)).toBeNull();
    expect(showWait(waiting(change ?? {}), { ...wait, until: 6000 })).not.toBeNull();
  });

  test.each([
    ['its first cause', { lateReason: 'asleep' }, 'queue', null, 'asleep'],
    ['a wait on purpose', { lateReason: 'asleep' }, 'off-peak', 5000, 'off-peak'],
    ['nothing before it is due', {}, 'retry', 5000, null],
    ['nothing while it is snoozed', {}, 'snoozed', 5000, null],
    ['nothing once it was sent', { sentAt: toIso(0) }, 'model-outage', 5000, null],
  ] as const)('lateness is put down to %s', (_, fields, reason, until, lateReason) => {
    expect(showWait(waiting(fields), { reason, until })).toMatchObject({ reason, lateReason });
  });
});
