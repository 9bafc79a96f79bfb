import { createReadStream } from 'node:fs';
import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { LIMITS } from '../../../../shared/limits';
import { invalid } from '../../../../shared/refusal';
import { decodeText } from '../../store/decode-text';
import { requireAnswer } from '../../store/user-paths';
import { fileProblems } from '../transfer/messages';
import { checkCount, checkSize, unreadable } from '../transfer/read-store';
import { forEachFile } from './faults';
import { hasFrontMatter } from './front-matter';
import { applyProblems } from './messages';
import { readTaskFile, type TaskFile } from './task-file';

/** The file or folder that is applied. */
export interface Source {
  /** With links in its folders resolved, so that a source has one path however it is reached. */
  path: string;
  kind: 'file' | 'folder' | 'nothing';
  files: TaskFile[];
  /** Markdown that is no task, such as a README. */
  passedOver: string[];
}

const MOST_ENTRIES = 100_000;
const MARKDOWN = /\.(md|markdown)$/i;

/** `wasTask` names files that may not be passed over, since their tasks would seem to have gone. */
export async function readSource(
  typed: string,
  wasTask: (path: string) => boolean,
): Promise<Source> {
  const kind = await requireAnswer(typed, 'path');
  const path = await (kind === 'folder' ? realpath(typed) : inRealFolder(typed));
  const paths = kind === 'folder' ? await markdownUnder(path) : kind === 'file' ? [path] : [];
  let bytes = 0;
  const read = async (file: string): Promise<TaskFile | null> => {
    const isTask = kind === 'file' || wasTask(file);
    if (!isTask && /^readme\b/i.test(basename(file))) return null;
    const content = await readStart(file);
    // What was cut short may end within a character.
    const text = content.length > LIMITS.requestBytes ? content.toString() : decodeText(content);
    if (!isTask && !hasFrontMatter(text)) return null;
    checkSize(content.length, LIMITS.requestBytes);
    checkSize((bytes += content.length));
    return readTaskFile(file, text);
  };
  const found = await forEachFile(
    paths.map((each) => ({ path: each })),
    (file) => read(file.path),
  );
  const files = found.filter((file) => file !== null);
  checkCount(files.length);
  return { path, kind, files, passedOver: paths.filter((_, index) => found[index] === null) };
}

const inRealFolder = async (path: string): Promise<string> =>
  join(await realpath(dirname(path)).catch(() => dirname(path)), basename(path));

/** Hidden files, `node_modules` and links to folders are left out. */
export async function markdownUnder(root: string): Promise<string[]> {
  const [folders, files] = [[root], [] as string[]];
  let seen = 0;
  for (const folder of folders) {
    const entries = await readdir(folder, { withFileTypes: true }).catch(unreadable(folder));
    if ((seen += entries.length) > MOST_ENTRIES)
      throw invalid('path', applyProblems.tooWide(MOST_ENTRIES));
    for (const entry of entries.filter(({ name }) => !/^(\.|node_modules$)/.test(name))) {
      if (entry.isDirectory()) folders.push(join(folder, entry.name));
      else if (MARKDOWN.test(entry.name)) files.push(join(folder, entry.name));
    }
  }
  return files.sort();
}

/** The whole of a file that may be a task, and of a larger one enough to show that it is larger. */
export async function readStart(path: string): Promise<Buffer> {
  const found = await stat(path).catch(unreadable(path));
  if (!found.isFile()) throw invalid('path', fileProblems.notAFile(path));
  if (found.size <= LIMITS.requestBytes) return readFile(path).catch(unreadable(path));
  const stream = createReadStream(path, { end: LIMITS.requestBytes });
  return Buffer.concat(await stream.toArray().catch(unreadable(path)));
}
