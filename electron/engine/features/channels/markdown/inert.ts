// Chat services act on tags and mentions wherever they stand, and most offer no escape.
// Full-width look-alikes keep such text readable and inert.

export const withoutMentions = (words: string): string =>
  words
    .replace(/<(?=\s*at\b|@|!(channel|here|everyone|subteam))/gi, '＜')
    .replace(/@(?=(all|everyone|channel|here)\b|所有人|全体成员)/gi, '＠');

/** For a reader of Markdown that may not heed a backslash. */
export const withoutMarkup = (words: string): string =>
  words
    .replace(/<(?=\s*(at|a)\b|[a-z/@!#])/gi, '＜')
    .replaceAll('](', ']（')
    .replaceAll('![', '！[');

/** Enough for HTML and for Slack. */
export const escapeTags = (words: string): string =>
  words.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
