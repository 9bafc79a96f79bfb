// What a pull request says. The agent wrote it, so no program or server may take it for an order.
import type { RunSummary } from '../../../../shared/run';
import { shortened } from '../../../../shared/shortened';

export interface RequestText {
  title: string;
  body: string;
}

const TITLE_LENGTH = 200;
/** Within GitHub's limit, and within that of a command line on Windows. */
const BODY_LENGTH = 28_000;

/** `answers` are the run's, and then those of its replies. */
export function requestText(
  { taskName, review }: Pick<RunSummary, 'taskName' | 'review'>,
  answers: string[],
): RequestText {
  const [only, ...more] = review?.commits ?? [];
  const title = (more.length === 0 && only?.subject.trim()) || taskName;
  const body = answers
    .join('\n\n---\n\n')
    .replace(/\r\n?/g, '\n')
    .replace(/(?![\n\t])\p{Cc}/gu, '');
  return {
    title: shortened(withoutMentions(title.replace(/[\s\p{Cc}]+/gu, ' ').trim()), TITLE_LENGTH),
    body: shortened(withoutMentions(body.trim()), BODY_LENGTH),
  };
}

const CODE_ADDRESS_OR_MENTION = /^```[^]*?^```|\\`|`[^`\n]+`|https?:\/\/\S+|(?<![a-z\d])@(?=\w)/gim;

/** A space of no width keeps `@team` from calling anybody. In code and addresses it calls nobody. */
const withoutMentions = (markdown: string): string =>
  markdown.replace(CODE_ADDRESS_OR_MENTION, (found) => (found === '@' ? '@\u200b' : found));

/** GitLab obeys a line such as `/merge` in a description. Markdown hides the backslash. */
export const withoutQuickActions = (body: string): string =>
  body.replace(/^\/(?=\w+(\s|$))/gm, '\\/');
