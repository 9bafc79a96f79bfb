import * as z from 'zod';
import { HostRefusal, onRefusal } from '../../host';
import type { Connection } from '../connection';
import type { SessionRef, Watcher } from '../dialect';
import { logEntriesSchema, logEventSchema } from '../log/events';
import { logPage, NEWEST_MESSAGES, OLDER_MESSAGES, type LogPage } from '../log/pages';
import { lenient, projectionsSchema, readReply } from '../replies';
import type { Streams } from './streams';

const pageSchema = z.object({ records: logEntriesSchema, hasMore: z.boolean() });
const snapshotSchema = pageSchema.extend({
  cursor: z.number(),
  projections: lenient(projectionsSchema),
});
const liveSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('event'), event: logEventSchema }),
  z.object({ type: z.literal('assistant-stream'), frame: z.object({ time: z.number() }) }),
]);

/** Reads and follows the logs of sessions. */
export class Logs {
  /** It has taken the place of `session/page`, which is all that older hosts have. */
  #pageCall = 'session/events';

  constructor(
    private readonly connection: Connection,
    private readonly streams: Streams,
  ) {}

  /** Following would load a cold session on some hosts, so it is only the last resort. */
  async read(session: SessionRef): Promise<LogPage> {
    const { sessionId } = session;
    const address = addressOf(session);
    const projections = await this.#projections(sessionId);
    if (projections === null) throw new HostRefusal('session-not-found', 'No such conversation');
    if (projections === undefined) {
      const request = { address, maxMessages: NEWEST_MESSAGES };
      return this.#snapshot(address, await this.streams.peek('session/follow', { request }));
    }
    // A log in an older format has no positions until it is loaded, only these hints.
    if (projections.asOfSeq === undefined) {
      return { events: [], projections: projections.values, older: null };
    }
    const page = await this.#page(address, projections.asOfSeq);
    return { ...page, projections: projections.values };
  }

  async readProjections(sessionId: string): Promise<LogPage['projections']> {
    const projections = await this.#projections(sessionId);
    return projections?.values ?? (await this.read({ sessionId })).projections;
  }

  async follow(session: SessionRef, watcher: Watcher): Promise<{ newest: LogPage; close(): void }> {
    const address = addressOf(session);
    const request = { address, maxMessages: NEWEST_MESSAGES, assistantStream: true };
    const stream = await this.streams.open('session/follow', { request }, (json) => {
      const item = liveSchema.safeParse(json).data;
      if (item?.type === 'event') watcher.onEvent(item.event);
      else if (item) watcher.onProgress(item.frame.time);
    });
    try {
      return { newest: this.#snapshot(address, stream.first), close: () => stream.close() };
    } catch (error) {
      stream.close();
      throw error;
    }
  }

  /** Null for an unknown session, and undefined where the host lacks the call. */
  #projections(sessionId: string): Promise<z.output<typeof projectionsSchema> | null | undefined> {
    return this.connection.call('session/projections', { args: { request: { sessionId } } }).then(
      (reply) => readReply(projectionsSchema.nullable(), reply),
      onRefusal('unknown-method', () => undefined),
    );
  }

  #snapshot(address: object, item: unknown): LogPage {
    const { records: events, cursor, ...rest } = readReply(snapshotSchema, item);
    return logPage({ events, ...rest }, (seq) => this.#page(address, cursor, seq));
  }

  async #page(address: object, throughSeq: number, beforeSeq?: number): Promise<LogPage> {
    const maxMessages = beforeSeq === undefined ? NEWEST_MESSAGES : OLDER_MESSAGES;
    const request = { address, throughSeq, beforeSeq, maxMessages };
    const read = (): Promise<unknown> =>
      this.connection.call(this.#pageCall, { args: { request } });
    const reply = await read().catch(
      onRefusal('unknown-method', () => {
        this.#pageCall = 'session/page';
        return read();
      }),
    );
    const { records: events, hasMore } = readReply(pageSchema, reply);
    return logPage({ events, hasMore }, (seq) => this.#page(address, throughSeq, seq));
  }
}

function addressOf({ sessionId, origin, parentSessionId, projections }: SessionRef): object {
  if (origin !== 'subagent') return { kind: 'session', sessionId };
  const mode = projections?.values.subagent?.mode ?? 'unknown';
  return { kind: 'subagent', parentSessionId, childSessionId: sessionId, mode };
}
