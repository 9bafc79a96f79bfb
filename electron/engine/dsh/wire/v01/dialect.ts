// DSH up to 0.1.1: dotted methods, no login, and two sockets that only the host speaks on.
import * as z from 'zod';
import { HostRefusal } from '../../host';
import { parseJson, type Connection } from '../connection';
import type { Dialect, Listing, Watch, Watcher } from '../dialect';
import { logEntriesSchema } from '../log/events';
import { logPage, NEWEST_MESSAGES, OLDER_MESSAGES, type LogPage } from '../log/pages';
import { lenient, projectionsSchema, readReply } from '../replies';
import { badAnswer, type HostRequest, type Verdict } from '../requests';
import { shareWhileUsed } from '../sharing';
import { openFeed } from './feed';

const LISTINGS: Record<Listing, string> = {
  workspaces: 'workspace.list',
  sessions: 'session.list',
  presets: 'agentPreset.list',
  models: 'llm.models',
  settings: 'settings.describe',
};

const historySchema = z.object({
  events: logEntriesSchema,
  hasMore: z.boolean(),
  projections: lenient(projectionsSchema),
});
const receiptSchema = z.object({ accepted: z.boolean(), reason: lenient(z.string()) });

export async function openDialect01(connection: Connection): Promise<Dialect> {
  // This socket says little, and is held only to learn at once when the host goes.
  await connection.openSocket('/api/events.host');
  const leaseFeed = shareWhileUsed(() => openFeed(connection));

  async function readPage(sessionId: string, beforeSeq?: number): Promise<LogPage> {
    const maxMessages = beforeSeq === undefined ? NEWEST_MESSAGES : OLDER_MESSAGES;
    const reply = await connection.call('session.history', { sessionId, beforeSeq, maxMessages });
    return logPage(readReply(historySchema, reply), (seq) => readPage(sessionId, seq));
  }

  async function watch(sessionId: string, watcher: Watcher): Promise<Watch> {
    const feed = await leaseFeed();
    const { board, loaded } = feed.value;
    const unwatch = board.watch(sessionId, watcher);
    const close = (): void => {
      unwatch();
      feed.release();
    };
    const newest = await readPage(sessionId).catch((error: unknown) => {
      close();
      throw error;
    });
    return {
      newest,
      loaded: loaded.has(sessionId),
      requests: () => board.requests(sessionId),
      jobs: () => board.jobs(sessionId),
      async answer(request, verdict) {
        const accepted = await respond(connection, request, verdict);
        board.removeRequest(request.id);
        return accepted;
      },
      close,
    };
  }

  return {
    name: '0.1',
    logsSubagents: false,
    call: (name, request) => connection.call(name.replace('/', '.'), request),
    list: (listing) => connection.call(LISTINGS[listing], {}),
    replaceSettings: (edit) => connection.call('settings.replace', edit),
    runCommand: (agentId, line) =>
      connection.call('commands/execute', { args: { agentId, line, images: [] } }),
    prompt: (requestId, request) => connection.call('session.prompt', request, requestId),
    hasStarted: () => Promise.resolve(false),
    load: (sessionId) => connection.call('session.models', { sessionId }),
    readLog: ({ sessionId }) => readPage(sessionId),
    readProjections: async (sessionId) => (await readPage(sessionId)).projections,
    watch,
    followLog: ({ sessionId }, watcher) => watch(sessionId, watcher),
    interrupt: (parentSessionId, childSessionId) =>
      connection.call('subagent.interrupt', {
        parentSessionId,
        childSessionId,
        mode: 'continuable',
      }),
    stopJob: () => Promise.resolve(false),
    reminders: () => Promise.resolve([]),
    deleteReminder: () =>
      Promise.reject(new HostRefusal('unknown-method', 'This DSH does not list its reminders')),
  };
}

async function respond(
  connection: Connection,
  request: HostRequest,
  verdict: Verdict,
): Promise<boolean> {
  const response = {
    type: 'client-response',
    rpcId: request.id,
    result: resultOf(request, verdict),
  };
  const { body } = await connection.request('POST', '/api/respond', response);
  const { accepted, reason } = readReply(receiptSchema, parseJson(body));
  if (!accepted && reason !== 'not-pending') throw badAnswer('DSH did not accept the answer');
  return accepted;
}

function resultOf(request: HostRequest, verdict: Verdict): object {
  const { sessionId } = request;
  switch (verdict.kind) {
    case 'approval': {
      const approvalId = 'toolName' in request ? request.approvalId : undefined;
      return { ok: true, value: { sessionId, approvalId, outcome: verdict.outcome } };
    }
    case 'answers':
      return { ok: true, value: { sessionId, answer: { answers: verdict.answers } } };
    case 'dismissal':
      return { ok: false, error: { code: 'cancelled', message: verdict.message, details: {} } };
  }
}
