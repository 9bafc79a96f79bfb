import { expect, test } from 'vitest';
import { logEventSchema } from './events';
import { endSubagent, foldSubagent, NEW_SUBAGENT } from './subagent';

test("a subagent's calls keep their own model and moment, without what a fork inherits", () => {
  const usage = { inputTokens: 7, outputTokens: 2, cacheReadTokens: 30 };
  const answerOf = (model: string) => ({
    message: { content: [], source: { provider: 'p', model } },
    usage,
  });
  const log = [
    ['assistant/message', answerOf('parent')],
    ['subagent/descriptor', { label: 'Fork' }],
    ['assistant/message', answerOf('small')],
    ['compaction/summary', { provider: 'q', model: 'summarizer', usage }],
  ].map(([type, data], seq) => logEventSchema.parse({ type, data, seq, time: seq * 10 }));
  const tokens = { input: 7, output: 2, cached: 30 };
  expect(log.reduce(foldSubagent, NEW_SUBAGENT).work.modelCalls).toEqual([
    { provider: 'p', model: 'small', at: 20, tokens },
    { provider: 'q', model: 'summarizer', at: 30, tokens },
  ]);
});

test.each([
  ['the host dies under it', [], 'interrupted', true],
  ['it is stopped before any answer', [], 'cancelled', false],
  ['the service had refused it', [['assistant/attempt', { stream: [] }]], 'interrupted', false],
] as const)('a first request is estimated, or not, if %s', (_, more, kind, isEstimated) => {
  const header = { config: { provider: 'p', model: 'm' }, system: 'x'.repeat(4000) };
  const log = [
    ['subagent/descriptor', { label: 'Helper' }],
    ['step/start', {}],
    ['user/message', { id: 'a', content: [{ text: 'x'.repeat(2000) }] }],
    ['request/header', { header }],
    ...more,
  ].map(([type, data], seq) => logEventSchema.parse({ type, data, seq, time: seq }));
  const { work } = endSubagent(log.reduce(foldSubagent, NEW_SUBAGENT), { kind });
  const estimate = { model: 'm', tokens: { input: expect.closeTo(1500, -2), output: 0 } };
  expect(work.modelCalls).toMatchObject(isEstimated ? [estimate] : []);
});
