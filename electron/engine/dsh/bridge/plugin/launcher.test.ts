import { expect, test } from 'vitest';
import { alsoWriting } from './launcher';

test('Landlock and Seatbelt are told of a second folder in their own words', () => {
  const landlock = ['landlock-run', '--ro', '/', '--rw', '/app'];
  expect(alsoWriting(landlock, '/state')).toEqual([...landlock, '--rw', '/state']);
  expect(alsoWriting(['sandbox-exec', '-p', '(deny file-write*)'], '/a "b"')).toEqual([
    'sandbox-exec',
    '-p',
    String.raw`(deny file-write*) (allow file-write* (subpath "/a \"b\""))`,
  ]);
});
