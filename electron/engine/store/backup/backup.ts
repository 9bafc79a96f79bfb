import { randomUUID } from 'node:crypto';
import { chmodSync, existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { copyFile, mkdir, mkdtemp, readdir, readlink, rename, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join, posix } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { isDeepStrictEqual } from 'node:util';
import { backupMessages } from '../../../../shared/messages/backup';
import { invalid, Refusal } from '../../../../shared/refusal';
import { toIso } from '../../../../shared/time';
import type { KeySources } from '../sealing/data-keys';
import { Secrets } from '../secrets';
import { isDamaged, storageRefusal } from '../storage-errors';
import { isBackup, pack, type Manifest } from './archive';
import { JSON_FILES, LEDGER, TREES } from './swap';

const TRIES = 5;
const LEDGER_PATIENCE_MS = 10_000;

export interface BackedUp {
  takenAt: string;
  /** What it takes to read the secrets in it. Null if there are none. */
  secrets: ReturnType<Secrets['opensWith']>;
}

/** Writes the data folder to one private file. It only reads, so an engine may be running. */
export async function backUp(home: string, file: string, keys: KeySources): Promise<BackedUp> {
  if (!existsSync(join(home, LEDGER)))
    throw new Refusal('unavailable', backupMessages.noData(home));
  await checkReplaceable(file);
  const copy = await mkdtemp(join(tmpdir(), 'belfry-backup-'));
  const unfinished = `${file}.${randomUUID()}.writing`;
  const refusing = (folder: string) => (error: unknown) => {
    throw storageRefusal(error, folder) ?? error;
  };
  try {
    const manifest = await copyData(home, copy).catch((error: unknown) =>
      refusing(isDamaged(error) ? home : tmpdir())(error),
    );
    const secrets = await sealSecrets(copy, keys);
    await pack(copy, manifest, unfinished).catch(refusing(dirname(file)));
    await rename(unfinished, file);
    return { takenAt: manifest.takenAt, secrets };
  } finally {
    for (const path of [copy, unfinished]) await rm(path, { recursive: true, force: true });
  }
}

/** Seals what an earlier version left in the clear, and lets a key that is given open the copy. */
async function sealSecrets(copy: string, keys: KeySources): Promise<BackedUp['secrets']> {
  const secrets = new Secrets(copy, () => {}, keys);
  try {
    const flaw = keys.given?.flaw;
    if (flaw && secrets.opensWith() === 'keychain') throw new Refusal('invalid', flaw);
    // Otherwise there is nothing to change, and a nightly backup need not wake the keychain.
    if (keys.given || secrets.opensWith() === 'clear') await secrets.settle();
    return secrets.opensWith();
  } finally {
    secrets.close();
  }
}

/** A nightly backup replaces the last one. A slip of the hand must replace nothing else. */
async function checkReplaceable(file: string): Promise<void> {
  if (!existsSync(dirname(file)) || !statSync(dirname(file)).isDirectory())
    throw invalid('file', backupMessages.noFolder(dirname(file)));
  const found = statSync(file, { throwIfNoEntry: false });
  if (found && !(found.isFile() && (found.size === 0 || (await isBackup(file)))))
    throw invalid('file', backupMessages.inTheWay(file));
}

async function copyData(home: string, copy: string): Promise<Manifest> {
  const takenAt = toIso(Date.now());
  await copyStores(home, copy);
  // After the ledger, so that every worktree that it knows of has been made.
  const links: Manifest['links'] = [];
  for (const tree of TREES) await copyTree({ home, copy, links }, tree).catch(unlessGone);
  return { takenAt, links };
}

/** The ledger as of one instant, with the JSON files as they were at that instant. */
async function copyStores(home: string, copy: string): Promise<void> {
  const readJson = (): [string, Buffer][] =>
    JSON_FILES.filter((name) => existsSync(join(home, name))).map((name) => [
      name,
      readFileSync(join(home, name)),
    ]);
  for (let tries = 0; tries < TRIES; tries++) {
    await rm(join(copy, LEDGER), { force: true });
    const files = readJson();
    const ledger = new DatabaseSync(join(home, LEDGER), { timeout: LEDGER_PATIENCE_MS });
    try {
      ledger.prepare('VACUUM INTO ?').run(join(copy, LEDGER));
    } finally {
      ledger.close();
    }
    if (!isDeepStrictEqual(files, readJson())) continue;
    // Private too for someone who unpacks the backup by hand.
    for (const [name, content] of files) writeFileSync(join(copy, name), content, { mode: 0o600 });
    return chmodSync(join(copy, LEDGER), 0o600);
  }
  throw new Refusal('conflict', backupMessages.busy);
}

async function copyTree(
  into: { home: string; copy: string; links: Manifest['links'] },
  folder: string,
): Promise<void> {
  const { home, copy, links } = into;
  const entries = await readdir(join(home, folder), { withFileTypes: true });
  await mkdir(join(copy, folder));
  for (const entry of entries) {
    const path = posix.join(folder, entry.name);
    try {
      if (entry.isDirectory()) await copyTree(into, path);
      else if (entry.isFile()) await copyFile(join(home, path), join(copy, path));
      else if (entry.isSymbolicLink()) links.push([path, await readlink(join(home, path))]);
    } catch (error) {
      unlessGone(error);
    }
  }
}

/** An agent may be at work in a worktree, and deleting files. */
function unlessGone(error: unknown): void {
  if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
}
