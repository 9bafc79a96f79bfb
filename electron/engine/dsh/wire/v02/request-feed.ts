import * as z from 'zod';
import { Board } from '../board';
import type { Connection } from '../connection';
import { readReply } from '../replies';
import { approvalSchema, questionsSchema, type HostRequest, type Verdict } from '../requests';
import type { Streams } from './streams';

/**
 * The approvals and questions of every session. Nothing is sent for one that is left to the user:
 * even passing it on would fail it when no other client is connected.
 */
export interface RequestFeed {
  board: Board;
  answer(request: HostRequest, verdict: Verdict): Promise<boolean>;
  close(): void;
}

const readySchema = z.object({ clientId: z.string() });
const asked = { type: z.literal('waterfall'), eventId: z.string(), agentId: z.string() };
const itemSchema = z.union([
  z.object({ ...asked, event: z.literal('approval/request'), request: approvalSchema }),
  z.object({ ...asked, event: z.literal('user-questions/request'), request: questionsSchema }),
  z.object({ type: z.literal('cancel'), eventId: z.string() }),
]);

export async function openRequestFeed(
  connection: Connection,
  streams: Streams,
): Promise<RequestFeed> {
  const board = new Board();
  const stream = await streams.open('$events', {}, (json) => {
    const item = itemSchema.safeParse(json).data;
    if (item?.type === 'cancel') board.removeRequest(item.eventId);
    else if (item) board.addRequest({ ...item.request, id: item.eventId, sessionId: item.agentId });
  });
  const stopHeartbeat = streams.startHeartbeat();
  return {
    board,
    async answer({ id: eventId }, verdict) {
      const { clientId } = readReply(readySchema, stream.first);
      const args = { clientId, eventId, outcome: outcomeOf(verdict) };
      await connection.call('$events/result', { args });
      // The host tells every client that a request is settled, except the one that settled it.
      return board.removeRequest(eventId);
    },
    close() {
      stopHeartbeat();
      stream.close();
    },
  };
}

function outcomeOf(verdict: Verdict): object {
  switch (verdict.kind) {
    case 'approval':
      return { kind: 'result', value: verdict.outcome };
    case 'answers':
      return { kind: 'result', value: { answers: verdict.answers } };
    case 'dismissal': {
      const error = { name: 'UserQuestionError', code: 'ASK_CANCELLED', message: verdict.message };
      return { kind: 'rejected', error };
    }
  }
}
