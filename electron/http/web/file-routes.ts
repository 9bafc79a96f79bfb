// Commands read and write files by path. These routes carry such a file from and to a browser.
import { createReadStream } from 'node:fs';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import type { OutputOf } from '../../../shared/commands';
import { LIMITS } from '../../../shared/limits';
import { MINUTE } from '../../../shared/time';
import { RECORD_COUNT_HEADER, WEB_PATHS } from '../../../shared/web';
import type { Engine } from '../../engine/engine';
import { transitFolder } from '../../engine/store/api-address';
import { readBounded } from '../bounded-read';
import { answer, Denied, jsonBody, type App } from '../requests';

/** Long enough to look through what an import would bring. */
const UPLOAD_KEPT_MS = 30 * MINUTE;

export function addFileRoutes(app: App, { home, execute }: Pick<Engine, 'home' | 'execute'>): void {
  async function newFolder(): Promise<string> {
    await mkdir(transitFolder(home), { recursive: true, mode: 0o700 });
    return mkdtemp(join(transitFolder(home), 'file-'));
  }
  // What cannot be removed now goes at the next start.
  const remove = (folder: string): void => void rm(folder, { recursive: true }).catch(() => {});

  app.post(WEB_PATHS.upload, async (context) => {
    const bytes = await readBounded(context.env.incoming, LIMITS.importBytes);
    if (bytes === null) throw new Denied('file_too_large');
    const name = (context.req.query('name') ?? '').slice(-60).replace(/[^\p{L}\p{N}.]/gu, '-');
    const folder = await newFolder();
    setTimeout(() => remove(folder), UPLOAD_KEPT_MS).unref();
    const path = join(folder, name.replace(/^\.*$/, 'file'));
    await writeFile(path, bytes, { mode: 0o600 });
    return answer(context, { ok: true, receipt: null, value: path });
  });

  app.post(WEB_PATHS.records, async (context) => {
    const filter = Object(await jsonBody(context)) as object;
    const folder = await newFolder();
    const path = join(folder, 'records.csv');
    const reply = await execute('export.records', { ...filter, path });
    if (!reply.ok) {
      remove(folder);
      return answer(context, reply);
    }
    const { records } = reply.value as OutputOf<'export.records'>;
    const file = createReadStream(path).on('close', () => remove(folder));
    return new Response(Readable.toWeb(file) as ReadableStream, {
      headers: { 'content-type': 'text/csv', [RECORD_COUNT_HEADER]: String(records) },
    });
  });
}
