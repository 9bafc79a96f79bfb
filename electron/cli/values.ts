import { createReadStream } from 'node:fs';
import { resolve } from 'node:path';
import type { Readable } from 'node:stream';
import { LIMITS } from '../../shared/limits';
import { pathProblems } from '../../shared/messages/files';
import { invalid } from '../../shared/refusal';
import { wholeNumber, type Reader } from '../../shared/task/flags/values';
import { toIso } from '../../shared/time';
import { decodeText } from '../engine/store/decode-text';
import { expandHome } from '../engine/store/expand-home';
import { readBounded } from '../http/bounded-read';
import { problems } from './messages';
import { remote } from './remote';

export { seconds, wholeNumber, type Reader } from '../../shared/task/flags/values';

/** A shell leaves `~` alone inside quotes and after `=`, and the engine has another folder. */
export const localPath: Reader<string> = (typed, option) => {
  if (typed.trim() === '') throw invalid(option, problems.expected(typed, '~/project'));
  return resolve(expandHome(typed));
};

/** A path that the engine opens. This machine's folders mean nothing to a remote one. */
export const absolutePath: Reader<string> = (typed, option) =>
  remote ? typed : localPath(typed, option);

export const portNumber = wholeNumber(1, 65535);

/** Zones are slow to load, and few calls need them. */
export async function instant(
  typed: string,
  option: string,
  edge: 'start' | 'end' = 'start',
): Promise<string> {
  return toIso((await import('./moments')).readMoment(typed, option, edge));
}

/** On Windows, Electron puts an empty stream in place of `process.stdin`. */
const standardInput = (): Readable =>
  process.platform === 'win32' && process.versions.electron
    ? createReadStream('', { fd: 0 })
    : process.stdin;

/** The text of a file, or of standard input for `-`. */
export async function fileText(path: string, option: string): Promise<string> {
  const source = path === '-' ? standardInput() : createReadStream(localPath(path, option));
  const bytes = await readBounded(source).catch(({ code = '' }: NodeJS.ErrnoException) => {
    throw invalid(option, pathProblems.unreadable(path, code));
  });
  source.destroy();
  if (bytes === null) throw invalid(option, problems.fileTooLarge(path, LIMITS.requestBytes));
  return decodeText(bytes, { field: option });
}
