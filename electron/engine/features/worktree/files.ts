// Plain work on the files of a checkout, none of which follows a link.
import { chmod, lstat, readdir, rm, rmdir } from 'node:fs/promises';
import { join, posix } from 'node:path';

/** The folders that lead to a path, innermost first. */
export function foldersAbove(path: string): string[] {
  const folder = posix.dirname(path);
  return folder === '.' ? [] : [folder, ...foldersAbove(folder)];
}

/** Those that are files or links. */
export const filesAmong = (root: string, paths: string[]): Promise<string[]> =>
  ofKind(root, paths, false);

export const foldersAmong = (root: string, paths: string[]): Promise<string[]> =>
  ofKind(root, paths, true);

/** It reads each folder once, which is quicker than asking of each path. */
async function ofKind(root: string, paths: string[], folders: boolean): Promise<string[]> {
  const listings = new Map<string, Promise<Map<string, boolean>>>();
  async function read(folder: string): Promise<Map<string, boolean>> {
    if (folder !== '.' && (await isFolder(folder)) !== true) return new Map();
    const entries = await readdir(join(root, folder), { withFileTypes: true });
    const usable = entries.filter((it) => it.isFile() || it.isSymbolicLink() || it.isDirectory());
    return new Map(usable.map((entry) => [entry.name.normalize(), entry.isDirectory()]));
  }
  async function isFolder(path: string): Promise<boolean | undefined> {
    const folder = posix.dirname(path);
    if (!listings.has(folder)) listings.set(folder, read(folder));
    return (await listings.get(folder))?.get(posix.basename(path).normalize());
  }
  const kinds = await Promise.all(paths.map(isFolder));
  return paths.filter((_, index) => kinds[index] === folders);
}

/** Like git, removes the folders that this leaves empty. */
export async function removeFile(root: string, file: string): Promise<void> {
  await rm(join(root, file), { force: true });
  try {
    for (const folder of foldersAbove(file)) await rmdir(join(root, folder));
  } catch {
    // The first folder that holds something else ends the climb.
  }
}

export async function removeFolder(folder: string): Promise<void> {
  const remove = (): Promise<void> => rm(folder, { recursive: true, force: true, maxRetries: 3 });
  await remove().catch(async (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EACCES') throw error;
    await makeWritable(folder);
    await remove();
  });
}

/** Tools such as Go leave read-only folders, from which nothing can be deleted. */
async function makeWritable(folder: string): Promise<void> {
  const entries = await chmod(folder, 0o700)
    .then(() => readdir(folder, { withFileTypes: true }))
    .catch(() => []);
  for (const entry of entries)
    if (entry.isDirectory()) await makeWritable(join(folder, entry.name));
}

/** The size of its files. What vanishes meanwhile counts for nothing. */
export async function bytesIn(folder: string): Promise<number> {
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
  const files = entries.filter((entry) => !entry.isDirectory());
  const found = await Promise.allSettled(files.map(({ name }) => lstat(join(folder, name))));
  let bytes = found.reduce((sum, it) => sum + (it.status === 'fulfilled' ? it.value.size : 0), 0);
  for (const entry of entries)
    if (entry.isDirectory()) bytes += await bytesIn(join(folder, entry.name));
  return bytes;
}
