import { expect, test } from 'vitest';
import type { Author, Change } from './authorship';
import { weighHabits } from './habits';

/** The verdict on the last of these new files, each of which is judged after the one before. */
function verdict(...files: [string, Author][]) {
  let result: ReturnType<typeof weighHabits> = { authors: new Map(), habits: [] };
  for (const [path, author] of files)
    result = weighHabits(new Map([[{ path, at: 0, isNew: true }, author]]), result.habits);
  return [...result.authors.values()][0];
}

const late = (path: string): [string, Author] => [path, 'probably-run'];

test("a file that comes as a command ends is the task's own only once that is a habit", () => {
  expect(verdict(late('report-01.txt'))).toBe('anyone');
  expect(verdict(late('report-01.txt'), late('report-02.txt'))).toBe('probably-run');
  expect(verdict(late('report-01.txt'), late('invoice.txt'))).toBe('anyone');
});

test('files like those that the user adds never become a habit', () => {
  expect(verdict(['scan-1.pdf', 'user'], late('scan-2.pdf'), late('scan-3.pdf'))).toBe('anyone');
});

test("one file more than the task's habit may be the user's", () => {
  const together = (...paths: string[]) =>
    new Map<Change, Author>(paths.map((path) => [{ path, at: 0, isNew: true }, 'probably-run']));
  const { habits } = weighHabits(together('page-1.md', 'page-2.md'), []);
  const verdicts = (...paths: string[]) =>
    new Set(weighHabits(together(...paths), habits).authors.values());
  expect(verdicts('page-3.md', 'page-4.md')).toEqual(new Set(['probably-run']));
  expect(verdicts('page-3.md', 'page-4.md', 'page-99.md')).toEqual(new Set(['anyone']));
});
