// What a run may not see: the sealed secrets, DSH's credentials, and the ways to their keys.
import { readdirSync, realpathSync, type Dirent } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { delimiter, join, relative, sep } from 'node:path';
import { ifPossible } from '../../../../store/if-possible';
import { isWithin } from '../../../../store/is-within';
import type { SecretPlaces } from '../../contract';

interface Folder {
  path: string;
  hides(name: string): boolean;
}

const SECRETS_AND_COPIES = /^(secrets\.|before-restore-|restore\.)/i;
const DSH_CREDENTIALS = /^\.(credentials\.|env$)/i;

export const realPath = (path: string): string | undefined =>
  ifPossible(() => realpathSync.native(path));

/** As the disk is now, so it is not kept for long. Every path in it is free of links. */
export class Hidden {
  /** A folder comes before those that lie in it. */
  readonly folders: Folder[];
  /** Single files elsewhere: a bus's socket, or what a hidden link leads to. */
  readonly files: string[];

  constructor(places: SecretPlaces, dshHome: string, workspace = '') {
    const { env } = process;
    const secretive = [
      ...folderAt(places.dataFolder, (name) => SECRETS_AND_COPIES.test(name)),
      ...folderAt(dshHome, (name) => DSH_CREDENTIALS.test(name)),
      ...folderAt(places.credentialsFolder, () => true),
    ];
    const runtime = [env.XDG_RUNTIME_DIR, `/run/user/${process.getuid?.()}`].flatMap((path) =>
      runtimeFolderAt(path, [workspace, ...(env.PATH ?? '').split(delimiter)]),
    );
    this.folders = [...secretive, ...runtime].sort((a, b) => a.path.length - b.path.length);
    this.files = [places.busAddress, env.DBUS_SESSION_BUS_ADDRESS]
      .flatMap(socketsOf)
      .concat(secretive.flatMap(hiddenLinksIn))
      .flatMap((path) => realPath(path) ?? [])
      .filter((path) => !this.#isInFolder(path));
  }

  has(path: string): boolean {
    return this.#isInFolder(path) || this.files.includes(path);
  }

  #isInFolder(path: string): boolean {
    return this.folders.some((folder) => {
      const [name] = isWithin(path, folder.path) ? relative(folder.path, path).split(sep) : [];
      return name && folder.hides(name);
    });
  }
}

export const entriesOf = (folder: string): Dirent[] =>
  ifPossible(() => readdirSync(folder, { withFileTypes: true })) ?? [];

function folderAt(given: string | undefined, hides: Folder['hides']): Folder[] {
  const path = given && realPath(given);
  return path ? [{ path, hides }] : [];
}

/** It holds the desktop's sockets. What is `needed` stays: fnm, for one, puts Node there. */
function runtimeFolderAt(path: string | undefined, needed: string[]): Folder[] {
  // A container may name its home or temporary folder instead of a folder for the purpose.
  if (!path || [homedir(), tmpdir()].some((it) => isWithin(it, join(path, '.')))) return [];
  return folderAt(path, (name) => !needed.some((it) => isWithin(it, join(path, name))));
}

const hiddenLinksIn = (folder: Folder): string[] =>
  entriesOf(folder.path)
    .filter((entry) => entry.isSymbolicLink() && folder.hides(entry.name))
    .map(({ name }) => join(folder.path, name));

const socketsOf = (busAddress = ''): string[] =>
  [...busAddress.matchAll(/[:,]path=([^,;]+)/g)].map(([, path = '']) => decodeURIComponent(path));
