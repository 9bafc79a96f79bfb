// Cuts a tree into whole smaller trees. A place in a tree is an offset into its text.
import type { Nodes, Root, RootContent } from 'mdast';
import { largest } from './fit';

/** Stands for the end of a block in a tree's text. */
const END = '\u2029';
const BLOCKS: Nodes['type'][] = ['paragraph', 'heading', 'code', 'tableRow', 'thematicBreak'];
/** From the best place for a cut to the worst. */
const SEAMS = [/\u2029/g, /\n/g, /[。！？；]|[.!?] /g, /[\s，、]/g];
const FIRST_TRY = 1024;

const texts = new WeakMap<Nodes, string>();

function textOf(node: Nodes): string {
  let text = texts.get(node);
  if (text === undefined) {
    text = 'value' in node ? node.value : '';
    if ('children' in node) text = node.children.map(textOf).join('');
    // A heading ends in no seam, so that it stays with what it heads.
    if (BLOCKS.includes(node.type)) text += node.type === 'heading' ? '\0' : END;
    texts.set(node, text);
  }
  return text;
}

/** In order, with nothing lost. A table repeats its head, and a list goes on counting. */
export function split(tree: Root, fits: (part: Root) => boolean): Root[] {
  const text = textOf(tree);
  const parts: Root[] = [];
  for (let from = 0, to: number; from < text.length; from = to) {
    const fitsUpTo = (end: number): boolean => fits(slice(tree, from, end));
    let most = Math.min(text.length, from + FIRST_TRY);
    to = from + 1;
    // Doubling keeps each try near the size of a part, however long the rest is.
    while (to < most && fitsUpTo(most)) [to, most] = [most, Math.min(text.length, 2 * most - from)];
    to = largest(to, most - 1, fitsUpTo);
    if (to < text.length) to = seamBefore(text, from, to);
    // A cut just before a block's end would leave an empty block for the next part.
    if (text[to] === END || text[to] === '\0') to++;
    parts.push(slice(tree, from, to));
  }
  return parts;
}

function seamBefore(text: string, from: number, to: number): number {
  const earliest = (from + to) >> 1;
  for (const seam of SEAMS) {
    const last = [...text.slice(earliest, to).matchAll(seam)].at(-1);
    if (last) return earliest + last.index + last[0].length;
  }
  const isInPair = /[\uDC00-\uDFFF]/.test(text[to] ?? '');
  return isInPair ? (to - 1 > from ? to - 1 : to + 1) : to;
}

function slice<Node extends Nodes>(node: Node, from: number, to: number): Node {
  if (from <= 0 && to >= textOf(node).length) return node;
  if ('value' in node)
    return { ...node, value: node.value.slice(Math.max(from, 0), Math.max(to, 0)) };
  if (!('children' in node)) return node;
  const children: RootContent[] = [];
  let [start, skipped] = [0, 0];
  for (const child of node.children) {
    const end = start + textOf(child).length;
    if (end <= from) skipped++;
    // A cell keeps its column, even if nothing of it is left.
    if ((start < to && end > from) || child.type === 'tableCell')
      children.push(slice(child, from - start, to - start));
    start = end;
  }
  if (node.type === 'table' && skipped > 0) children.unshift(headOf(node.children[0]));
  const counted = node.type === 'list' && node.ordered && { start: (node.start ?? 1) + skipped };
  return { ...node, ...counted, children };
}

const LONGEST_HEAD = 200;

/** One that is too long to repeat is cut. */
const headOf = (row: RootContent | undefined): RootContent =>
  slice(row ?? { type: 'tableRow', children: [] }, 0, LONGEST_HEAD);
