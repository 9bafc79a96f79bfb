// A tree as Markdown again, in the plainest spelling, since no service reads all of CommonMark.
import type { Emphasis, PhrasingContent, Root, RootContent, Strong, Text } from 'mdast';
import { gfmStrikethroughToMarkdown } from 'mdast-util-gfm-strikethrough';
import { gfmTableToMarkdown } from 'mdast-util-gfm-table';
import { toMarkdown, type Handle, type Options } from 'mdast-util-to-markdown';
import { withoutMarkup, withoutMentions } from './inert';
import { textNode } from './parse';
import { rewrite } from './simplify';

const PUNCTUATION = /[\p{P}\p{S}]/u;

/** CommonMark wants no space inside the marks, and no letter outside them next to punctuation. */
function between(mark: string): Handle {
  const handle: Handle = (node: Emphasis | Strong, _parent, state, info) => {
    const whole = state.containerPhrasing(node, { ...info, before: '*', after: '*' });
    const inner = whole.trim();
    if (inner === '') return whole;
    const gap = (outside = '', inside = ''): string =>
      /\s/.test(inside) || (PUNCTUATION.test(inside) && /[\p{L}\p{N}]/u.test(outside)) ? ' ' : '';
    return (
      gap(info.before.at(-1), whole[0]) + mark + inner + mark + gap(info.after[0], whole.at(-1))
    );
  };
  return Object.assign(handle, { peek: () => '*' });
}

/** Some readers show a backslash, so those go that guard against nothing. */
const plainText: Handle = ({ value }: Text, _parent, state, info) =>
  state.safe(value, info).replace(/\\(.)/g, (escaped, sign: string) => {
    const isHarmless =
      (sign === '&' && !/&#?\w+;/.test(value)) ||
      (sign === '[' && !state.stack.includes('label') && !value.includes(']:')) ||
      (sign === '~' && value.indexOf('~') === value.lastIndexOf('~'));
    return isHarmless ? sign : escaped;
  });

const tables = gfmTableToMarkdown({ tablePipeAlign: false });

/** The services' examples have at least three dashes under each column's head. */
const table: Handle = (...parts) =>
  (tables.handlers?.table?.(...parts) ?? '').replace(/\n.*/, (rule) => rule.replaceAll('-', '---'));

const OPTIONS: Options = {
  bullet: '-',
  rule: '-',
  resourceLink: true,
  extensions: [tables, gfmStrikethroughToMarkdown()],
  handlers: {
    text: plainText,
    table,
    strong: between('**'),
    emphasis: between('*'),
    break: (_node, _parent, state) =>
      state.stack.some((name) => name === 'tableCell' || name === 'headingAtx') ? ' ' : '  \n',
  },
};

function inert(node: RootContent): RootContent {
  if (!('children' in node) || !node.children.some(({ type }) => type === 'text')) return node;
  const children: PhrasingContent[] = [];
  // Pieces that are harmless apart may be markup together.
  for (const child of node.children as PhrasingContent[]) {
    const last = children.at(-1);
    if (last?.type === 'text' && child.type === 'link') last.value = last.value.replace(/!$/, '！');
    if (last?.type === 'text' && child.type === 'text') last.value += child.value;
    else children.push({ ...child });
  }
  // A space that a cut has left at an edge would be written as a character reference.
  const [first, last] = node.type === 'paragraph' ? [children[0], children.at(-1)] : [];
  if (first?.type === 'text') first.value = first.value.trimStart();
  if (last?.type === 'text') last.value = last.value.trimEnd();
  return { ...node, children: children.flatMap(inertLines) } as RootContent;
}

/** A bare line break would be shown as a space. */
function inertLines(node: PhrasingContent): PhrasingContent[] {
  if (node.type !== 'text') return [node];
  const lines = withoutMarkup(node.value).split('\n');
  return lines.flatMap((line, index): PhrasingContent[] => {
    const start = index > 0 ? line.trimStart() : line;
    if (index === lines.length - 1) return [textNode(start)];
    return index > 0 && start === '' ? [] : [textNode(start.trimEnd()), { type: 'break' }];
  });
}

export const markdownOf = (tree: Root): string =>
  withoutMentions(toMarkdown(rewrite(tree, inert), OPTIONS)).trim();
