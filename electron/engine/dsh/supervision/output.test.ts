import { closeSync, mkdtempSync, readFileSync, rmSync, statSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { errorExcerpt, HostOutput } from './output';

test("a host's output stays bounded, and keeps the address without its token", async () => {
  const folder = mkdtempSync(join(tmpdir(), 'belfry-output-'));
  const output = new HostOutput(join(folder, 'output.log'));
  const descriptor = output.open();
  const watching = new AbortController();
  onTestFinished(() => {
    watching.abort();
    closeSync(descriptor);
    rmSync(folder, { recursive: true });
  });
  output.keepTended(watching.signal);

  const head = '插件已加载\ndsh web: http://127.0.0.1:4100/?token=abc';
  writeSync(descriptor, head);
  expect(output.address()).toBeNull();
  writeSync(descriptor, `\n${'chatter\n'.repeat(200_000)}`);
  await expect.poll(() => statSync(output.file).size, { timeout: 20_000 }).toBeLessThan(100);
  writeSync(descriptor, 'more');

  expect(readFileSync(output.file, 'utf8')).toMatch(
    /^插件已加载\ndsh web: http:\/\/127.0.0.1:4100\/ +\nmore$/,
  );
  expect(output.address()).toEqual({ origin: 'http://127.0.0.1:4100', token: 'abc' });
  const adopted = new HostOutput(output.file).address();
  expect(adopted).toEqual({ origin: 'http://127.0.0.1:4100', token: null });
});

test('an excerpt holds the error, and no stack, repeat, colour or secret', () => {
  const printed = [
    'dsh web: http://127.0.0.1:4100/?token=abc',
    'file:///dsh/lib/index.js:12',
    '\t\tthrow new Error(message);',
    '\t\t      ^',
    '\u001b[31mError: dsh: key sk-12345 was refused at /?token=abc\u001b[0m',
    '  [cause]: Error: key sk-12345 was refused at /?token=abc',
    ...Array<string>(100).fill('    at boot (file:///dsh/lib/index.js:12:9)'),
  ];
  expect(errorExcerpt(printed.join('\r\n'))).toBe('Error: dsh: key sk-… was refused at /?token=…');
});
