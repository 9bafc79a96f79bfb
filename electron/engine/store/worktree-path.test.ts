import { join } from 'node:path';
import { expect, test } from 'vitest';
import { locateWorktree, storedWorktreePath } from './worktree-path';

test.each([
  '/home/li/.config/belfry/worktrees/run/我的 app-belfry',
  String.raw`C:\Users\Li\Belfry\worktrees\run\我的 app-belfry`,
  String.raw`\\server\share\worktrees\run\我的 app-belfry`,
  'run/我的 app-belfry',
])('%s is found in the data folder, wherever that is now', (path) => {
  expect(storedWorktreePath(path)).toBe('run/我的 app-belfry');
  expect(locateWorktree('new', path)).toBe(join('new', 'worktrees', 'run', '我的 app-belfry'));
});
