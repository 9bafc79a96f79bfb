import { Refusal } from '../../../../shared/refusal';
import { text, type Text } from '../../../../shared/text';
import { Fault } from './front-matter';
import { applyProblems } from './messages';

const LISTED = 5;

/** Does the work for every file, so that one refusal can name all the files that are at fault. */
export async function forEachFile<File extends { path: string }, Value>(
  files: File[],
  work: (file: File) => Value | Promise<Value>,
): Promise<Value[]> {
  const results = await Promise.allSettled(files.map(async (file) => work(file)));
  const faults = files.flatMap(({ path }, index) => {
    const result = results[index];
    return result?.status === 'rejected' ? [placed(path, result.reason)] : [];
  });
  if (faults.length === 0)
    return results.flatMap((result) => (result.status === 'fulfilled' ? [result.value] : []));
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
