import { dirname, parse, resolve } from 'node:path';
import { fieldProblems, valueKinds } from '../../../../shared/messages/fields';
import { invalid, Refusal } from '../../../../shared/refusal';
import type { TaskEdit } from '../../../../shared/task/edit';
import { FILE_KEYS, keyAt } from '../../../../shared/task/flags/file-keys';
import { readFlag, type Flag, type Given } from '../../../../shared/task/flags/flag';
import { editFrom } from '../../../../shared/task/flags/task-flags';
import { verbatim } from '../../../../shared/text';
import { idFrom, isSafeId } from '../../runs/ids';
import { expandHome } from '../../store/expand-home';
import { Fault, readFrontMatter, type Entry } from './front-matter';
import { syntaxProblems } from './messages';

/** What one file says. Nothing has been looked up yet: channels and a leader are still names. */
export interface TaskFile {
  path: string;
  digest: string;
  name: string;
  id: string | null;
  key: string | null;
  /** A text is the time at which the pause ends. Null leaves pausing to the user. */
  paused: boolean | string | null;
  skip: string[];
  edit: TaskEdit;
  /** The line of each key. */
  lines: Map<string, number>;
}

const BY_NAME = new Map(FILE_KEYS.map((flag) => [flag.flag, flag]));

export function readTaskFile(path: string, text: string): TaskFile {
  const { entries, body } = readFrontMatter(text);
  const given: Given = {};
  const lines = new Map<string, number>();
  for (const entry of entries.filter(({ key }) => key !== '$schema')) {
    try {
      const [flag, value] = read(entry);
      if (lines.has(flag.flag)) throw invalid(entry.key, syntaxProblems.repeatedKey);
      lines.set(flag.flag, entry.line);
      given[flag.flag] = flag.kind === 'path' && value ? besideFile(value as string, path) : value;
    } catch (error) {
      throw error instanceof Refusal
        ? new Fault(entry.line, entry.key, error.problem.message)
        : error;
    }
  }
  return blaming({ lines }, () => {
    const own = given as {
      name?: string;
      id?: string;
      key?: string;
      paused?: string;
      skip?: string[];
    };
    const { name = parse(path).name, id = null, key = null, paused, skip = [] } = own;
    const edit = { ...editFrom(given), name, prompt: body };
    checkWhole(given, edit);
    if (id !== null && !isSafeId(id)) throw invalid('id', syntaxProblems.unsafeId);
    const pause = paused === undefined ? null : (switchIn(paused) ?? paused);
    return { path, digest: digestOf(text), name, id, key, paused: pause, skip, edit, lines };
  });
}

/** Git changes line ends from one checkout to the next. */
export const digestOf = (text: string): string => idFrom(text.replace(/\r\n?/g, '\n'));

/** Gives what `work` refuses the key and the line that caused it. */
export function blaming<Value>(file: Pick<TaskFile, 'lines'>, work: () => Value): Value {
  try {
    return work();
  } catch (error) {
    throw faultIn(file, error);
  }
}

export function faultIn({ lines }: Pick<TaskFile, 'lines'>, error: unknown): unknown {
  if (!(error instanceof Refusal) || error instanceof Fault) return error;
  const key = keyAt(error.problem.field ?? '');
  return new Fault(lines.get(key) ?? 0, key || null, error.problem.message);
}

const besideFile = (typed: string, file: string): string =>
  resolve(dirname(file), expandHome(typed.trim()));

function read({ key, value, isNull }: Entry): [Flag, unknown] {
  const name = key
    .replace(/(?<=[a-z])(?=[A-Z])|_/g, '-')
    .replace(/^--/, '')
    .toLowerCase();
  const flag = BY_NAME.get(name) ?? variantOf(name);
  if (flag.kind === 'list') return [flag, isNull ? undefined : [value].flat()];
  if (typeof value !== 'string') throw invalid(key, syntaxProblems.oneValue);
  // `~` is a folder, and "null" a name.
  if (isNull && (value === '' || !['name', 'workspace'].includes(name))) return [flag, undefined];
  if (flag.kind !== 'switch') return [flag, readFlag(flag, value, key)];
  const isOn = switchIn(value);
  if (isOn === null) throw invalid(key, fieldProblems.expected(valueKinds.boolean ?? verbatim('')));
  return [flag, isOn === (flag.flag === name)];
}

/** A list in the plural, or a switch with `no-` before it. */
function variantOf(name: string): Flag {
  const [list, negated] = [
    BY_NAME.get(name.replace(/s$/, '')),
    BY_NAME.get(name.replace(/^no-/, '')),
  ];
  if (list?.kind === 'list') return list;
  if (negated?.kind === 'switch') return negated;
  throw invalid(
    name,
    name.startsWith('prompt') ? syntaxProblems.promptIsBody : syntaxProblems.unknownKey,
  );
}

function switchIn(typed: string): boolean | null {
  const word = typed.normalize('NFKC').trim();
  if (/^(true|yes|y|on|1|是)$/i.test(word)) return true;
  return /^(false|no|n|off|0|否)$/i.test(word) ? false : null;
}

function checkWhole(given: Given, edit: TaskEdit): void {
  for (const { flag, conflicts = [] } of FILE_KEYS) {
    const other = given[flag] ? conflicts.find((name) => given[name]) : undefined;
    if (other) throw invalid(flag, syntaxProblems.notWith(other));
  }
  if (given.when === undefined) throw invalid('when', fieldProblems.missing);
  if (!edit.target) throw invalid('workspace', syntaxProblems.noTarget);
  if (!edit.prompt?.trim()) throw invalid('prompt', syntaxProblems.promptIsBody);
}
