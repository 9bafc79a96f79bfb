import type { Root } from 'mdast';
import { treeOf } from '../markdown/parse';
import { split } from '../markdown/split';
import type { Message } from '../message';
import type { Part } from './service';

/** About twenty of the smallest messages. More would flood a chat. */
const CHAT_BYTES = 64 * 1024;

/** Divides a message for a chat. `simplify` takes out what the service cannot show. */
export function inParts(
  fits: (part: Part) => boolean,
  simplify = (tree: Root): Root => tree,
): (message: Message) => Part[] {
  return (message) => {
    const { id, title } = message;
    const whole = { ...message, tree: simplify(treeOf(message, CHAT_BYTES)) };
    const trees = split(whole.tree, (tree) => fits({ ...whole, title: `${title} (00/00)`, tree }));
    if (trees.length <= 1) return [whole];
    return trees.map((tree, index) => ({
      ...message,
      id: index === 0 ? id : `${id}-${index + 1}`,
      title: `${title} (${index + 1}/${trees.length})`,
      tree,
    }));
  };
}
