import { chmodSync, mkdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { storageMessages } from '../../../shared/messages/storage';
import { Refusal } from '../../../shared/refusal';
import { openPrivateDatabase } from './database';
import { isLocked } from './storage-errors';

const WAIT_FOR_DYING_ENGINE_MS = 1000;

/**
 * Claims the data folder for this engine, and returns the way to release it. SQLite's file lock
 * serves, because the system drops it however the process ends.
 */
export function lockFolder(home: string): () => void {
  mkdirSync(home, { recursive: true });
  chmodSync(home, statSync(home).mode & 0o700);
  const lock = openPrivateDatabase(join(home, 'engine.lock'));
  try {
    lock.exec(
      `PRAGMA busy_timeout = ${WAIT_FOR_DYING_ENGINE_MS}; PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE`,
    );
  } catch (error) {
    lock.close();
    throw isLocked(error) ? new Refusal('conflict', storageMessages.secondEngine(home)) : error;
  }
  return () => lock.close();
}
