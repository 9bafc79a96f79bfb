import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';

const BUILT = join(import.meta.dirname, '../../../out/renderer');

test('the window opens without zod, which only later views load', () => {
  const page = readFileSync(join(BUILT, 'index.html'), 'utf8');
  const withZod = readdirSync(join(BUILT, 'assets')).filter((name) =>
    readFileSync(join(BUILT, 'assets', name), 'utf8').includes('__zod_globalRegistry'),
  );
  expect(withZod).toHaveLength(1);
  expect(page).not.toContain(withZod[0]);
});
