import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import { HostRefusal } from '../../host';
import { failureSchema, parseJson, refusalOf, type Connection } from '../connection';
import { startHeartbeat } from '../heartbeat';
import { lenient } from '../replies';
import { ignore } from '../sharing';

export interface Stream {
  /** Every stream opens with an item that holds the state so far. */
  first: unknown;
  close(): void;
}

/** The streams that share the host's one socket. */
export interface Streams {
  /**
   * Resolves at the first item, or is refused. `onItem` gets every item, the first included.
   * A stream that breaks off later ends the connection, since its items would be missed.
   */
  open(endpoint: string, args: object, onItem: (item: unknown) => void): Promise<Stream>;
  /** Reads only the first item. */
  peek(endpoint: string, args: object): Promise<unknown>;
  startHeartbeat(): () => void;
}

const frameSchema = z.object({
  type: z.enum(['item', 'end', 'error']),
  streamId: z.string(),
  value: z.unknown().optional(),
  error: lenient(failureSchema),
});

export async function openStreams(connection: Connection): Promise<Streams> {
  const receivers = new Map<string, (frame: z.output<typeof frameSchema>) => void>();
  const { socket } = await connection.openSocket('/api/remote.mux', (bytes) => {
    const frame = frameSchema.safeParse(parseJson(bytes.toString())).data;
    if (frame) receivers.get(frame.streamId)?.(frame);
  });
  const send = (frame: object): void => {
    if (!connection.gone.aborted) socket.send(JSON.stringify(frame));
  };

  const open: Streams['open'] = (endpoint, args, onItem) => {
    const streamId = randomUUID();
    const opening = Promise.withResolvers<Stream>();
    let opened = false;
    const close = (): void => {
      if (receivers.delete(streamId)) send({ type: 'cancel', streamId });
    };
    receivers.set(streamId, ({ type, value, error }) => {
      if (type === 'item') {
        opened = true;
        opening.resolve({ first: value, close });
        onItem(value);
        return;
      }
      receivers.delete(streamId);
      if (opened) connection.end(`DSH broke off ${endpoint}`);
      else opening.reject(error ? refusalOf(error) : new HostRefusal('empty-stream', endpoint));
    });
    send({ type: 'open', streamId, endpoint, payload: { args } });
    return connection.within(opening.promise);
  };

  return {
    open,
    async peek(endpoint, args) {
      const stream = await open(endpoint, args, ignore);
      stream.close();
      return stream.first;
    },
    startHeartbeat: () => startHeartbeat(connection, socket),
  };
}
