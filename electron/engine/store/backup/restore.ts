import { chmodSync, existsSync, mkdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { backupMessages } from '../../../../shared/messages/backup';
import { explain } from '../../../../shared/messages/engine';
import { pathProblems } from '../../../../shared/messages/files';
import { invalid } from '../../../../shared/refusal';
import type { Text } from '../../../../shared/text';
import { lockFolder } from '../folder-lock';
import { markRestored } from '../provenance';
import type { KeySources } from '../sealing/data-keys';
import { storageRefusal } from '../storage-errors';
import { openStores } from '../stores';
import { isBackup, unpack } from './archive';
import { finishRestore, JSON_FILES, LEDGER, swapIn, TREES } from './swap';

export interface Restored {
  takenAt: string;
  tasks: number;
  /** A data folder of its own, with all that was replaced. Null if there was nothing. */
  previous: string | null;
  /** Why its secrets cannot be opened here, or are not sealed. They are restored all the same. */
  warning: Text | null;
}

/** Replaces the data with a backup's, once that has proved whole. Refused while an engine runs. */
export async function restore(home: string, file: string, keys: KeySources): Promise<Restored> {
  if (!existsSync(file)) throw invalid('file', pathProblems.missing(file));
  if (!statSync(file).isFile() || !(await isBackup(file)))
    throw invalid('file', backupMessages.notABackup(file));

  const unlock = lockFolder(home);
  const unpacked = join(home, 'restore.unpacking');
  try {
    finishRestore(home);
    rmSync(unpacked, { recursive: true, force: true });
    mkdirSync(unpacked, { mode: 0o700 });
    const { takenAt } = await unpack(file, unpacked);
    if (!existsSync(join(unpacked, LEDGER))) throw invalid('file', backupMessages.damaged(file));
    makePrivate(unpacked);
    const adopted = await adopt(unpacked, takenAt, keys);
    return { takenAt, ...adopted, previous: swapIn(home, unpacked) };
  } catch (error) {
    throw storageRefusal(error, home) ?? error;
  } finally {
    rmSync(unpacked, { recursive: true, force: true });
    unlock();
  }
}

function makePrivate(folder: string): void {
  for (const name of [...JSON_FILES, LEDGER, ...TREES]) {
    const path = join(folder, name);
    if (existsSync(path)) chmodSync(path, TREES.includes(name) ? 0o700 : 0o600);
  }
}

/** Opens it as an engine would, which refuses what this Belfry cannot use. */
async function adopt(
  folder: string,
  takenAt: string,
  keys: KeySources,
): Promise<Pick<Restored, 'tasks' | 'warning'>> {
  const stores = openStores(folder, keys);
  try {
    markRestored(stores.ledger, Date.parse(takenAt), Date.now());
    await stores.secrets.settle();
    const { trouble } = stores.secrets.status();
    const warning = trouble && explain({ label: trouble.title, advice: trouble.advice });
    return { tasks: stores.tasks.all().length, warning };
  } finally {
    stores.close();
  }
}
