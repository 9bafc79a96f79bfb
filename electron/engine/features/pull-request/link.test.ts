import { expect, test } from 'vitest';
import { addressOf, webPageOf, withoutLogins } from './address';
import { filledIn, linkIn } from './link';
import { requestText } from './request-text';

const said = (...lines: string[]) => lines.map((line) => `remote: ${line}   `).join('\n');
const TEXT = { title: 'Fix & test', body: 'Done #1\n/merge' };

test.each([
  ['git@example.test:team/sub/app.git', 'https://example.test/team/sub/app'],
  ['ssh://git@example.test:2222/team/app.git/', 'https://example.test/team/app'],
  ['http://ada:secret@example.test:3000/team/app', 'http://example.test:3000/team/app'],
  ['C:\\work\\app.git', null],
  ['C:/work/app.git', null],
  ['/srv/git/a:b.git', null],
  ['file:///srv/app.git', null],
  ['helper::address', null],
])('the remote %s is at %s', (url, page) => {
  const address = addressOf(url);
  expect(address && webPageOf(address)).toBe(page);
});

test('no message repeats a login', () => {
  expect(withoutLogins("Password for 'https://a@b:token@example.test/x@y'")).toBe(
    "Password for 'https://example.test/x@y'",
  );
});

test.each([
  [
    '/o/r/pull/new/a/b',
    '/o/r/compare/release/2...a/b?expand=1&title=Fix+%26+test&body=Done+%231%0A%2Fmerge',
  ],
  ['/o/r/pulls/new/7', '/o/r/compare/release/2...7?expand=1&'],
  ['/o/r/compare/main...ada:a/b', '/o/r/compare/release/2...ada:a/b?expand=1&'],
  [
    '/o/r/-/merge_requests/new?merge_request%5Bsource_branch%5D=a',
    'description%5D=Done+%231%0A%5C%2Fmerge',
  ],
  ['/o/r/pull-requests/new?source=a&t=1', '/o/r/pull-requests/new?source=a&t=1'],
])('the form at %s is filled in', (path, expected) => {
  const alert = ['Found 2 vulnerabilities:', 'https://example.test/o/r/security'];
  const link = linkIn(
    said(...alert, 'To create a merge request, visit:', `https://example.test${path}`),
  );
  expect(link?.opened).toBe(false);
  expect(filledIn(link!.url, 'release/2', TEXT)).toContain(expected);
});

test('an open request is told from a form, and only a web page from the server is a link', () => {
  const url = 'https://example.test/o/r/-/merge_requests/12';
  expect(linkIn(said('View merge request for a:', url))).toEqual({ url, opened: true });
  expect(linkIn(said('Create a pull request:', 'javascript:alert(1)'))).toBeNull();
  expect(linkIn(`${said('No pull request here')}\nTo https://example.test/o/r.git`)).toBeNull();
});

test('a long answer is cut to what a link can carry', () => {
  const link = filledIn('https://example.test/o/r/pull/new/a', 'main', {
    ...TEXT,
    body: '好😀'.repeat(9000),
  });
  expect(link.length).toBeLessThanOrEqual(7000);
  expect(new URL(link).searchParams.get('body')).toMatch(/^(好😀){50,}好?…$/u);
});

test('the text has one line for a title, and no control character', () => {
  const run = (...subjects: string[]) =>
    ({
      taskName: 'Nightly\nfix',
      review: { commits: subjects.map((subject) => ({ subject })) },
    }) as never;
  expect(requestText(run('Mend the sum'), ['One\r\n\0\u001b[2J', 'Two'])).toEqual({
    title: 'Mend the sum',
    body: 'One\n[2J\n\n---\n\nTwo',
  });
  expect(requestText(run('a', 'b'), []).title).toBe('Nightly fix');
});

test('the text mentions nobody, and leaves code and addresses as they are', () => {
  const bodyOf = (answer: string) => requestText({ taskName: 'Fix', review: null }, [answer]).body;
  expect(bodyOf('@all, _@org/team_ and \\`@me\\`')).not.toMatch(/@\w/);
  const harmless = '`@types/node`, a@b.example, https://b.example/@scope\n```\n@Test\n```';
  expect(bodyOf(harmless)).toBe(harmless);
});
