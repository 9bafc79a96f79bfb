import { chmodSync, existsSync, mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { removeFolder } from '../../electron/engine/features/worktree/files';

const NOBODY = 65_534;

test('a copy is removed although a tool has left read-only folders in it', async () => {
  // No mode stands in root's way.
  if (process.geteuid?.() === 0) {
    process.seteuid?.(NOBODY);
    onTestFinished(() => process.seteuid?.(0));
  }
  const copy = mkdtempSync(join(tmpdir(), 'belfry-copy-'));
  mkdirSync(join(copy, 'cache/module'), { recursive: true });
  writeFileSync(join(copy, 'cache/module/go.mod'), '');
  for (const folder of ['cache/module', 'cache']) chmodSync(join(copy, folder), 0o555);
  await removeFolder(copy);
  expect(existsSync(copy)).toBe(false);
});
