import type { RunSummary } from '../../../shared/run';
import { failureIn } from '../runs/prompt';
import { withoutToken } from './silence/no-news';

/**
 * What of an answer may be passed on as the task's result: not the words that were meant for
 * Belfry, nor what the agent had said so far when it turned to the user. The record keeps it all.
 */
export function resultOf(
  run: Pick<RunSummary, 'state' | 'attention' | 'detail'>,
  answer: string | null,
): string | null {
  if (answer === null || run.attention === 'answered-the-user') return null;
  const lines = answer.split('\n').flatMap((line) => {
    const why = run.state === 'done' ? null : failureIn(line);
    if (why === null) return line;
    return why === (run.detail ?? '') ? [] : why;
  });
  const result = withoutToken(lines.join('\n'));
  return (result === answer ? answer : result.trim()) || null;
}
