import type { WebSocket } from 'ws';
import type { Connection } from './connection';

const BEATS_PER_TIMEOUT = 3;

/**
 * Ends the connection when a frozen or vanished host stops answering pings, until the returned
 * function is called. It counts beats and reads no clock, so a sleep is not taken for silence.
 */
export function startHeartbeat(connection: Connection, socket: WebSocket): () => void {
  let unanswered = 0;
  const onPong = (): void => {
    unanswered = 0;
  };
  const timer = setInterval(() => {
    if (unanswered++ < BEATS_PER_TIMEOUT) socket.ping();
    else connection.end('DSH stopped answering');
  }, connection.timeoutMs / BEATS_PER_TIMEOUT);
  const stop = (): void => {
    clearInterval(timer);
    socket.off('pong', onPong).off('close', stop);
  };
  socket.on('pong', onPong).on('close', stop);
  return stop;
}
