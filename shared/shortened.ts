/** At most `limit` long, with an ellipsis where it was cut. No character is cut in two. */
export const shortened = (words: string, limit: number): string =>
  words.length > limit ? `${words.slice(0, limit - 1).replace(/[\uD800-\uDBFF]$/, '')}…` : words;
