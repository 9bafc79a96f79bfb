import { createParser } from 'eventsource-parser';
import { SECOND } from '../../shared/time';
import { HEARTBEAT_MS, WEB_PATHS, type Login } from '../../shared/web';
import type { Push } from '../../shared/window';
import { forget } from './login';
import { post } from './post';
import { useSession } from './session';

const RETRY_MS = 2 * SECOND;

/**
 * Keeps a stream of pushes open while the page is logged in and in sight. A browser has only six
 * connections for all of its tabs, and each stream starts by having everything read again.
 */
export function followPushes(listener: (push: Push) => void): void {
  let current = new AbortController();
  let timer: number | undefined;
  const reconnectIn = (ms: number): void => {
    clearTimeout(timer);
    timer = window.setTimeout(connect, ms);
  };

  async function read(login: Login, signal: AbortSignal): Promise<void> {
    const { status, body } = await post(WEB_PATHS.pushes, {}, { signal });
    if (status === 401) return forget(login);
    if (status !== 200 || !body) throw new Error(`HTTP ${status}`);
    useSession.setState({ state: 'live' });
    const parser = createParser({ onEvent: ({ data }) => listener(JSON.parse(data) as Push) });
    const reader = body.pipeThrough(new TextDecoderStream()).getReader();
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      // A phone that changes networks leaves a connection that is dead but not closed.
      reconnectIn(3 * HEARTBEAT_MS);
      parser.feed(part.value);
    }
    reconnectIn(RETRY_MS / 10);
  }

  function connect(): void {
    current.abort();
    clearTimeout(timer);
    const { signal } = (current = new AbortController());
    const { login } = useSession.getState();
    if (!login) return useSession.setState({ state: 'logged-out' });
    if (document.hidden) return;
    reconnectIn(3 * HEARTBEAT_MS);
    read(login, signal).catch(() => {
      if (signal.aborted) return;
      useSession.setState({ state: 'lost' });
      reconnectIn(RETRY_MS);
    });
  }

  useSession.subscribe((now, before) => now.login?.key !== before.login?.key && connect());
  document.addEventListener('visibilitychange', connect);
  window.addEventListener('online', connect);
  connect();
}
