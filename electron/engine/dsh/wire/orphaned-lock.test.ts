import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { HostRefusal } from '../host';
import { removeOrphanedLock } from './orphaned-lock';

const folder = mkdtempSync(join(tmpdir(), 'belfry lock-'));
afterAll(() => rmSync(folder, { recursive: true }));

test.each([
  ['settings.yaml.lock', '2000000000\n', true],
  ['settings.yaml.lock', '', true],
  ['settings.yaml.lock', `${process.pid}\n`, false],
  ['settings.yaml.lock', 'not a process id', false],
  ['yarn.lock', '', false],
])('%s holding %j is removed: %s', async (name, content, removed) => {
  const path = join(folder, name);
  writeFileSync(path, content);
  const message = `atomic-write: timed out waiting for the writer lock at ${path}`;
  expect(await removeOrphanedLock(new HostRefusal('settings-rejected', message))).toBe(removed);
  expect(existsSync(path)).toBe(!removed);
});
