import { HEARTBEAT_MS } from '../../../shared/web';
import type { Push } from '../../../shared/window';
import type { Engine } from '../../engine/engine';
import type { Changes } from '../../engine/store/events';

/** A reader that is this far behind is cut off. It reads everything again when it is back. */
const MOST_UNREAD = 200;

/** The window's pushes as server-sent events, for as long as the reader is still let in. */
export function pushStream(
  { events, tokens, call }: Pick<Engine, 'events' | 'tokens' | 'call'>,
  isLetIn: () => boolean,
): Response {
  const ended = new AbortController();
  const body = new ReadableStream<string>({
    start(stream) {
      const end = (): void => {
        if (!ended.signal.aborted) stream.close();
        ended.abort();
      };
      const send = (event: string): void => {
        if (ended.signal.aborted || !isLetIn() || Number(stream.desiredSize) < -MOST_UNREAD) end();
        else stream.enqueue(`${event}\n\n`);
      };
      const push = (changes: Changes): void =>
        void call('overview', {}).then((overview) => {
          const changed: Push = { kind: 'changed', overview, ...changes };
          send(`data: ${JSON.stringify(changed)}`);
        }, end);
      const beat = (): void => send(':');

      const heart = setInterval(beat, HEARTBEAT_MS).unref();
      events.on('changed', push);
      tokens.on('revoked', beat);
      ended.signal.addEventListener('abort', () => {
        clearInterval(heart);
        events.off('changed', push);
        tokens.off('revoked', beat);
      });
      // The reader may have missed anything.
      push({ tasks: true, runs: 'many' });
    },
    cancel: () => ended.abort(),
  });
  return new Response(body.pipeThrough(new TextEncoderStream()), {
    // Without the second, nginx holds events back.
    headers: { 'content-type': 'text/event-stream', 'x-accel-buffering': 'no' },
  });
}
