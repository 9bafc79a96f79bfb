/** Finds text that a person could not read: printed over other text, cut off, or covered. */
import { expect, type Page } from '@playwright/test';

/** Runs in the page. Text may end in an ellipsis, if enough of it is left to know it by. */
function misfits() {
  const SLACK = 2;
  const LEAST_SHORTENED = 56;
  const MAY_BE_WIDE = 'pre, .patch, .markdown table';
  type Box = { left: number; right: number; top: number; bottom: number };
  const common = (a: Box, b: Box): Box => ({
    left: Math.max(a.left, b.left),
    right: Math.min(a.right, b.right),
    top: Math.max(a.top, b.top),
    bottom: Math.min(a.bottom, b.bottom),
  });
  const width = (box: Box) => box.right - box.left;
  const height = (box: Box) => box.bottom - box.top;
  const meet = (a: Box, b: Box) => width(common(a, b)) > SLACK && height(common(a, b)) > 2 * SLACK;
  const quoted = (node: Node) => `"${node.textContent!.trim().slice(0, 40)}"`;
  const found = new Set<string>();

  const scrolls = (overflow: string) => /auto|scroll/.test(overflow);

  /** What can be seen of one line of text, and the surface that it shares with its neighbours. */
  function place(node: Node, line: Box): { box: Box; layer: Element | null } | null {
    let box = line;
    for (let at = node.parentElement; at; at = at.parentElement) {
      const style = getComputedStyle(at);
      if (style.overflow !== 'visible' && !['inline', 'contents'].includes(style.display)) {
        const seen = common(box, at.getBoundingClientRect());
        const isShortened = style.textOverflow === 'ellipsis' && at.clientWidth >= LEAST_SHORTENED;
        // Only code and an answer's tables may scroll sideways.
        const isWide = scrolls(style.overflowX) && node.parentElement!.closest(MAY_BE_WIDE);
        if (width(seen) < width(box) - SLACK && !isShortened && !isWide) {
          found.add(`${quoted(node)} is cut to ${Math.max(0, Math.round(width(seen)))} px`);
        }
        if (scrolls(style.overflowY)) return { box, layer: at };
        if (height(seen) < height(box) - SLACK && style.webkitLineClamp === 'none') {
          found.add(`${quoted(node)} is cut off`);
        }
        if (width(seen) <= 0 || height(seen) <= 0) return null;
        box = seen;
      }
      // What floats on a ground of its own hides what is below it, and does not mingle with it.
      const isOpaque = style.backgroundColor.startsWith('rgb(') && !at.matches('.list-row');
      if (style.position === 'fixed' || (/absolute|sticky/.test(style.position) && isOpaque)) {
        if (box.left < 0 || box.right > innerWidth) found.add(`${quoted(node)} leaves the window`);
        return { box, layer: at };
      }
    }
    return { box, layer: null };
  }

  const lines: { node: Node; box: Box; layer: Element | null }[] = [];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node = texts.nextNode(); node; node = texts.nextNode()) {
    let parent = node.parentElement!;
    while (getComputedStyle(parent).display === 'contents') parent = parent.parentElement!;
    const isDrawn = parent.checkVisibility({ visibilityProperty: true, opacityProperty: true });
    const isForScreenReaders = parent.closest('.visually-hidden, [style*="clip-path"]');
    if (!node.textContent!.trim() || !isDrawn || isForScreenReaders) continue;
    const range = document.createRange();
    range.selectNodeContents(node);
    for (const line of range.getClientRects()) {
      const placed = place(node, line);
      if (placed) lines.push({ node, ...placed });
    }
  }
  for (const [index, a] of lines.entries()) {
    for (const b of lines.slice(index + 1)) {
      if (a.node !== b.node && a.layer === b.layer && meet(a.box, b.box)) {
        found.add(`${quoted(a.node)} overprints ${quoted(b.node)}`);
      }
    }
    const holder = a.node.parentElement!.closest('button, .badge')?.getBoundingClientRect();
    if (holder && width(common(a.box, holder)) < width(a.box) - SLACK) {
      found.add(`${quoted(a.node)} sticks out of its control`);
    }
  }
  for (const input of document.querySelectorAll<HTMLInputElement>('input[inputmode=decimal]')) {
    if (input.scrollWidth > input.clientWidth + SLACK)
      found.add(`${input.value} is cut in its field`);
  }
  for (const toast of document.querySelectorAll('.toast')) {
    for (const button of document.querySelectorAll('.dialog-actions button')) {
      if (meet(toast.getBoundingClientRect(), button.getBoundingClientRect())) {
        found.add(`${quoted(toast)} covers ${quoted(button)}`);
      }
    }
  }
  return [...found];
}

/** The least that the window can be. */
export const SMALLEST = { width: 760, height: 520 };

export const misfitsIn = (page: Page) => page.evaluate(misfits);

/** Fails on overlapping or clipped text, in the page as it stands and in the smallest window. */
export async function expectFits(page: Page) {
  const fits = () => expect.poll(() => misfitsIn(page), { timeout: 5000 }).toEqual([]);
  await fits();
  const size = await page.evaluate(() => ({ width: innerWidth, height: innerHeight }));
  if (size.width <= SMALLEST.width) return;
  await page.setViewportSize(SMALLEST);
  await fits();
  await page.setViewportSize(size);
}
