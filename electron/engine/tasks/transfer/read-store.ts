import { isUtf8 } from 'node:buffer';
import { readdir, readFile, stat } from 'node:fs/promises';
import { dirname, join, parse } from 'node:path';
import { LIMITS } from '../../../../shared/limits';
import { pathProblems } from '../../../../shared/messages/files';
import { invalid, Refusal } from '../../../../shared/refusal';
import type { Text } from '../../../../shared/text';
import { decodeText } from '../../store/decode-text';
import { requireAnswer } from '../../store/user-paths';
import { detectStore, looksLikeStore, type Row, type Store } from './detect';
import { isModest } from './json-size';
import { fileProblems } from './messages';
import { cronScheduler } from './sources/cron-scheduler';

const START_LENGTH = 64 * 1024;

/** Reads a scheduler's file, or the folder of dsh-cron-scheduler. It never writes. */
export async function readStore(path: string): Promise<Store> {
  await requireAnswer(path, 'path');
  try {
    const found = await stat(path);
    if (found.isDirectory()) return await readDefinitions(path);
    if (!found.isFile()) throw invalid('path', fileProblems.notAFile(path));
    checkSize(found.size);
    const store = detectStore(parseJson(await readFile(path), whyNoJson));
    checkCount(store.rows.length);
    return { ...store, folder: dirname(path) };
  } catch (error) {
    return unreadable(path)(error);
  }
}

/** Turns what the system says of a path into a refusal. */
export const unreadable =
  (path: string) =>
  (error: unknown): never => {
    const { code } = error as NodeJS.ErrnoException;
    if (error instanceof Refusal || code === undefined) throw error;
    throw invalid(
      'path',
      code === 'ENOENT' ? pathProblems.missing(path) : pathProblems.unreadable(path, code),
    );
  };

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
    holdsDefinition ||= /^(?![^]*"tables")[^]*"cron"/.test(content.toString());
    rows.push({
      key: parse(name).name,
      load: () => parseJson(content, () => fileProblems.damaged),
    });
  }
  if (!holdsDefinition) throw invalid('path', fileProblems.emptyFolder);
  return { source: cronScheduler, rows, folder };
}

export function checkSize(bytes: number, limit: number = LIMITS.importBytes): void {
  if (bytes > limit) throw invalid('path', fileProblems.tooLarge(limit / 2 ** 20));
}

export function checkCount(tasks: number): void {
  if (tasks > LIMITS.tasks) throw invalid('path', fileProblems.tooMany(LIMITS.tasks));
}

/** `why` is given the start of a file that is no JSON. */
function parseJson(content: Buffer, why: (start: string) => Text): unknown {
  if (!isUtf8(content)) throw invalid('path', fileProblems.notText);
  const json = decodeText(content);
  const start = json.slice(0, START_LENGTH);
  if (!/^\s*[[{]/.test(start)) throw invalid('path', why(start));
  if (!isModest(content)) throw invalid('path', fileProblems.tooIntricate);
  try {
    return JSON.parse(json);
  } catch {
    // The parser's own message quotes the file, which holds instructions.
    throw invalid('path', why(start));
  }
}

function whyNoJson(start: string): Text {
  if (start.trim() === '') return fileProblems.empty;
  if (/^\s*---\s[^]*^when\s*:/m.test(start)) return fileProblems.taskFile;
  return looksLikeStore(start) ? fileProblems.damaged : fileProblems.unknown;
}
