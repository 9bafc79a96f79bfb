import { hash } from 'node:crypto';
import type { RunFilter } from '../../../shared/commands/runs';
import { isProblem, type RunSummary } from '../../../shared/run';

/** The index splits at spaces, and Chinese has none, so each character becomes a word. */
const spaced = (words: string): string =>
  words
    .normalize('NFKC')
    .replace(/[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]/gu, ' $& ');

const taskTag = (taskId: string): string => hash('sha256', taskId).slice(0, 16);
const stateTag = (state: string): string => state.replace('-', '');

/**
 * What the word index holds of an ended run. The facts that never change go in as tags, so that a
 * filtered search is narrowed in the index and reads few rows that it does not return.
 */
export function indexEntry(run: RunSummary, answer: string | null): [words: string, tags: string] {
  const tags = [
    taskTag(run.taskId),
    stateTag(run.state),
    isProblem(run) ? 'problem' : '',
    run.review ? 'worktree' : '',
  ];
  return [
    spaced([run.taskName, run.detail, run.detailText?.zh, answer].join('\n')),
    tags.join(' '),
  ];
}

/** Null without a search. Each typed word is quoted, so nothing in it is query syntax. */
export function matchExpression({
  search = '',
  taskId,
  states,
  problems,
  toReview,
}: RunFilter): string | null {
  const phrases = (search.match(/[\p{L}\p{N}\p{M}]+/gu) ?? []).map(spaced);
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
