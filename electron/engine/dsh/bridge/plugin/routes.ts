import { readFile } from 'node:fs/promises';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { hashOf } from '../../../store/random-secret';
import { SELECTION_KEY } from '../../web-page';
import { CALL_PATH, KEYS_FOLDER, OPEN_PATH, requestSchema, type Key } from '../contract';
import { carryOut } from './calls';
import type { Dsh } from './dsh';
import { harmlessly } from './harmlessly';
import type { Wardens } from './stand-guard';

const MOST_BYTES = 1024 * 1024;

const OPEN_PAGE = `<!doctype html><meta charset="utf-8"><title>DSH</title><script>
const sessionId = decodeURIComponent(location.hash.slice(1));
if (sessionId) localStorage.setItem('${SELECTION_KEY}', JSON.stringify({ sessionId }));
location.replace('/');
</script>`;

/** Serves a browser's link to one conversation, and Belfry's calls. Neither needs DSH's login. */
export function serve(dsh: Dsh, wardens: Wardens, folder: string): void {
  async function answer(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    if (request.url === OPEN_PATH) {
      const headers = { 'content-type': 'text/html', 'x-frame-options': 'DENY' };
      return response.writeHead(200, headers).end(OPEN_PAGE);
    }
    if (request.url !== CALL_PATH) return response.writeHead(404).end();
    const fits = Number(request.headers['content-length']) <= MOST_BYTES;
    const order = requestSchema.safeParse(fits && (await json(request).catch(() => null))).data;
    if (!order || !(await isBelfrys(order.key, folder))) return response.writeHead(403).end();
    const reply = await carryOut(dsh, wardens, order.call, order.input);
    return response
      .writeHead(200, { 'content-type': 'application/json' })
      .end(JSON.stringify(reply));
  }

  dsh.effect(() =>
    dsh.webServer.register({
      kind: 'prefix',
      path: '/belfry',
      auth: 'anonymous',
      handler: (request, response) => harmlessly(() => answer(request, response)),
    }),
  );
}

async function isBelfrys({ pid, secret }: Key, folder: string): Promise<boolean> {
  const known = await readFile(join(folder, KEYS_FOLDER, String(pid)), 'utf8').catch(() => null);
  return known === hashOf(secret);
}
