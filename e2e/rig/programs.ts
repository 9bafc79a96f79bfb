import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll } from 'vitest';

/** A home folder for one test file, and a way to put executable files in it. */
export function homeWithPrograms() {
  const HOME = mkdtempSync(join(tmpdir(), 'belfry-launcher-'));
  afterAll(() => rmSync(HOME, { recursive: true }));
  const program = (path: string, content = '') => {
    const file = join(HOME, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content, { mode: 0o755 });
    return file;
  };
  return { HOME, program };
}
