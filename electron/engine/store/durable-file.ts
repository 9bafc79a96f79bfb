import { closeSync, fsyncSync, openSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

const RENAME_TRIES = 10;
const HELD_BY_SCANNER = ['EPERM', 'EACCES', 'EBUSY'];

/**
 * Gives each private file this content, in order. All are on disk before the first is replaced,
 * so a full disk changes none of them.
 */
export function writeDurably(
  paths: string[],
  content: string | Uint8Array,
  platform = process.platform,
): void {
  const staged = (path: string): string => `${path}.writing`;
  try {
    for (const path of paths) writeFileSync(staged(path), content, { mode: 0o600, flush: true });
    for (const path of paths) rename(staged(path), path, platform);
  } catch (error) {
    for (const path of paths) rmSync(staged(path), { force: true });
    throw error;
  }
  // Windows cannot open a folder, and journals the rename by itself.
  if (platform !== 'win32') new Set(paths.map(dirname)).forEach(syncFolder);
}

function rename(from: string, to: string, platform: NodeJS.Platform): void {
  for (let tries = 1; ; tries++) {
    try {
      return renameSync(from, to);
    } catch (error) {
      const passing =
        platform === 'win32' &&
        HELD_BY_SCANNER.includes((error as NodeJS.ErrnoException).code ?? '');
      if (!passing || tries === RENAME_TRIES) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10 * tries);
    }
  }
}

function syncFolder(folder: string): void {
  const handle = openSync(folder, 'r');
  try {
    fsyncSync(handle);
  } finally {
    closeSync(handle);
  }
}

/** Moves a damaged file out of the way, and says where to. */
export function setAside(path: string): string {
  const aside = `${path}.damaged-${Date.now()}`;
  renameSync(path, aside);
  return aside;
}
