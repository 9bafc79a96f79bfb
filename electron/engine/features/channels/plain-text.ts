/**
 * Chat services act on tags, links and mentions even in plain text, and offer no escape.
 * Full-width look-alikes keep such text readable and inert.
 */
export function defuse(words: string): string {
  return words
    .replace(/<(?=\s*(at|a)\b|[a-z/@!#])/gi, '＜')
    .replace(/@(?=(all|everyone|channel|here)\b|所有人|全体成员)/gi, '＠')
    .replaceAll('](', ']（');
}

export const utf8Bytes = (words: string): number => Buffer.byteLength(words);
export const jsonBytes = (words: string): number => utf8Bytes(JSON.stringify(words));

/** The longest start of `words` whose size is within `limit`, with an ellipsis if it was cut. */
export function fit(words: string, limit: number, sizeOf: (words: string) => number): string {
  if (sizeOf(words) <= limit) return words;
  const start = (length: number): string =>
    `${words.slice(0, length).replace(/[\uD800-\uDBFF]$/, '')}…`;
  let fits = 0;
  let tooLong = Math.min(words.length, limit);
  while (tooLong - fits > 1) {
    const middle = (fits + tooLong) >> 1;
    if (sizeOf(start(middle)) <= limit) fits = middle;
    else tooLong = middle;
  }
  return start(fits);
}
