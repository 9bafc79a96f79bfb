export const utf8Bytes = (words: string): number => Buffer.byteLength(words);
export const jsonBytes = (value: unknown): number => utf8Bytes(JSON.stringify(value));

/** The largest number from `least` to `most` that is allowed. `least` is taken to be. */
export function largest(least: number, most: number, isAllowed: (n: number) => boolean): number {
  let [allowed, refused] = [least, most + 1];
  while (refused - allowed > 1) {
    const middle = (allowed + refused) >> 1;
    if (isAllowed(middle)) allowed = middle;
    else refused = middle;
  }
  return allowed;
}

/** The longest start of `words` whose size is within `limit`, with an ellipsis if it was cut. */
export function fit(words: string, limit: number, sizeOf = utf8Bytes): string {
  if (sizeOf(words) <= limit) return words;
  const start = (length: number): string =>
    `${words.slice(0, length).replace(/[\uD800-\uDBFF]$/, '')}…`;
  return start(largest(0, Math.min(words.length, limit), (n) => sizeOf(start(n)) <= limit));
}
