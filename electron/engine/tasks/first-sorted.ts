/** The same as sorting and keeping the first `count`, without the cost of ordering the rest. */
export function firstSorted<Item extends object>(
  items: readonly Item[],
  count: number,
  compare: (a: Item, b: Item) => number,
): Item[] {
  let kept: Item[] = [];
  let toBeat: Item | undefined;
  for (const item of items) {
    if (toBeat && compare(item, toBeat) >= 0) continue;
    if (kept.push(item) < 2 * count) continue;
    kept = kept.sort(compare).slice(0, count);
    toBeat = kept.at(-1);
  }
  return kept.sort(compare).slice(0, count);
}
