import { expect, test } from 'vitest';
import { logEventSchema } from './events';
import { foldSubagent, NEW_SUBAGENT } from './subagent';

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
