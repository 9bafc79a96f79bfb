import { describe, expect, test } from 'vitest';
import { parseAddress } from './address';

const origin = 'http://127.0.0.1:4100';
const token = 'Zk3_x-9QaB7';
const url = `${origin}/?token=${token}`;

describe('a pasted line', () => {
  test.each(
    Object.entries({
      alone: url,
      'as printed': `dsh web: ${url}\n`,
      'with the prompt and the next lines': `me@box.local:~$ dsh web\r\ndsh web: ${url}\r\ndsh web: opening the default browser; pass --no-open to disable\r\nme@box:~$ `,
      'after another address': `npm notice see https://example.com/news\ndsh web: ${url}`,
      'after an earlier start': `dsh web: ${origin}/?token=old\n^C\n$ dsh web\ndsh web: ${url}`,
      'in colour': `\u001b[32mdsh web:\u001b[0m \u001b[4m${url}\u001b[24m`,
      'in quotes': `"${url}"`,
      'in Chinese punctuation': `地址是“${url}”。`,
      'with a full-width colon': `dsh web：http://127.0.0.1：4100/?token=${token}`,
      'as a Markdown link': `[${url}](${url})`,
      'ending a sentence': `Open ${url}.`,
      'with the LAN address': `dsh web: ${url} (LAN: http://192.168.1.4:4100/?token=${token})`,
      'wrapped in the token': `dsh web: ${origin}/?token=Zk3_x\n-9QaB7\n`,
      'wrapped twice': `dsh web: http://127.0.0.1:41\r\n00/?token=Zk3 \r\n  _x-9QaB7 (LAN: http://10.0.0.2:4100)`,
      'without a scheme': `127.0.0.1:4100/?token=${token}`,
      'with a byte order mark': `\ufeff ${url}\u00a0`,
    }),
  )('%s', (_, pasted) => {
    expect(parseAddress(pasted)).toEqual({ origin, token });
  });
});

test.each([
  ['dsh web: http://127.0.0.1:4100', origin],
  ['4100', origin],
  ['localhost:4100', 'http://localhost:4100'],
  ['HTTP://LOCALHOST:4100/', 'http://localhost:4100'],
  ['[::1]:4100', 'http://[::1]:4100'],
  ['https://dsh.example.com/', 'https://dsh.example.com'],
])('%s needs no token', (pasted, expected) => {
  expect(parseAddress(pasted)).toEqual({ origin: expected, token: null });
});

test.each([
  'http://192.168.1.4:4100/?token=secret',
  'dsh.example.com:4100/?token=secret',
  'http://127.0.0.1.example.com:4100/?token=secret',
  'http://127.0.0.1@example.com/?token=secret',
])('plain HTTP to %s is refused without repeating the token', (pasted) => {
  expect(() => parseAddress(pasted)).toThrow(/^(?!.*secret).*plain HTTP/);
});

test.each(['', 'dsh web', 'http://127.0.0.1:99999', 'file:///etc/hosts'])(
  '"%s" holds no address',
  (pasted) => {
    expect(() => parseAddress(pasted)).toThrow('holds no address');
  },
);
