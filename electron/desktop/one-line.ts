/** Control characters, and the marks that would make text read in another order. */
const INVISIBLE = /[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

/** Text from a user or a model, fit for a menu or a notification. */
export function oneLine(words: string, limit: number): string {
  const characters = [...words.replace(INVISIBLE, ' ').replace(/\s+/g, ' ').trim()];
  if (characters.length <= limit) return characters.join('');
  return `${characters.slice(0, limit - 1).join('')}…`;
}

/** About how much room it takes. Chinese characters and emoji take that of two letters. */
export const columnsOf = (words: string): number => words.replace(/[^\0-\u2e7f]/gu, '..').length;

/** All of a text, in lines that fit a menu. They break between words where they can. */
export function inLines(words: string, columns: number): string[] {
  const pieces = oneLine(words, Infinity).match(/[!-\u2e7f]{1,20}|./gu) ?? [];
  const lines = [''];
  for (const piece of pieces) {
    if (columnsOf(`${lines.at(-1)}${piece}`) > columns) lines.push(piece);
    else lines[lines.length - 1] += piece;
  }
  return lines.map((line) => line.trim()).filter(Boolean);
}
