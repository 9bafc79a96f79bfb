import { Refusal } from '../../../shared/refusal';
import { text } from '../../../shared/text';

export interface Named {
  id: string;
  name: string;
}

export const CANDIDATES_SHOWN = 8;

/** Case, width and spacing do not tell two names apart. */
export const folded = (name: string): string =>
  name.normalize('NFKC').trim().replace(/\s+/g, ' ').toLowerCase();

/** The one that someone means, if any. The closest kind of match decides, and must be unique. */
export function meantBy<Item extends Named>(
  typed: string,
  items: readonly Item[],
  field = 'id',
): Item | undefined {
  const wanted = folded(typed);
  const matches: ((item: Item) => boolean)[] = [
    ({ id }) => id === typed,
    ({ name }) => name === typed,
    ({ name }) => folded(name) === wanted,
    ({ id }) => wanted !== '' && id.toLowerCase().startsWith(wanted),
  ];
  for (const match of matches) {
    const found = items.filter(match);
    if (found.length > 0) return onlyOne(typed, found, field);
  }
  return undefined;
}

export function onlyOne<Item extends Named>(
  typed: string,
  found: Item[],
  field = 'id',
): Item | undefined {
  if (found.length <= 1) return found[0];
  const shown = found.slice(0, CANDIDATES_SHOWN).map(({ id, name }) => `${id} (${name})`);
  const list = [...shown, ...(found.length > shown.length ? ['…'] : [])].join(', ');
  const message = text(
    `"${typed}" could mean several: ${list}. Give one of these ids.`,
    `“${typed}”对应多项：${list}。请提供其中一个 ID。`,
  );
  throw new Refusal('invalid', message, field);
}
