/** DSH's API as its own page uses it, written apart from Belfry's adapter so as to check that. */
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { request as httpRequest, type IncomingMessage } from 'node:http';
import { json } from 'node:stream/consumers';
import { WebSocket } from 'ws';

/* eslint-disable @typescript-eslint/no-explicit-any -- tests read DSH's raw replies */

export interface LogEvent {
  type: string;
  seq: number;
  time: number;
  data: any;
}

export type RawClient = ReturnType<typeof rawClient>;

/** Only the newer API has a login, so the cookie in `headers` tells the two apart. */
export function rawClient(url: string, headers: { cookie?: string }) {
  const isNewer = headers.cookie !== undefined;

  // On node:http, since `fetch` would add a millisecond to the benchmark's floor.
  async function post(method: string, payload: object, rpcId: string = randomUUID()) {
    const options = { method: 'POST', headers: { ...headers, 'content-type': 'application/json' } };
    const response = await new Promise<IncomingMessage>((resolve, reject) =>
      httpRequest(`${url}/api/${method}`, options, resolve)
        .on('error', reject)
        .end(JSON.stringify({ type: 'client-request', rpcId, method, payload })),
    );
    if (response.statusCode !== 200) throw new Error(`${method}: HTTP ${response.statusCode}`);
    const { result } = (await json(response)) as any;
    if (result.ok) return result.value;
    const { code, message } = result.error;
    throw Object.assign(new Error(`${method}: ${code}: ${message}`), { code });
  }

  /** A call by its newer name, whose arguments the newer API takes as they are. */
  const call = (method: string, args: object = {}): Promise<any> =>
    isNewer ? post(method, { args }) : post(method.replace('/', '.'), args);
  /** The same, where the newer API takes them as one `request`. */
  const rpc = (method: string, request: object = {}) =>
    call(method, isNewer ? { request } : request);

  async function firstItem(endpoint: string, args: object): Promise<any> {
    const socket = new WebSocket(`${url}/api/remote.mux`, { headers });
    await once(socket, 'open');
    socket.send(JSON.stringify({ type: 'open', streamId: 'one', endpoint, payload: { args } }));
    const frame = JSON.parse(String((await once(socket, 'message'))[0]));
    socket.terminate();
    if (frame.type !== 'item') throw new Error(`${endpoint}: ${JSON.stringify(frame)}`);
    return frame.value;
  }

  /** Gives the reader of the page that ends before a position, or of the newest. */
  async function pagesOf(sessionId: string, parentSessionId?: string) {
    if (!isNewer) return (beforeSeq?: number) => rpc('session/history', { sessionId, beforeSeq });
    const address = parentSessionId
      ? { kind: 'subagent', parentSessionId, childSessionId: sessionId, mode: 'unknown' }
      : { kind: 'session', sessionId };
    const { cursor: throughSeq } = await firstItem('session/follow', { request: { address } });
    return (beforeSeq?: number) => rpc('session/page', { address, throughSeq, beforeSeq });
  }

  return {
    call,
    rpc,
    sessions: async (): Promise<any[]> =>
      (await call('session/list', isNewer ? { _request: {} } : {})).items,
    workspaces: async (): Promise<{ items: any[]; archivedSessionIds: string[] }> =>
      isNewer ? (await firstItem('workspace/follow', {})).value : call('workspace/list'),
    /** The default model: `user` is what the user has set, and `value` what results. */
    async defaultModel(): Promise<{ user?: object; value: { model: string }; revision: number }> {
      const { namespaces } = await call('settings/describe');
      const { user, value, revision } = namespaces.find(
        ({ ns }: any) => ns === 'agent-default-model',
      );
      return { user, value, revision };
    },
    /** A conversation's whole log, oldest first. That of a subagent needs its parent's id. */
    async events(conversationId: string, parentId?: string) {
      const readPage = await pagesOf(conversationId, parentId);
      const events: LogEvent[] = [];
      for (let hasMore = true; hasMore;) {
        const page = await readPage(events[0]?.seq);
        events.unshift(...(page.records ?? page.events).map((entry: any) => entry.event));
        hasMore = page.hasMore;
      }
      return events;
    },
    /** Runs a slash command. Both APIs know this call by its newer name. */
    command: (agentId: string, line: string) =>
      post('commands/execute', {
        args: { agentId, line, [isNewer ? 'submittedAttachments' : 'images']: [] },
      }),
    /** Sends a prompt as the user would, and gives its request id. */
    async type(sessionId: string, text: string, mode: 'queue' | 'steer' = 'queue') {
      const requestId = randomUUID();
      const content = [{ type: 'text', text }];
      const prompt = { sessionId, mode, content, clientTimeZone: 'UTC' };
      if (isNewer) await rpc('session/prompt', { requestId, ...prompt });
      else await post('session.prompt', prompt, requestId);
      return requestId;
    },
  };
}
