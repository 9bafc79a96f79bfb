import { createReadStream, createWriteStream } from 'node:fs';
import { open, readdir, readFile, realpath, symlink, writeFile } from 'node:fs/promises';
import { dirname, join, sep } from 'node:path';
import { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { constants, createGunzip, gunzipSync } from 'node:zlib';
import { create, extract } from 'tar';
import * as z from 'zod';
import { backupMessages } from '../../../../shared/messages/backup';
import { storageMessages } from '../../../../shared/messages/storage';
import { invalid, Refusal } from '../../../../shared/refusal';
import { instant } from '../../../../shared/schemas';
import { storageRefusal } from '../storage-errors';
import { TREES } from './swap';

/** The first entry of every backup. */
const MANIFEST = 'belfry-backup.json';
const VERSION = 1;

const manifestSchema = z.object({
  takenAt: instant,
  /** Each symbolic link and its target. tar would refuse those that lead out of the folder. */
  links: z.array(z.tuple([z.string(), z.string()])),
});
export type Manifest = z.output<typeof manifestSchema>;

/** Writes a folder to a new, private .tar.gz file. */
export async function pack(folder: string, manifest: Manifest, file: string): Promise<void> {
  const names = await readdir(folder);
  await writeFile(join(folder, MANIFEST), JSON.stringify({ version: VERSION, ...manifest }));
  await pipeline(
    create({ cwd: folder, gzip: true, portable: true, strict: true }, [MANIFEST, ...names]),
    createWriteStream(file, { flags: 'wx', mode: 0o600, flush: true }),
  );
}

/** Judges by its first bytes only. */
export async function isBackup(file: string): Promise<boolean> {
  const handle = await open(file);
  const { buffer, bytesRead } = await handle.read().finally(() => handle.close());
  try {
    const start = gunzipSync(buffer.subarray(0, bytesRead), {
      finishFlush: constants.Z_SYNC_FLUSH,
    });
    return start.toString('latin1', 0, MANIFEST.length) === MANIFEST;
  } catch {
    return false;
  }
}

/** Fills an empty folder from a backup, or refuses one that is not whole. */
export async function unpack(file: string, folder: string): Promise<Manifest> {
  try {
    // tar stops at its last entry, and so would never reach the checksum.
    const nowhere = new Writable({ write: (_chunk, _encoding, done) => done() });
    await pipeline(createReadStream(file), createGunzip(), nowhere);
    await extract({
      file,
      cwd: folder,
      strict: true,
      preserveOwner: false,
      // A ledger that is mostly free pages shrinks further than tar expects of an honest file.
      maxDecompressionRatio: Infinity,
      filter: (_path, entry) => 'type' in entry && ['File', 'Directory'].includes(entry.type),
    });
    const json: unknown = JSON.parse(await readFile(join(folder, MANIFEST), 'utf8'));
    const { version } = z.object({ version: z.int() }).parse(json);
    if (version > VERSION) throw new Refusal('storage', storageMessages.newer(file, version));
    const manifest = manifestSchema.parse(json);
    await makeLinks(await realpath(folder), manifest.links);
    return manifest;
  } catch (error) {
    if (error instanceof Refusal || storageRefusal(error, folder)) throw error;
    throw invalid('file', backupMessages.damaged(file));
  }
}

async function makeLinks(folder: string, links: Manifest['links']): Promise<void> {
  for (const [path, target] of links) {
    const parent = await realpath(dirname(join(folder, path)));
    if (!TREES.some((tree) => parent.startsWith(join(folder, tree) + sep)))
      throw new Error('a link lies outside');
    await symlink(target, join(folder, path));
  }
}
