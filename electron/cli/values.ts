import { createReadStream } from 'node:fs';
import { resolve } from 'node:path';
import { parseDuration, shortDuration } from '../../shared/duration';
import { LIMITS } from '../../shared/limits';
import { fieldProblems } from '../../shared/messages/fields';
import { hoursIn } from '../../shared/hours';
import { invalid } from '../../shared/refusal';
import { toIso } from '../../shared/time';
import { expandHome } from '../engine/store/expand-home';
import { readBounded, utf8 } from '../http/bounded-read';
import { problems } from './messages';

/** Reads an option's value as typed. `option` is for the error. */
export type Reader<Value> = (typed: string, option: string) => Value;

export const wholeNumber =
  (least: number, most?: number): Reader<number> =>
  (typed, option) => {
    const digits = typed.normalize('NFKC').trim();
    const value = Number(digits);
    if (/^\d+$/.test(digits) && value >= least && value <= (most ?? Number.MAX_SAFE_INTEGER))
      return value;
    throw invalid(option, problems.notBetween(typed, least, most));
  };

const LONGEST_SECONDS = 36_500 * 24 * 3600;

export const seconds: Reader<number> = (typed, option) => {
  const length = parseDuration(typed, option);
  if (length <= LONGEST_SECONDS) return length;
  throw invalid(option, fieldProblems.atMost(shortDuration(LONGEST_SECONDS)));
};

/** A shell leaves `~` alone inside quotes and after `=`, and the engine has another folder. */
export const absolutePath: Reader<string> = (typed, option) => {
  if (typed.trim() === '') throw invalid(option, problems.expected(typed, '~/project'));
  return resolve(expandHome(typed));
};

export const hours: Reader<{ from: string; to: string }> = (typed, option) => {
  const span = hoursIn(typed);
  if (span) return span;
  throw invalid(option, problems.expected(typed, '09:00-18:00'));
};

/** Zones are slow to load, and few calls need them. */
export async function instant(
  typed: string,
  option: string,
  edge: 'start' | 'end' = 'start',
): Promise<string> {
  return toIso((await import('./moments')).readMoment(typed, option, edge));
}

/** The text of a file, or of standard input for `-`. */
export async function fileText(path: string, option: string): Promise<string> {
  const source = path === '-' ? process.stdin : createReadStream(absolutePath(path, option));
  const bytes = await readBounded(source).catch(({ code = '' }: NodeJS.ErrnoException) => {
    throw invalid(option, problems.unreadable(path, code));
  });
  source.destroy();
  if (bytes === null) throw invalid(option, problems.fileTooLarge(path, LIMITS.requestBytes));
  try {
    return utf8(bytes);
  } catch {
    throw invalid(option, problems.notUtf8(path));
  }
}
