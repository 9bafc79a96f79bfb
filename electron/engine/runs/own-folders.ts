import { realpath } from 'node:fs/promises';
import { dirname } from 'node:path';
import { isWithin } from '../store/is-within';

/**
 * Whether the right to write in `workspace` reaches one of these folders: it holds one, or a link
 * on the way to one, or lies inside one. Belfry and DSH obey whoever can write in theirs.
 */
export async function reachesAny(workspace: string, folders: string[]): Promise<boolean> {
  const [root, inside, onTheWay] = await Promise.all([
    realpath(workspace).catch(() => workspace),
    existing(folders),
    existing([...new Set(folders.flatMap(withAncestors))]),
  ]);
  return (
    onTheWay.some((path) => isWithin(path, root)) || inside.some((path) => isWithin(root, path))
  );
}

async function existing(paths: string[]): Promise<string[]> {
  return (await Promise.all(paths.map((path) => realpath(path).catch(() => [])))).flat();
}

const withAncestors = (path: string): string[] =>
  dirname(path) === path ? [path] : [path, ...withAncestors(dirname(path))];
