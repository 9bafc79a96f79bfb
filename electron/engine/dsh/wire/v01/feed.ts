import * as z from 'zod';
import { Board } from '../board';
import { parseJson, type Connection } from '../connection';
import { startHeartbeat } from '../heartbeat';
import { logEventSchema } from '../log/events';
import { jobsSchema } from '../replies';
import { approvalSchema, questionsSchema } from '../requests';

/** The one socket on which a 0.1 host tells all that happens in every session. */
export interface Feed {
  board: Board;
  /** The sessions that the host has in memory. */
  loaded: Set<string>;
  close(): void;
}

const frameSchema = z.object({
  rpcId: z.string(),
  payload: z.intersection(
    z.object({ sessionId: z.string() }),
    z.discriminatedUnion('type', [
      z.object({ type: z.literal('session/subscribed') }),
      z.object({ type: z.literal('session/jobs'), jobs: jobsSchema }),
      approvalSchema.extend({ type: z.literal('approval/requested') }),
      questionsSchema.extend({ type: z.literal('question/requested') }),
      z.object({ type: z.literal('approval/resolved'), approvalId: z.string() }),
      z.object({ type: z.literal('question/resolved'), questionRpcId: z.string() }),
    ]),
  ),
});
const eventFrameSchema = z.object({
  payload: z.object({ sessionId: z.string(), event: logEventSchema }),
});

const HEAD_BYTES = 320;
const HEAD = /"payload":\{"type":"session\/(event|projection|queue)","sessionId":"([^"\\]*)"/;

export async function openFeed(connection: Connection): Promise<Feed> {
  const feed = { board: new Board(), loaded: new Set<string>() };
  const mux = await connection.openSocket('/api/events.mux', (bytes) => {
    // Most frames are chunks of other sessions, and their first bytes are enough to skip them.
    const [, type, sessionId = ''] = HEAD.exec(bytes.toString('utf8', 0, HEAD_BYTES)) ?? [];
    if (type && (type !== 'event' || !feed.board.watchers(sessionId))) return;
    receive(feed, parseJson(bytes.toString()));
  });
  startHeartbeat(connection, mux.socket);
  return { ...feed, close: () => mux.close() };
}

function receive({ board, loaded }: Omit<Feed, 'close'>, json: unknown): void {
  const logged = eventFrameSchema.safeParse(json).data?.payload;
  if (logged) {
    board.watchers(logged.sessionId)?.forEach((watcher) => watcher.onEvent(logged.event));
    return;
  }
  const frame = frameSchema.safeParse(json).data;
  if (!frame) return;
  const { rpcId, payload } = frame;
  switch (payload.type) {
    case 'session/subscribed':
      return void loaded.add(payload.sessionId);
    case 'session/jobs':
      return board.setJobs(payload.sessionId, payload.jobs);
    case 'approval/requested':
    case 'question/requested':
      return board.addRequest({ ...payload, id: rpcId });
    case 'question/resolved':
      return void board.removeRequest(payload.questionRpcId);
    case 'approval/resolved': {
      const resolved = board
        .requests(payload.sessionId)
        .find((request) => 'toolName' in request && request.approvalId === payload.approvalId);
      if (resolved) board.removeRequest(resolved.id);
    }
  }
}
