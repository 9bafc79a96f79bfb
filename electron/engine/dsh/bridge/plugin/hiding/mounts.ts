import { readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { isWithin } from '../../../../store/is-within';
import { entriesOf, type Hidden } from './places';
import { closingWaysOut } from './ways-out';

/**
 * Adds the mounts that hide things to a command line of bubblewrap. Any other stays as it is.
 * A folder is emptied and filled again, as a cover on a file falls off when that file is replaced.
 */
export function withMounts(argv: string[], hidden: Hidden): string[] {
  const options = argv.slice(0, Math.max(0, argv.indexOf('--')));
  if (!options.includes('--ro-bind')) return argv;
  const folders = [...new Set(hidden.folders.map(({ path }) => path))];

  const refilled = folders.flatMap((folder) => [
    ...['--tmpfs', folder],
    ...entriesOf(folder).flatMap((entry) => {
      const path = join(folder, entry.name);
      if (hidden.has(path)) return [];
      return entry.isSymbolicLink()
        ? ['--symlink', readlinkSync(path), path]
        : ['--ro-bind-try', path, path];
    }),
  ]);
  // A run's worktree lies in the data folder, and must be made writable again.
  const writable = options.flatMap((option, at) => {
    const path = options[at + 2] ?? '';
    const isCovered = folders.some((folder) => path !== folder && isWithin(path, folder));
    return option === '--bind' && isCovered && !hidden.has(path) ? options.slice(at, at + 3) : [];
  });
  return [
    ...options,
    ...refilled,
    ...writable,
    ...hidden.files.flatMap((file) => ['--ro-bind', '/dev/null', file]),
    ...closingWaysOut([...options, ...refilled]),
    ...folders.flatMap((folder) => ['--remount-ro', folder]),
    ...argv.slice(options.length),
  ];
}
