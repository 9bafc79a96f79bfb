import { Refusal } from '../../../../shared/refusal';
import { text, type Text } from '../../../../shared/text';
import { mapInSlices } from '../bulk';
import { Fault } from './front-matter';
import { applyProblems } from './messages';

const LISTED = 5;

/** Does the work for every file, so that one refusal can name all the files that are at fault. */
export async function forEachFile<File extends { path: string }, Value>(
  files: File[],
  work: (file: File) => Value | Promise<Value>,
): Promise<Value[]> {
  const faults: Text[] = [];
  const values: Value[] = [];
  await mapInSlices(files, async (file) => {
    try {
      values.push(await work(file));
    } catch (error) {
      faults.push(placed(file.path, error));
    }
  });
  if (faults.length === 0) return values;
  const lines = [...faults.slice(0, LISTED), applyProblems.nothingChanged(faults.length - LISTED)];
  const joined = (language: keyof Text): string => lines.map((line) => line[language]).join('\n');
  throw new Refusal('invalid', text(joined('en'), joined('zh')));
}

function placed(path: string, error: unknown): Text {
  if (!(error instanceof Refusal)) throw error;
  const { field, message } = error.problem;
  if (!(error instanceof Fault)) return applyProblems.at(path, message);
  const place = error.line > 0 ? `${path}:${error.line}` : path;
  return applyProblems.at(field === null ? place : `${place}: ${field}`, message);
}
