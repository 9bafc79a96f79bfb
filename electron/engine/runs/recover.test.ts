import { expect, test } from 'vitest';
import { MINUTE } from '../../../shared/time';
import type { TurnEnd } from '../dsh/host';
import { nextStep, type Circumstances, type Step } from './recover';

type Trace = Parameters<typeof nextStep>[0];

const justSent: Circumstances = { sentHere: true, stageMs: 0, stopping: false };
const afterCrash = { sentHere: false };
const later = { stageMs: MINUTE };
const stopping = { stopping: true };

test.each<[Trace['stage'], Partial<Circumstances>, Step]>([
  ['absent', {}, 'wait'],
  ['absent', stopping, 'wait'],
  ['absent', later, 'reconnect'],
  ['absent', afterCrash, 'not-found'],
  ['queued', {}, 'wait'],
  ['queued', afterCrash, 'wait'],
  ['queued', later, 'withdraw'],
  ['queued', stopping, 'withdraw'],
  ['withdrawn', {}, 'wait'],
  ['withdrawn', later, 'removed-by-user'],
  ['withdrawn', afterCrash, 'send-again'],
  ['withdrawn', stopping, 'send-again'],
  ['claimed', later, 'observe'],
])('a prompt that is %s, with %j: %s', (stage, change, step) => {
  const trace = { stage, end: null, waitingFor: 'turn' } as const;
  expect(nextStep(trace, { ...justSent, ...change })).toBe(step);
});

test('a prompt that the model never saw is sent again only if its turn died with the host', () => {
  const after = (end: TurnEnd) => nextStep({ stage: 'claimed', end, waitingFor: null }, justSent);
  expect(after({ kind: 'interrupted' })).toBe('send-again');
  expect(after({ kind: 'cancelled' })).toBe('settle');
  expect(after({ kind: 'error', cause: 'bad-key', message: '' })).toBe('settle');
});

test.each([{}, afterCrash, later, stopping])(
  'a prompt that the model saw is followed until all its work rests, and never resent, with %j',
  (change) => {
    for (const kind of ['completed', 'interrupted', 'cancelled'] as const) {
      const step = (waitingFor: Trace['waitingFor']) =>
        nextStep({ stage: 'seen', end: { kind }, waitingFor }, { ...justSent, ...change });
      for (const work of ['turn', 'subagent', 'job', 'background-job', 'waking'] as const)
        expect(step(work)).toBe('observe');
      expect(step(null)).toBe('settle');
    }
  },
);
