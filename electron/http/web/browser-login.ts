// A login has two halves. A browser sends its cookies to every port of a host, and a run can listen
// on one. So the cookie counts only beside a key, which the page holds for its own origin alone.
import type { IncomingHttpHeaders } from 'node:http';
import type { Token } from '../../../shared/commands/tokens';
import { KEY_HEADER } from '../../../shared/web';
import type { Tokens } from '../../engine/store/tokens';

/** By port, so that forwards to several engines do not log each other out. */
export function cookieName(origin: string): string {
  const { protocol, port } = new URL(origin);
  return `${protocol === 'https:' ? '__Host-' : ''}belfry${port && `-${port}`}`;
}

export const loginSecret = (origin: string, cookie: string, key: string): string =>
  JSON.stringify([origin, cookie, key]);

/** The login that a page's request belongs to. */
export function loginOf(
  tokens: Tokens,
  headers: IncomingHttpHeaders,
  key = headers[KEY_HEADER],
): Token | null {
  const { origin, cookie = '' } = headers;
  if (origin === undefined || typeof key !== 'string') return null;
  // A page on another port can add a cookie of the same name.
  for (const [name, value = ''] of cookie.split('; ').map((pair) => pair.split('='))) {
    if (name !== cookieName(origin)) continue;
    const login = tokens.admit(loginSecret(origin, value, key), 'browser', Date.now());
    if (login) return login;
  }
  return null;
}
