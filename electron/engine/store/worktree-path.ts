import { join, posix, win32 } from 'node:path';

export const worktreesFolder = (home: string): string => join(home, 'worktrees');

/** What is stored of a worktree's path: its last two names, so that the data folder can move. */
export function storedWorktreePath(path: string): string {
  const { sep } = /^(?:[a-z]:|\\)\\/i.test(path) ? win32 : posix;
  return path.split(sep).slice(-2).join('/');
}

/** Where a worktree is now. Version 0.1.0 stored whole paths, which end in the same two names. */
export const locateWorktree = (home: string, stored: string): string =>
  join(worktreesFolder(home), storedWorktreePath(stored));
