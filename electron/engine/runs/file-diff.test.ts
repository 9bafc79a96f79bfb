import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { fileDiff } from './file-diff';

const folder = mkdtempSync(join(tmpdir(), 'belfry-diff-'));
afterAll(() => rmSync(folder, { recursive: true }));

function diffOf(
  content: string | Buffer,
  change: { text: string; replaces?: string; everywhere?: boolean },
) {
  writeFileSync(join(folder, 'file'), content);
  return fileDiff({ path: join(folder, 'file'), ...change });
}

test.each(['a\nb\n', 'a\r\nb\r\n', '\uFEFFa\nb\n'])(
  'an edit shows in its place in %j',
  async (content) => {
    expect(await diffOf(content, { replaces: 'b', text: '$&' })).toBe(
      '@@ -1,2 +1,2 @@\n a\n-b\n+$&',
    );
  },
);

test('a new file is all additions, and the same text is no change', async () => {
  expect(await fileDiff({ path: join(folder, 'new'), text: 'a\n' })).toMatch(/^@@.*@@\n\+a$/);
  expect(await diffOf('a\n', { text: 'a\n' })).toBe('');
});

test('an edit of several places shows each, if it asks for that', async () => {
  const edit = { replaces: 'a', text: 'b' };
  expect(await diffOf('a\na\n', { ...edit, everywhere: true })).toMatch(/-a\n-a\n\+b\n\+b$/);
  expect(await diffOf('a\na\n', edit)).toBeNull();
  expect(await diffOf('c\n', edit)).toBeNull();
});

test('what is no small text is not compared', async () => {
  expect(await fileDiff({ path: folder, text: 'a' })).toBeNull();
  for (const content of ['a\0', Buffer.from([0xff, 0xfe]), 'a'.repeat(2_000_000)])
    expect(await diffOf(content, { text: 'a' })).toBeNull();
});
