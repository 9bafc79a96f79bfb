import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';

const CONTENT_TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.woff2': 'font/woff2',
};

/** The page runs nothing inline, and loads nothing from elsewhere. */
const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self' data:",
  "font-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

/** Answers with the page or one of its assets, and never with any other file. */
export async function servePage(
  pathname: string,
  mayReach: "'none'" | "'self'",
): Promise<Response> {
  const path = pathname === '/' ? 'index.html' : /^\/(assets\/[\w.-]+)$/.exec(pathname)?.[1];
  const type = path && CONTENT_TYPES[extname(path)];
  // All bundled code runs from `out/node`.
  const body = type && (await readFile(join(__dirname, '..', 'renderer', path)).catch(() => null));
  if (!body) return new Response(null, { status: 404 });
  return new Response(body, {
    headers: {
      'content-type': type,
      'content-security-policy': `${POLICY}; connect-src ${mayReach}`,
      'cross-origin-opener-policy': 'same-origin',
      'cross-origin-resource-policy': 'same-origin',
      'referrer-policy': 'same-origin',
      // An asset's name holds the hash of its content.
      'cache-control': pathname === '/' ? 'no-store' : 'max-age=31536000, immutable',
    },
  });
}
