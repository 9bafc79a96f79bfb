// Free of zod, since the command line checks BELFRY_URL with it.
import { text } from './text';

export const isLoopback = ({ hostname }: URL): boolean =>
  ['127.0.0.1', 'localhost', '[::1]'].includes(hostname);

/**
 * The origin of an address at which an engine may be reached, as people type it. Null for plain
 * HTTP to another machine, and for a path, since a page shares its login with its whole origin.
 */
export function webOrigin(typed: string): string | null {
  const given = typed.normalize('NFKC').trim();
  const withScheme = (scheme: string): URL | null =>
    URL.canParse(scheme + given) ? new URL(scheme + given) : null;
  const plain = withScheme(given.includes('://') ? '' : 'http://');
  const url =
    given.includes('://') || (plain && isLoopback(plain)) ? plain : withScheme('https://');
  if (!url || url.pathname !== '/' || url.username || url.password) return null;
  if (!/^[\w.:[\]-]+$/.test(url.hostname)) return null;
  const isPrivate = url.protocol === 'https:' || (url.protocol === 'http:' && isLoopback(url));
  return isPrivate ? url.origin : null;
}

export const NOT_A_WEB_ADDRESS = text(
  'Give an HTTPS address with no path, such as https://belfry.example.com, or a forward on this machine, such as http://localhost:8080. Plain HTTP to another machine would expose the login.',
  '请提供不带路径的 HTTPS 地址（如 https://belfry.example.com），或本机上的转发地址（如 http://localhost:8080）。以明文 HTTP 连接其他机器会泄露登录凭据。',
);
