import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test, vi } from 'vitest';
import { LIMITS } from '../../../../shared/limits';
import { DEFAULT_OPTIONS } from '../../../../shared/task';
import { readStore } from './read-store';

const folder = mkdtempSync(join(tmpdir(), 'belfry-import-'));
afterAll(() => rmSync(folder, { recursive: true }));

function read(json: string) {
  writeFileSync(join(folder, 'store.json'), json);
  return readStore(join(folder, 'store.json'));
}

test.each([
  ['nested', () => '['.repeat(20e6) + ']'.repeat(20e6)],
  ['flat', () => `[${'{},'.repeat(13e6)}{}]`],
])('40 MB of %s containers is refused without being parsed', async (_, json) => {
  const parse = vi.spyOn(JSON, 'parse');
  await expect(read(json())).rejects.toThrow('nested far deeper');
  expect(parse.mock.calls.filter(([text]) => text.length > 1e6)).toHaveLength(0);
  parse.mockRestore();
});

test('the most tasks that Belfry holds are read, whatever brackets their texts have', async () => {
  const task = { ...DEFAULT_OPTIONS, name: 'C:\\', prompt: `"${'[{,'.repeat(300)}` };
  const tasks = Array(LIMITS.tasks).fill(task);
  const { rows } = await read(JSON.stringify({ format: 'belfry-tasks', version: 1, tasks }));
  expect(rows).toHaveLength(LIMITS.tasks);
});
