// A host that is killed while it writes its settings leaves their lock file behind. DSH 0.1
// never removes one, so every later change of settings fails, the user's own included.
import { readFile, rm } from 'node:fs/promises';
import { HostRefusal } from '../host';
import { pidExists } from '../pid';

const LOCK_IN_MESSAGE = /writer lock at (.*[\\/]settings\.\w+\.lock)$/;

/** Removes the lock that DSH timed out on, if it is on this machine and its owner is dead. */
export async function removeOrphanedLock(error: unknown): Promise<boolean> {
  const path = error instanceof HostRefusal ? LOCK_IN_MESSAGE.exec(error.message)?.[1] : undefined;
  if (path === undefined) return false;
  // It is empty if its owner died before writing its process id.
  const owner = await readFile(path, 'utf8').catch(() => null);
  if (owner === null || !/^\d*\s*$/.test(owner) || pidExists(Number(owner))) return false;
  await rm(path, { force: true });
  return true;
}
