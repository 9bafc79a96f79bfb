// DSH logs no tokens for a request that is cut off, though a provider bills for it. This estimates them.
import type { ModelChoice } from '../../../../../shared/host';
import { totalTokens } from '../../../../../shared/run';
import type { LogEvent } from './events';
import { withModelCall, type Work } from './work';

/** About right for English and code, and a little high for Chinese. */
const BYTES_PER_TOKEN = 4;

const tokensIn = (bytes: number): number => Math.ceil(bytes / BYTES_PER_TOKEN);

/** An event of one of the run's own turns. `model` is that of the session's latest request. */
export function foldCutOff(work: Work, event: LogEvent, model: ModelChoice | null): Work {
  const { seenTokens, newBytes, answerBytes } = work.request;
  const withRequest = (change: Partial<Work['request']>): Work => ({
    ...work,
    request: { ...work.request, ...change },
  });

  function cutOff(bytes: number): Work {
    if (!model) return withRequest({ answerBytes: null });
    const tokens = { cached: seenTokens, input: tokensIn(newBytes), output: tokensIn(bytes) };
    return {
      ...withModelCall(work, model, event.time, tokens),
      estimatedTokens: work.estimatedTokens + totalTokens(tokens),
      request: { seenTokens: seenTokens + tokens.input, newBytes: 0, answerBytes: null },
    };
  }
  /** A request that was refused, or called off before any answer, is taken to be free. */
  const failed = (bytes: number): Work =>
    bytes > 0 ? cutOff(bytes) : withRequest({ answerBytes: null });
  const streamed = answerBytes ?? 0;

  switch (event.kind) {
    case 'step':
      return withRequest({ answerBytes: 0 });
    case 'header':
    case 'system':
      return withRequest({ newBytes: newBytes + event.bytes });
    case 'message':
      return withRequest({ newBytes: newBytes + Buffer.byteLength(event.message.text) });
    case 'result':
      return withRequest({ newBytes: newBytes + Buffer.byteLength(event.output) });
    case 'chunk':
      return event.fails
        ? failed(streamed + event.bytes)
        : withRequest({ answerBytes: streamed + event.bytes });
    case 'attempt':
      return failed(event.bytes);
    case 'answer':
      return event.cutOffAfter === null
        ? withRequest({ seenTokens: totalTokens(event.usage), newBytes: 0, answerBytes: null })
        : cutOff(streamed + event.cutOffAfter);
    case 'turn-end':
      // What had been streamed dies with the host.
      return event.end.kind === 'interrupted' && answerBytes !== null
        ? cutOff(streamed)
        : failed(streamed);
    default:
      return work;
  }
}
