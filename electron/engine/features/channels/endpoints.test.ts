import { expect, it } from 'vitest';
import type { TypedEndpoint } from '../../../../shared/channel';
import { editedEndpoint, smtpServerOf } from './endpoints';

const mail = (typed: TypedEndpoint) =>
  editedEndpoint('email', { url: 'mail.test', to: 'you@example.test', ...typed }, null);
const login = { user: 'me@example.test', secret: 'p@ss' };

it.each([
  [' mail.test\n', 'smtps://mail.test:465'],
  ['mail.test:465', 'smtps://mail.test:465'],
  ['mail.test:587', 'smtp://mail.test:587'],
  ['smtp://mail.test', 'smtp://mail.test:587'],
  ['smtps://mail.test:2465/', 'smtps://mail.test:2465'],
])('reads the mail server %j', (url, stored) => {
  expect(mail({ url }).url).toBe(stored);
});

it('takes a login out of the address, and keeps it when only the recipients change', () => {
  const stored = mail({ url: 'smtps://me@example.test:p%40ss@mail.test' });
  expect(stored).toMatchObject({ url: 'smtps://mail.test:465', ...login });
  const to = 'Team <team@example.test>，you@example.test';
  expect(editedEndpoint('email', { to }, stored)).toEqual({
    ...stored,
    to: 'team@example.test,you@example.test',
  });
});

it('lets a password leave the computer only inside TLS', () => {
  const serverAt = (url: string) => smtpServerOf(mail({ url, ...login }));
  expect(serverAt('mail.test:25')).toMatchObject({ requireTLS: true, ignoreTLS: false });
  expect(serverAt('localhost:25')).toMatchObject({ requireTLS: false });
});

it("takes Telegram's token and chat apart, or in the address of a method", () => {
  const whole = { url: 'https://api.telegram.org/', secret: '12:a-B', to: '-100' };
  expect(editedEndpoint('telegram', { secret: 'bot12:a-B ', to: ' -100' }, null)).toEqual(whole);
  const url = 'https://api.telegram.org/bot12:a-B/sendMessage?chat_id=-100';
  expect(editedEndpoint('telegram', { url }, null)).toEqual(whole);
});

it.each([
  ['email', { url: 'https://mail.test', to: 'you@example.test' }, 'url'],
  ['email', { to: 'you@example.test' }, 'url'],
  ['email', { url: 'mail.test' }, 'to'],
  ['email', { url: 'mail.test', to: 'you@example.test\r\nBcc: x@example.test' }, 'to'],
  ['email', { url: 'mail.test', to: 'you@example.test', secret: 'p' }, 'user'],
  ['email', { url: 'mail.test', to: 'you@example.test', user: 'me' }, 'secret'],
  ['telegram', { secret: '12:a/../b', to: '1' }, 'secret'],
  ['telegram', { secret: '12:a', to: 'my chat' }, 'to'],
  ['slack', { url: 'https://example.test/', to: '#team' }, 'to'],
] as const)('refuses for %s %j at its %s', (kind, typed, field) => {
  expect(() => editedEndpoint(kind, typed, null)).toThrow(
    expect.objectContaining({ problem: expect.objectContaining({ field }) }),
  );
});
