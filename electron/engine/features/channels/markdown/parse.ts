// From a message to a tree that is safe to show: no HTML, no image, and only links to the web.
import type { Link, Nodes, Paragraph, Root, RootContent, Text } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { toString } from 'mdast-util-to-string';
import { cjkFriendlyExtension } from 'micromark-extension-cjk-friendly';
import { gfm } from 'micromark-extension-gfm';
import { isLoopback } from '../../../../../shared/web-address';
import type { Message, Section } from '../message';
import { channelMessages } from '../messages';
import { fit, largest, utf8Bytes } from './fit';

/** Deeper marks are dropped, so that a message has room for what is inside them. */
const DEEPEST = 16;
const MOST_LINES = 2000;
const LONGEST_ADDRESS = 1000;
const HOLDS_BLOCKS: Nodes['type'][] = ['root', 'blockquote', 'listItem', 'footnoteDefinition'];

export const textNode = (value: string): Text => ({ type: 'text', value });
export const paragraph = (...children: Paragraph['children']): Paragraph => ({
  type: 'paragraph',
  children,
});

/** A section of more than `mostBytes` or `MOST_LINES` loses its middle, since a conclusion comes last. */
export function treeOf({ sections, link, language }: Message, mostBytes: number): Root {
  const sizeOf = (text: string): number =>
    Math.max(utf8Bytes(text), (text.split('\n').length * mostBytes) / MOST_LINES);
  const children = sections.flatMap(({ form, text }) => {
    if (sizeOf(text) <= mostBytes) return blocksOf(form, text);
    const kept = largest(1, mostBytes, (n) => sizeOf(text.slice(-n)) <= mostBytes / 4);
    return [
      ...blocksOf(form, fit(text, mostBytes * 0.75, sizeOf)),
      paragraph(textNode(channelMessages.middleLeftOut[language])),
      ...blocksOf(form, `…${text.slice(-kept).replace(/^[\uDC00-\uDFFF]/, '')}`),
    ];
  });
  if (link) children.push(paragraph(linkToWindow(link, language)));
  return { type: 'root', children };
}

/** Until the user names an address, the link leads nowhere on a phone. */
function linkToWindow(url: string, language: Message['language']): Link {
  const label = channelMessages[isLoopback(new URL(url)) ? 'openThere' : 'open'];
  return { type: 'link', url, children: [textNode(label[language])] };
}

function blocksOf(form: Section['form'], given: string): RootContent[] {
  const value = given.toWellFormed().replace(/\r\n?/g, '\n');
  if (form === 'code') return [{ type: 'code', value }];
  if (form === 'plain' || isPathological(value)) return [paragraph(textNode(value))];
  const root = fromMarkdown(value, {
    // CommonMark alone does not see the emphasis in **结论：**通过.
    extensions: [gfm({ singleTilde: false }), cjkFriendlyExtension()],
    mdastExtensions: [gfmFromMarkdown()],
  });
  const addresses = new Map<string, string>();
  for (const node of root.children)
    if (node.type === 'definition') addresses.set(node.identifier, node.url);
  return root.children.flatMap((node) => tamed(node, root, 1, addresses));
}

/** Nesting, columns or marks beyond any report's, which would hold the engine up for minutes. */
const isPathological = (markdown: string): boolean =>
  /^(?:[ \t]*(?:>|[-+*] |\d+[.)] )){40}/m.test(markdown) ||
  /^(?:[^|\n]*\|){50}/m.test(markdown) ||
  markdown
    .split(/\n(?:\s*\n|(?=\s*(?:[-+*|] |\d+\. )))/)
    .some((block) => (block.match(/[*_~[\]]+/g)?.join('').length ?? 0) > 2000);

function tamed(
  node: RootContent,
  parent: Nodes,
  depth: number,
  addresses: Map<string, string>,
): RootContent[] {
  const asText = (value: string): RootContent[] =>
    HOLDS_BLOCKS.includes(parent.type) ? [paragraph(textNode(value))] : [textNode(value)];
  const inside = (): RootContent[] =>
    'children' in node
      ? node.children.flatMap((child) => tamed(child, node, depth + 1, addresses))
      : [];
  if (depth > DEEPEST && node.type !== 'listItem' && !node.type.startsWith('table'))
    return asText(toString(node));

  switch (node.type) {
    case 'definition':
      return [];
    case 'break':
      return asText('\n');
    case 'html':
      return asText(/^<br\s*\/?>$/i.test(node.value) ? ' ' : node.value);
    case 'footnoteReference':
      return asText(`[${node.identifier}]`);
    case 'footnoteDefinition':
      return asText(`[${node.identifier}] ${toString(node)}`);
    // A service would fetch an image unasked, and so tell its address whatever is written in it.
    case 'image':
    case 'imageReference':
    case 'link':
    case 'linkReference': {
      const address = 'url' in node ? node.url : addresses.get(node.identifier);
      return linkTo(address ?? '', toString(node));
    }
    case 'code':
      return [
        { type: 'code', lang: /^[\w+#-]{1,20}$/.exec(node.lang ?? '')?.[0], value: node.value },
      ];
    case 'listItem': {
      const children = inside();
      const [first] = children;
      if (typeof node.checked === 'boolean' && first?.type === 'paragraph')
        first.children.unshift(textNode(node.checked ? '☑ ' : '☐ '));
      return [{ ...node, checked: null, children } as RootContent];
    }
    default:
      return ['children' in node ? ({ ...node, children: inside() } as RootContent) : node];
  }
}

/** A label could pass one site off as another, so the real one is named beside it. */
function linkTo(address: string, label: string): (Link | Text)[] {
  // Chinese has no space after a bare address, so the parser takes the sentence along.
  const end = address.endsWith(label) ? label.search(/[。，、；：！？（）“”]/) : -1;
  if (end > 0) {
    const rest = label.slice(end);
    return [...linkTo(address.slice(0, -rest.length), label.slice(0, end)), textNode(rest)];
  }
  const url = URL.parse(address);
  if (!url || !/^https?:$/.test(url.protocol)) return [textNode(label)];
  if (url.href.length > LONGEST_ADDRESS)
    return [textNode(label === address ? label : `${label} (${address})`)];
  const link: Link = { type: 'link', url: url.href, children: [textNode(label || url.href)] };
  const shown = URL.parse(label.includes('://') ? label : `https://${label}`);
  const isPlain = label === '' || (shown?.host === url.host && !shown.username);
  return isPlain ? [link] : [link, textNode(` (${url.host})`)];
}
