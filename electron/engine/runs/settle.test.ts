import { describe, expect, test } from 'vitest';
import type { WorkItem } from '../../../shared/run';
import { toIso } from '../../../shared/time';
import type { PromptTrace, TurnEnd } from '../dsh/host';
import { startTracing } from '../dsh/wire/log/trace';
import { wholeTrace } from '../dsh/wire/tree';
import { progressSchema, type Progress } from './open-run';
import { outcomeOf } from './settle';

const blank = wholeTrace(startTracing('request'), [], true);
const COMPLETED: TurnEnd = { kind: 'completed' };
const ERROR: TurnEnd = { kind: 'error', cause: 'model-error', message: 'HTTP 400' };
const tools = (calls: number, denied = 0) => ({ calls, failed: denied, denied });
const helper: WorkItem = { kind: 'subagent', label: 'Dig', depth: 1, state: 'stopped', tokens: 9 };

const outcome = (trace: Partial<PromptTrace>, end = COMPLETED, progress: Partial<Progress> = {}) =>
  outcomeOf({ ...blank, answer: 'All is well.', endedAt: 5000, ...trace }, end, {
    ...progressSchema.parse({ byUser: false }),
    ...progress,
  });

test('a completed turn is done, at the time that DSH logged', () => {
  expect(outcome({})).toMatchObject({
    state: 'done',
    attention: null,
    answer: 'All is well.',
    finishedAt: toIso(5000),
  });
});

test('work that died with the host is not dated by its last turn, which a subagent may outlast', () => {
  expect(outcome({}, { kind: 'interrupted' })).not.toHaveProperty('finishedAt');
});

test.each<[TurnEnd, object]>([
  [ERROR, { state: 'failed', reason: 'model-error', detail: 'HTTP 400' }],
  [{ kind: 'output-limit' }, { state: 'failed', reason: 'output-limit' }],
  [{ kind: 'blocked' }, { state: 'blocked', reason: 'host-refused' }],
  [{ kind: 'interrupted' }, { state: 'interrupted', reason: 'host-interrupted' }],
  [{ kind: 'cancelled' }, { state: 'cancelled', reason: 'stopped-in-dsh' }],
])('%j is not done, whatever was answered', (end, expected) => {
  expect(outcome({}, end)).toMatchObject(expected);
});

describe('no false green', () => {
  test.each<[Partial<PromptTrace>, object]>([
    [{ answer: '<｜DSML｜invoke name="bash">' }, { reason: 'tool-call-as-text' }],
    [{ answer: 'TASK_FAILED: no access' }, { reason: 'agent-gave-up', detail: 'no access' }],
    [{ answer: 'TASK_FAILED' }, { reason: 'agent-gave-up' }],
    [{ goalBlocked: 'no access' }, { reason: 'agent-gave-up', detail: 'no access' }],
  ])('%j fails', (trace, expected) => {
    expect(outcome(trace)).toMatchObject({ state: 'failed', ...expected });
  });

  test.each<[Partial<PromptTrace>, Partial<Progress>, string]>([
    [{ toolsFailed: true }, {}, 'tools-failed'],
    [{ toolsFailed: true, tools: tools(2, 1) }, {}, 'tools-denied'],
    [{ toolsFailed: true, lackedSandbox: true }, {}, 'no-sandbox'],
    [{ tools: tools(1, 1) }, { requestUnanswered: true }, 'request-unanswered'],
    [{ answer: '', answerWithheld: true }, {}, 'answered-the-user'],
    [{ answer: ' \n' }, {}, 'empty-answer'],
  ])('%j with %j is flagged %s', (trace, progress, attention) => {
    expect(outcome(trace, COMPLETED, progress)).toMatchObject({ state: 'done', attention });
  });
});

test("what the run's earlier prompts did still counts", () => {
  const usage = { input: 1, output: 2, cached: 3 };
  const earlier = { tokens: usage, tools: tools(1, 1), work: [helper] };
  expect(outcome({ usage, tools: tools(2) }, COMPLETED, { earlier })).toMatchObject({
    tokens: { input: 2, output: 4, cached: 6 },
    tools: tools(3, 1),
    work: [helper],
    attention: 'tools-denied',
  });
});

describe('a stop', () => {
  const stop = { state: 'timed-out', reason: 'timeout' } as const;

  test('names the end that it caused', () => {
    expect(outcome({}, { kind: 'cancelled' }, { stop })).toMatchObject(stop);
  });

  test('takes nothing from a lone turn that completed first', () => {
    expect(outcome({}, COMPLETED, { stop }).state).toBe('done');
  });

  test('stands if the completed turn was only waiting for a subagent', () => {
    const trace = { answer: 'A helper is on it.', work: [helper] };
    expect(outcome(trace, COMPLETED, { stop })).toMatchObject(stop);
  });

  test('of a job that outlasted the answer is no failure', () => {
    const work: WorkItem[] = [{ ...helper, kind: 'job' }];
    expect(
      outcome({ work }, COMPLETED, { finished: { end: COMPLETED, answer: '' } }),
    ).toMatchObject({
      state: 'done',
      attention: null,
    });
  });
});

test.each<[string, Partial<PromptTrace>, TurnEnd, boolean, boolean]>([
  ['a writer that called a tool', { tools: tools(1) }, ERROR, true, true],
  ['a writer that called none', {}, ERROR, true, false],
  ['a writer whose host died', {}, { kind: 'interrupted' }, true, true],
  ['a reader', { tools: tools(1) }, { kind: 'interrupted' }, false, false],
  ['a reader with an approved write', { tools: tools(1), approved: true }, ERROR, false, true],
])('whether the effects of %s are uncertain', (_, trace, end, mayWrite, uncertain) => {
  expect(outcome(trace, end, { mayWrite }).uncertainEffects).toBe(uncertain);
});
