import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { worktreesFolder } from '../worktree-path';

export const LEDGER = 'ledger.sqlite';
export const CHECK_STATE = 'check-state';
/** The folders that a backup holds whole. */
export const TREES = [worktreesFolder(''), CHECK_STATE];
export const JSON_FILES = ['tasks', 'settings', 'secrets'].flatMap((name) => [
  `${name}.json`,
  `${name}.copy.json`,
]);

/** All that a restore replaces. The API's address and tokens stay, so that scripts keep working. */
const REPLACED = [...JSON_FILES, LEDGER, `${LEDGER}-wal`, `${LEDGER}-shm`, ...TREES];

/** The name of the folder that holds the backup says how far a restore has got. */
const [READY, ARRIVING, LEAVING] = ['restore.ready', 'restore.arriving', 'restore.leaving'];

/** Puts an unpacked backup in place. Returns where the earlier data is kept, if there was any. */
export function swapIn(home: string, unpacked: string): string | null {
  renameSync(unpacked, join(home, READY));
  return finishRestore(home);
}

/** Whoever next locks the folder completes a restore that was cut short, so none is half done. */
export function finishRestore(home: string): string | null {
  const at = (name: string): string => join(home, name);
  if (existsSync(at(READY))) {
    mkdirSync(at(LEAVING), { recursive: true, mode: 0o700 });
    move(home, at(LEAVING));
    renameSync(at(READY), at(ARRIVING));
  }
  if (!existsSync(at(ARRIVING))) return null;
  move(at(ARRIVING), home);

  const hadData = existsSync(at(LEAVING)) && readdirSync(at(LEAVING)).length > 0;
  const kept = hadData ? at(`before-restore-${Date.now()}`) : null;
  if (kept) renameSync(at(LEAVING), kept);
  for (const name of [LEAVING, ARRIVING]) rmSync(at(name), { recursive: true, force: true });
  return kept;
}

function move(from: string, to: string): void {
  for (const name of REPLACED)
    if (existsSync(join(from, name))) renameSync(join(from, name), join(to, name));
}
