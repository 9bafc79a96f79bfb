/**
 * A loopback model that speaks both of DSH's APIs. Directives anywhere in the latest prompt from
 * a person or a client choose the answer; without any it gives `DEFAULT_ANSWER`.
 *
 *   [[say:text]]          answer with this text
 *   [[big:N]]             answer with N characters
 *   [[empty]]             answer with no text
 *   [[length]]            end the answer at the output limit
 *   [[stream:ms]]         spread the answer over this long, a chunk every 20 ms
 *   [[stall]]             open the stream and never finish it
 *   [[drop]]              break the connection after the text
 *   [[status:401]]        fail with this HTTP status (DSH retries 429 and 500 for 15 s)
 *   [[tool:name {json}]]  call a tool; several are called in order, one a step, before the answer
 *   [[loop]]              call tools for ever: the last one named, or else a harmless `glob`
 *   [[delay:ms]]          wait this long before every step
 *   [[tokens:N]]          report N input tokens for every step (default 100; output is always 20)
 *
 * For example: `[[tool:bash {"command":"ls","description":"List"}]] [[say:Two files.]]`.
 * DSH's own requests for a title are answered at once and left out of `requests`.
 */
import { EventEmitter, once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { directedAnswer, type ScriptedAnswer } from './directives';
import { apiAt, type ModelApi, type ModelMessage } from './model-apis';
import { writeAnswer } from './model-stream';

export type { ScriptedAnswer };
export { DEFAULT_ANSWER } from './model-stream';

export interface ModelRequest {
  /** Wall time of arrival in milliseconds, with a fraction. */
  at: number;
  conversationId: string | null;
  model: string;
  effort: string | null;
  /** The latest prompt that DSH did not write itself. */
  prompt: string;
  /** How many times the model has already answered since that prompt. */
  step: number;
  tools: string[];
  /** The tools and the system prompt, as sent. */
  prefix: string;
  messages: ModelMessage[];
}

/** A part of the prompt, or a test of the whole request. */
export type RequestMatch = string | ((request: ModelRequest) => boolean);

export interface ScriptedModelOptions {
  /** Supplies answers. Where it returns nothing, the directives decide. */
  answer?: (
    request: ModelRequest,
  ) => ScriptedAnswer | string | undefined | Promise<ScriptedAnswer | string | undefined>;
}

export interface ScriptedModel {
  url: string;
  requests: ModelRequest[];
  /** The first matching request, past or future. */
  waitForRequest(match?: RequestMatch, timeoutMs?: number): Promise<ModelRequest>;
  /** Holds back the answers to matching requests, from now until `release`. */
  hold(match?: RequestMatch): { release(): void };
  stop(): Promise<void>;
}

/** DSH sends its own context and notices in the user's role too. */
const WRITTEN_BY_DSH =
  /^(<system-reminder>|Current runtime context|The approval policy changed|Time sampled|background (job|subagent) |You are repeating|Repeated tool call|Your parent agent id|The working directory|Agent \S+ sent a message|It left no closing|Its closing message|\[model changed)/i;
const TITLE_REQUEST = 'Generate the session title';

export async function startScriptedModel(
  options: ScriptedModelOptions = {},
): Promise<ScriptedModel> {
  const requests: ModelRequest[] = [];
  const arrivals = new EventEmitter().setMaxListeners(0);
  const gates = new Set<{ match: RequestMatch; opened: Promise<void> }>();

  async function serve(incoming: IncomingMessage, response: ServerResponse) {
    const at = wallTime();
    const api = apiAt(incoming.url ?? '');
    const request = describe(api, incoming, (await json(incoming)) as { model: string }, at);
    if (request.prompt.startsWith(TITLE_REQUEST)) {
      return writeAnswer(api, response, { text: 'A conversation' });
    }
    const holding = [...gates].filter((gate) => matches(request, gate.match));
    requests.push(request);
    arrivals.emit('request');
    await Promise.all(holding.map((gate) => gate.opened));
    const answer =
      (await options.answer?.(request)) ?? directedAnswer(request.prompt, request.step);
    await writeAnswer(api, response, typeof answer === 'string' ? { text: answer } : answer);
  }

  const server = createServer((incoming, response) => {
    serve(incoming, response).catch(() => response.destroy());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    async waitForRequest(match = '', timeoutMs = 45_000) {
      const signal = AbortSignal.timeout(timeoutMs);
      for (;;) {
        const found = requests.find((request) => matches(request, match));
        if (found) return found;
        await once(arrivals, 'request', { signal }).catch(() => {
          throw new Error(`The model got no request matching ${String(match)}`);
        });
      }
    },
    hold(match = '') {
      let open = () => {};
      const gate = { match, opened: new Promise<void>((resolve) => (open = resolve)) };
      gates.add(gate);
      return {
        release() {
          gates.delete(gate);
          open();
        },
      };
    },
    async stop() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

/** The monotonic clock gives the fraction, unless it has drifted from the wall clock. */
export function wallTime(): number {
  const precise = performance.timeOrigin + performance.now();
  return Math.abs(precise - Date.now()) < 2 ? precise : Date.now();
}

function matches(request: ModelRequest, match: RequestMatch): boolean {
  return typeof match === 'string' ? request.prompt.includes(match) : match(request);
}

function describe(
  api: ModelApi,
  incoming: IncomingMessage,
  body: { model: string },
  at: number,
): ModelRequest {
  const { messages, effort, tools } = api.read(body);
  const promptIndex = messages.findLastIndex(
    ({ role, content }, index) =>
      role === 'user' &&
      !WRITTEN_BY_DSH.test(content ?? '') &&
      !messages[index - 1]?.content?.endsWith('Its closing message:'),
  );
  return {
    at,
    conversationId: incoming.headers['x-deepseek-harness-session-id']?.toString() ?? null,
    model: body.model,
    effort,
    prompt: messages[promptIndex]?.content ?? '',
    step: messages.slice(promptIndex + 1).filter(({ role }) => role === 'assistant').length,
    tools,
    prefix: api.prefixOf(body),
    messages,
  };
}
