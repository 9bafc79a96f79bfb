import { readdir, readFile, stat } from 'node:fs/promises';
import { join, parse } from 'node:path';
import { LIMITS } from '../../../../shared/limits';
import { invalid, Refusal } from '../../../../shared/refusal';
import { requireAnswer } from '../../store/user-paths';
import { detectStore, type Row, type Store } from './detect';
import { isModest } from './json-size';
import { fileProblems } from './messages';
import { cronScheduler } from './sources/cron-scheduler';

/** Reads a scheduler's file, or the folder of dsh-cron-scheduler. It never writes. */
export async function readStore(path: string): Promise<Store> {
  await requireAnswer(path, 'path');
  try {
    const found = await stat(path);
    if (found.isDirectory()) return await readDefinitions(path);
    if (!found.isFile()) throw invalid('path', fileProblems.notAFile(path));
    checkSize(found.size);
    const store = detectStore(parseJson(await readFile(path)));
    checkCount(store.rows.length);
    return store;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (error instanceof Refusal || code === undefined) throw error;
    const isMissing = code === 'ENOENT';
    throw invalid(
      'path',
      isMissing ? fileProblems.missing(path) : fileProblems.unreadable(path, code),
    );
  }
}

async function readDefinitions(chosen: string): Promise<Store> {
  const inner = join(chosen, 'definitions');
  const folder = (await requireAnswer(inner, 'path')) === 'folder' ? inner : chosen;
  const names = (await readdir(folder)).filter((name) => /^[^.].*\.json$/i.test(name)).sort();
  checkCount(names.length);
  const rows: Row[] = [];
  let bytes = 0;
  let holdsDefinition = false;
  for (const name of names) {
    const found = await stat(join(folder, name));
    if (!found.isFile()) continue;
    checkSize((bytes += found.size));
    const content = await readFile(join(folder, name));
    holdsDefinition ||= content.includes('"cron"') && !content.includes('"tables"');
    rows.push({ key: parse(name).name, load: () => parseJson(content) });
  }
  if (!holdsDefinition) throw invalid('path', fileProblems.emptyFolder);
  return { source: cronScheduler, rows };
}

function checkSize(bytes: number): void {
  if (bytes <= LIMITS.importBytes) return;
  throw invalid('path', fileProblems.tooLarge(LIMITS.importBytes / 2 ** 20));
}

function checkCount(tasks: number): void {
  if (tasks > LIMITS.tasks) throw invalid('path', fileProblems.tooMany(LIMITS.tasks));
}

function parseJson(content: Uint8Array): unknown {
  if (!isModest(content)) throw invalid('path', fileProblems.tooIntricate);
  try {
    return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(content));
  } catch (error) {
    // The parser's own message quotes the file, which holds instructions.
    throw invalid(
      'path',
      error instanceof SyntaxError ? fileProblems.damaged : fileProblems.notUtf8,
    );
  }
}
