// A tree as a flat run of lines, for the services whose own form does not nest.
import type { PhrasingContent, Root, RootContent } from 'mdast';
import { withoutMentions } from './inert';

export type Style = Partial<Record<'bold' | 'italic' | 'strike' | 'code', true>>;

export interface Span {
  text: string;
  style: Style;
  url?: string;
}

export interface Line {
  spans: Span[];
  /** Set for a block of code, whose one span is its text. */
  code?: { language: string | null };
  isQuoted: boolean;
  /** How many lists it is in. */
  depth: number;
  /** Set for the line that begins an item. */
  item?: { number: number | null };
}

const STYLES = { strong: 'bold', emphasis: 'italic', delete: 'strike' } as const;

function spansOf(nodes: PhrasingContent[], style: Style, url?: string): Span[] {
  return nodes.flatMap((node): Span[] => {
    if (node.type === 'link') return spansOf(node.children, style, node.url);
    if (node.type === 'strong' || node.type === 'emphasis' || node.type === 'delete')
      return spansOf(node.children, { ...style, [STYLES[node.type]]: true }, url);
    if (!('value' in node) || node.value === '') return [];
    const own: Style = node.type === 'inlineCode' ? { code: true } : style;
    return [{ text: withoutMentions(node.value), style: own, url }];
  });
}

function linesIn(node: RootContent, place: Pick<Line, 'isQuoted' | 'depth'>): Line[] {
  switch (node.type) {
    case 'paragraph':
      return [{ ...place, spans: spansOf(node.children, {}) }];
    case 'heading':
      return [{ ...place, spans: spansOf(node.children, { bold: true }) }];
    case 'code': {
      const spans = spansOf([{ type: 'text', value: node.value }], {});
      return [{ ...place, spans, code: { language: node.lang ?? null } }];
    }
    case 'blockquote':
      return node.children.flatMap((child) => linesIn(child, { ...place, isQuoted: true }));
    case 'list':
      return node.children.flatMap(({ children }, index) => {
        const item = { number: node.ordered ? (node.start ?? 1) + index : null };
        return children
          .flatMap((child) => linesIn(child, { ...place, depth: place.depth + 1 }))
          .map((line, nth) => (nth === 0 && !line.code ? { item, ...line } : line));
      });
    default:
      return [];
  }
}

/** The tree must hold no table. */
export const linesOf = (tree: Root): Line[] =>
  tree.children
    .flatMap((node) => linesIn(node, { isQuoted: false, depth: 0 }))
    .filter(({ spans }) => spans.length > 0);

/** The lines as one text, with bullets and blank lines as a person would type them. */
export function joinLines(lines: Line[], show: (line: Line, lead: string) => string): string {
  const shown = lines.map((line, index) => {
    const { item, depth } = line;
    const bullet = item ? (item.number === null ? '• ' : `${item.number}. `) : '';
    const gap = index === 0 ? '' : depth > 0 && lines[index - 1]?.depth ? '\n' : '\n\n';
    return gap + show(line, '   '.repeat(item ? depth - 1 : depth) + bullet);
  });
  return shown.join('');
}

function plainSpan({ text, style, url }: Span): string {
  const words = style.strike ? `~${text}~` : text;
  return url && URL.parse(text)?.href !== url ? `${words} ${url}` : words;
}

export const plainTextOf = (lines: Line[]): string =>
  joinLines(lines, ({ spans }, lead) => withoutMentions(lead + spans.map(plainSpan).join('')));
