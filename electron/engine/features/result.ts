import type { RunSummary } from '../../../shared/run';
import type { RunExtension } from '../runs/extension';
import { excerptOf } from '../runs/open-runs';
import { failureIn } from '../runs/prompt';
import { withoutToken } from './silence/no-news';
import { beforeDeclaration } from './until-done/declaration';

/**
 * What of an answer may be passed on as the task's result: not the words that were meant for
 * Belfry, nor what the agent had said so far when it turned to the user. The record keeps it all.
 */
export function resultOf(
  run: Pick<RunSummary, 'state' | 'attention' | 'detail'>,
  answer: string | null,
): string | null {
  if (answer === null || run.attention === 'answered-the-user') return null;
  const lines = (beforeDeclaration(answer) ?? answer).split('\n').flatMap((line) => {
    const why = run.state === 'done' ? null : failureIn(line);
    if (why === null) return line;
    return why === (run.detail ?? '') ? [] : why;
  });
  const result = withoutToken(lines.join('\n'));
  return (result === answer ? answer : result.trim()) || null;
}

/** Notifications and lists show a run's excerpt, so it is the start of the result. */
export const excerpts: RunExtension = {
  appliesTo: ({ target }) => target.kind !== 'notification',
  conclude: ({ run, answer }) => Promise.resolve({ excerpt: excerptOf(resultOf(run, answer)) }),
};
