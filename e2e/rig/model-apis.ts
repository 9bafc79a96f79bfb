/** The two APIs in which DSH asks DeepSeek: Messages from 0.2 on, and chat completions before. */
import { randomUUID } from 'node:crypto';

/* eslint-disable @typescript-eslint/no-explicit-any -- the bodies are DSH's */

/** One text, whichever API it came in. A tool's result has the role `tool`. */
export interface ModelMessage {
  role: string;
  content: string | null;
}

export type Block = { kind: 'text' | 'thinking' } | { kind: 'tool'; name: string };

export interface AnswerStream {
  /** Opens a block of the answer, and gives the function that adds to it. */
  open(block: Block): (piece: string) => void;
  finish(why: 'done' | 'tool' | 'limit', tokens: { input: number; output: number }): void;
}

export interface ModelApi {
  /** All that comes before the conversation: the tools and the system prompt. */
  prefixOf(body: any): string;
  read(body: any): { effort: string | null; tools: string[]; messages: ModelMessage[] };
  begin(write: (text: string) => void): AnswerStream;
}

export const apiAt = (path: string): ModelApi =>
  path.endsWith('/messages') ? messagesApi : chatCompletions;

const textOf = (content: any): string =>
  typeof content === 'string' ? content : content.map((block: any) => block.text ?? '').join('');

const messagesApi: ModelApi = {
  prefixOf: (body) => JSON.stringify([body.tools, body.system]),
  read: (body) => ({
    effort: body.output_config?.effort ?? null,
    tools: body.tools?.map((tool: any) => tool.name) ?? [],
    // This API merges neighbouring messages of the user's role into the blocks of one.
    messages: body.messages.flatMap(({ role, content }: any) =>
      role !== 'user' || typeof content === 'string'
        ? { role, content: textOf(content) }
        : content.map((block: any) =>
            block.type === 'tool_result'
              ? { role: 'tool', content: textOf(block.content) }
              : { role, content: block.text },
          ),
    ),
  }),
  begin(write) {
    const send = (type: string, fields: object = {}) =>
      write(`event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`);
    let index = -1;
    const closeBlock = () => index >= 0 && send('content_block_stop', { index });
    const message = { id: randomUUID(), role: 'assistant', content: [], usage: {} };
    send('message_start', { message });
    return {
      open(block) {
        closeBlock();
        const isTool = block.kind === 'tool';
        const start = isTool
          ? { type: 'tool_use', id: randomUUID(), name: block.name, input: {} }
          : { type: block.kind, [block.kind]: '' };
        send('content_block_start', { index: ++index, content_block: start });
        return (piece) => {
          const delta = isTool
            ? { type: 'input_json_delta', partial_json: piece }
            : { type: `${block.kind}_delta`, [block.kind]: piece };
          send('content_block_delta', { index, delta });
        };
      },
      finish(why, { input, output }) {
        closeBlock();
        const stop_reason = { done: 'end_turn', tool: 'tool_use', limit: 'max_tokens' }[why];
        const usage = { input_tokens: input, output_tokens: output };
        send('message_delta', { delta: { stop_reason }, usage });
        send('message_stop');
      },
    };
  },
};

const chatCompletions: ModelApi = {
  prefixOf: (body) => JSON.stringify([body.tools, body.messages[0]]),
  read: (body) => ({
    effort: body.reasoning_effort ?? null,
    tools: body.tools?.map((tool: any) => tool.function.name) ?? [],
    messages: body.messages,
  }),
  begin(write) {
    const send = (chunk: object) => write(`data: ${JSON.stringify(chunk)}\n\n`);
    const sendDelta = (delta: object) => send({ choices: [{ index: 0, delta }] });
    sendDelta({ role: 'assistant' });
    return {
      open: (block) => (piece) => {
        if (block.kind !== 'tool')
          return sendDelta(
            block.kind === 'text' ? { content: piece } : { reasoning_content: piece },
          );
        const call = { name: block.name, arguments: piece };
        sendDelta({
          tool_calls: [{ index: 0, id: randomUUID(), type: 'function', function: call }],
        });
      },
      finish(why, { input, output }) {
        const finish_reason = { done: 'stop', tool: 'tool_calls', limit: 'length' }[why];
        const usage = { prompt_tokens: input, completion_tokens: output };
        send({ choices: [{ index: 0, delta: {}, finish_reason }], usage });
        write('data: [DONE]\n\n');
      },
    };
  },
};
