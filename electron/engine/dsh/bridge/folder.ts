// `$DSH_HOME/belfry`: the bridge's code, the hosts that run it, and the keys that it obeys.
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { SECOND } from '../../../../shared/time';
import { hashOf, newSecret } from '../../store/random-secret';
import { hasEntry } from '../integrations/patch-file';
import { isLoopback, parseAddress, type Address } from '../link/address';
import { pidExists } from '../pid';
import { HOSTS_FOLDER, KEYS_FOLDER, OPEN_PATH, type Key } from './contract';

/** Of its entry in DSH's patch list. */
export const ENTRY_ID = 'belfry';
export const hasBridge = (dshHome: string): boolean => hasEntry(dshHome, ENTRY_ID);

export const bridgeFolder = (dshHome: string): string => join(dshHome, 'belfry');
export const bridgeFile = (dshHome: string): string => join(bridgeFolder(dshHome), 'bridge.mjs');

/** The files in a folder whose names begin with a process id. Those of dead processes are removed. */
function filesOfTheLiving(folder: string): { file: string; pid: number }[] {
  return (existsSync(folder) ? readdirSync(folder) : []).flatMap((name) => {
    const entry = { file: join(folder, name), pid: parseInt(name) };
    if (pidExists(entry.pid)) return entry;
    rmSync(entry.file, { force: true, recursive: true });
    return [];
  });
}

/** The hosts that the bridge has announced, the latest first. */
export function announcedHosts(dshHome: string): (Address & { pid: number })[] {
  return filesOfTheLiving(join(bridgeFolder(dshHome), HOSTS_FOLDER))
    .flatMap(({ file, pid }) => {
      try {
        return { ...parseAddress(readFileSync(file, 'utf8')), pid, at: statSync(file).mtimeMs };
      } catch {
        // It is being written, or its host has just ended.
        return [];
      }
    })
    .filter(({ origin }) => isLoopback(origin))
    .sort((a, b) => b.at - a.at);
}

export function isAnnounced(dshHome: string, origin: string): boolean {
  const { port } = new URL(origin);
  return (
    isLoopback(origin) && announcedHosts(dshHome).some((host) => host.origin.endsWith(`:${port}`))
  );
}

/** The bridge's link to one conversation, if the host at `origin` runs the bridge. */
export const browserUrl = (
  dshHome: string,
  origin: string,
  conversationId: string,
): string | null =>
  isAnnounced(dshHome, origin)
    ? `${origin}${OPEN_PATH}#${encodeURIComponent(conversationId)}`
    : null;

/** DSH loads the bridge this soon after its own start, or after the bridge was written. */
const LOADED_WITHIN_MS = 6 * SECOND;

/** Whether a bridge that is not there yet is worth waiting for. */
export function mayBeLoading(dshHome: string, connectedAt = 0): boolean {
  const written = statSync(bridgeFile(dshHome), { throwIfNoEntry: false });
  const isRecent = (at: number): boolean => Math.abs(Date.now() - at) < LOADED_WITHIN_MS;
  return written !== undefined && [written.mtimeMs, connectedAt].some(isRecent);
}

const KEY: Key = { pid: process.pid, secret: newSecret() };

/** Has the bridge obey this process. Null if this folder has no bridge. */
export function bridgeKey(dshHome: string): Key | null {
  if (!existsSync(bridgeFile(dshHome))) return null;
  const keys = join(bridgeFolder(dshHome), KEYS_FOLDER);
  const ours = filesOfTheLiving(keys).find(({ pid }) => pid === KEY.pid);
  if (!ours || readFileSync(ours.file, 'utf8') !== hashOf(KEY.secret)) {
    mkdirSync(keys, { recursive: true, mode: 0o700 });
    writeFileSync(join(keys, String(KEY.pid)), hashOf(KEY.secret), { mode: 0o600 });
  }
  return KEY;
}
