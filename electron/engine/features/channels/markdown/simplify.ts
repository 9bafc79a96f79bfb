// What a service cannot show, put into what it can.
import type { List, Nodes, PhrasingContent, RootContent, Table } from 'mdast';
import { toString } from 'mdast-util-to-string';
import { paragraph, textNode } from './parse';

type Change = (node: RootContent) => RootContent | RootContent[];

/** A copy in which each node has been through `change`, its children first. */
export function rewrite<Node extends Nodes>(node: Node, change: Change): Node {
  if (!('children' in node)) return node;
  return { ...node, children: node.children.flatMap((child) => change(rewrite(child, change))) };
}

/** A row becomes an item whose cells are named, which also reads better on a phone. */
export const tableAsList: Change = (node) => (node.type === 'table' ? listOfRows(node) : node);

function listOfRows({ children: [head, ...rows] }: Table): List {
  const names = rows.length > 0 ? (head?.children.map((cell) => toString(cell)) ?? []) : [];
  return {
    type: 'list',
    spread: false,
    children: (rows.length > 0 || !head ? rows : [head]).map(({ children: cells }) => {
      const line = cells.flatMap(({ children }, column): PhrasingContent[][] => {
        if (toString(children) === '') return [];
        return [names[column] ? [textNode(`${names[column]}: `), ...children] : children];
      });
      const joined = line.flatMap((cell, index) => (index > 0 ? [textNode(' · '), ...cell] : cell));
      return { type: 'listItem', spread: false, children: [paragraph(...joined)] };
    }),
  };
}

/** Leaves headings, quotes, lists, links, bold and italics. */
export const asBasic: Change = (node) => {
  if (node.type === 'code')
    return { type: 'blockquote', children: [paragraph(textNode(node.value))] };
  if (node.type === 'inlineCode') return textNode(node.value);
  return node.type === 'thematicBreak' ? [] : tableAsList(node);
};
