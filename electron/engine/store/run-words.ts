import { hash } from 'node:crypto';
import type { RunFilter } from '../../../shared/commands/runs';
import { flagOf, progressOf, reasonMessages, stateLabels } from '../../../shared/messages/runs';
import { isProblem, type RunSummary } from '../../../shared/run';

/** The index splits at spaces, and Chinese has none, so each character becomes a word. */
const spaced = (words: string): string =>
  words
    .normalize('NFKC')
    .replace(/[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]/gu, ' $& ');

const taskTag = (taskId: string): string => hash('sha256', taskId).slice(0, 16);
const stateTag = (state: string): string => state.replace('-', '');

export type SearchedTexts = Record<'instruction' | 'input' | 'answer', string | null>;

/** All that a run is found by. What a list says of its outcome counts in both languages. */
function wordsOf(run: RunSummary, { instruction, input, answer }: SearchedTexts): string {
  const labels = [
    stateLabels[run.state],
    run.reason && reasonMessages[run.reason].label,
    flagOf(run)?.label,
    progressOf(run),
  ].flatMap((label) => (label ? [label.en, label.zh] : []));
  const requests = run.requests.flatMap((request) =>
    request.kind === 'approval'
      ? [request.tool, request.detail]
      : request.questions.map(({ text }) => text),
  );
  const details = [run.detail, run.detailText?.zh];
  return [run.taskName, ...details, answer, instruction, input, ...labels, ...requests].join('\n');
}

const typedWords = (search: string): string[] => search.match(/[\p{L}\p{N}\p{M}]+/gu) ?? [];

/** An unfinished run keeps changing, so it is read instead of indexed. */
export function matcherOf(search: string): (run: RunSummary, texts: SearchedTexts) => boolean {
  const fold = (words: string): string => words.normalize('NFKC').toLowerCase();
  const wanted = typedWords(search).map(fold);
  return (run, texts) => {
    const words = fold(wordsOf(run, texts));
    return wanted.every((word) => words.includes(word));
  };
}

/**
 * What the word index holds of an ended run. The facts that never change go in as tags, so that a
 * filtered search is narrowed in the index and reads few rows that it does not return.
 */
export function indexEntry(run: RunSummary, texts: SearchedTexts): [words: string, tags: string] {
  const tags = [
    taskTag(run.taskId),
    stateTag(run.state),
    isProblem(run) ? 'problem' : '',
    run.review ? 'worktree' : '',
  ];
  return [spaced(wordsOf(run, texts)), tags.join(' ')];
}

/** Null without a search. Each typed word is quoted, so nothing in it is query syntax. */
export function matchExpression({
  search = '',
  taskId,
  states,
  problems,
  toReview,
}: RunFilter): string | null {
  const phrases = typedWords(search).map(spaced);
  if (phrases.length === 0) return null;
  const tags = [
    taskId && taskTag(taskId),
    states?.map(stateTag).join(' OR '),
    problems && 'problem',
    toReview && 'worktree',
  ];
  return [
    // A word may be only begun, but a Chinese character is whole.
    ...phrases.map((phrase) => `words: "${phrase}"${phrase.endsWith(' ') ? '' : '*'}`),
    ...tags.flatMap((tag) => (tag ? [`tags: (${tag})`] : [])),
  ].join(' AND ');
}
