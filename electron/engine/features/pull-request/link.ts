// The link that a server prints in answer to a push.
import { shortened } from '../../../../shared/shortened';
import { webPageOf, type Address } from './address';
import { withoutQuickActions, type RequestText } from './request-text';

export interface Link {
  url: string;
  /** It is the request's own page, and not the form for one. */
  opened: boolean;
}

/** Servers take some 8,000 characters, and Windows hands a browser only about 2,000. */
const LONGEST_LINK = process.platform === 'win32' ? 2000 : 7000;

const OFFER = /\b(?:pull|merge)[ -]request\b[^]*?(https?:\/\/\S+)/i;
const NUMBERED = /\/(pulls?|merge_requests|pull-requests)\/\d+(\/overview)?$/;
/** GitHub's and Gitea's forms, with what they would merge. */
const COMPARISON = /^(\/.+?)\/(?:pulls?\/new\/|compare\/(?:.+?\.\.\.)?)(.+)$/;

export function linkIn(pushOutput: string): Link | null {
  const fromServer = pushOutput.match(/^remote:.*/gm)?.join('\n') ?? '';
  const url = URL.parse(OFFER.exec(fromServer)?.[1] ?? '');
  return (
    url && { url: url.href, opened: !COMPARISON.test(url.pathname) && NUMBERED.test(url.pathname) }
  );
}

const inPath = (branch: string): string => branch.split('/').map(encodeURIComponent).join('/');

/** A push that brings nothing new is answered with no link. GitHub, GitLab and Gitea all have this page. */
export const usualLink = (address: Address, branch: string): Link => ({
  url: `${webPageOf(address)}/compare/${inPath(branch)}`,
  opened: false,
});

/** Points a form at the base branch, and fills in as much of the text as a link can carry. */
export function filledIn(form: string, base: string, { title, body }: RequestText): string {
  const url = new URL(form);
  const set = (fields: Record<string, string>): void =>
    Object.entries(fields).forEach(([name, value]) => url.searchParams.set(name, value));
  const [, repository, head] = COMPARISON.exec(url.pathname) ?? [];
  let bodyField = 'body';
  if (head) {
    url.pathname = `${repository}/compare/${inPath(base)}...${head}`;
    set({ expand: '1', title });
  } else if (url.pathname.endsWith('/merge_requests/new')) {
    set({ 'merge_request[target_branch]': base, 'merge_request[title]': title });
    [bodyField, body] = ['merge_request[description]', withoutQuickActions(body)];
  } else return form;

  for (let length = LONGEST_LINK; length > 1; length = Math.floor(length * 0.9)) {
    set({ [bodyField]: shortened(body, length) });
    if (url.href.length <= LONGEST_LINK) break;
  }
  return url.href;
}
