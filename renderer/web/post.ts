import type { Reply } from '../../shared/commands';
import { Refusal } from '../../shared/refusal';
import { KEY_HEADER } from '../../shared/web';
import { words } from './messages';
import { useSession } from './session';

/** Posts to the engine as the login that this page has. Throws a refusal if nothing answers. */
export async function post(
  path: string,
  body: Blob | object,
  init: Pick<RequestInit, 'signal' | 'keepalive'> = {},
): Promise<Response> {
  const isFile = body instanceof Blob;
  return fetch(path, {
    ...init,
    method: 'POST',
    body: isFile ? body : JSON.stringify(body),
    headers: {
      'content-type': isFile ? 'application/octet-stream' : 'application/json',
      [KEY_HEADER]: useSession.getState().login?.key ?? '',
    },
  }).catch(unreachable);
}

/** A proxy answers in its own words while the engine is down. */
export async function replyOf<Value>(response: Response): Promise<Reply<Value>> {
  const body: unknown = await response.json().catch(unreachable);
  return 'ok' in Object(body) ? (body as Reply<Value>) : unreachable();
}

function unreachable(): never {
  throw new Refusal('unavailable', words.unreachable);
}
