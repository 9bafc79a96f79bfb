import type { ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ScriptedAnswer } from './directives';
import type { ModelApi } from './model-apis';

export const DEFAULT_ANSWER =
  'I looked it over and everything is in order. Nothing needs your attention today.';

const CHUNK_INTERVAL_MS = 20;
const ERROR_MESSAGES: Record<number, string> = {
  401: 'Authentication Fails, Your api key is invalid',
  402: 'Insufficient Balance',
  429: 'Rate limit reached',
};

/** Writes an answer as DeepSeek's service would. */
export async function writeAnswer(
  api: ModelApi,
  response: ServerResponse,
  answer: ScriptedAnswer,
): Promise<void> {
  if (answer.delayMs) await sleep(answer.delayMs, undefined, { ref: false });
  if (answer.status) {
    const message = ERROR_MESSAGES[answer.status] ?? 'The service failed';
    response.writeHead(answer.status, { 'content-type': 'application/json' });
    response.end(JSON.stringify({ error: { message } }));
    return;
  }

  response.writeHead(200, { 'content-type': 'text/event-stream' });
  const stream = api.begin((text) => response.write(text));
  if (answer.stall) return;

  if (answer.tool) {
    if (answer.text) stream.open({ kind: 'text' })(answer.text);
    stream.open({ kind: 'tool', name: answer.tool.name })(JSON.stringify(answer.tool.args));
  } else if (answer.text === '') {
    // DSH retries a response with no block at all; a model that only thinks ends its turn.
    stream.open({ kind: 'thinking' })('There is nothing to say.');
  } else {
    const text = answer.text ?? DEFAULT_ANSWER;
    const add = stream.open({ kind: 'text' });
    const chunks = Math.ceil((answer.streamMs ?? 0) / CHUNK_INTERVAL_MS) || 1;
    const edge = (index: number) => Math.ceil((text.length * index) / chunks);
    for (let index = 0; index < chunks && !response.destroyed; index++) {
      add(text.slice(edge(index), edge(index + 1)));
      if (answer.streamMs) await sleep(CHUNK_INTERVAL_MS);
    }
  }

  if (answer.drop) return void response.socket?.end();

  const why = answer.tool ? 'tool' : answer.cutOff ? 'limit' : 'done';
  stream.finish(why, { input: answer.inputTokens ?? 100, output: 20 });
  response.end();
}
