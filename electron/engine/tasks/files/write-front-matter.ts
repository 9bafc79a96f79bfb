import { Document, isMap, isNode, isScalar, visit, type Node, type Pair } from 'yaml';
import { documentOf, hasFrontMatter } from './front-matter';

/** The YAML for these keys, with the comments of the file that it replaces. */
export function frontMatterOf(keys: object, replaced = ''): string {
  // Other tools read YAML 1.1, in which a bare `no` or `09:00` is no text.
  const document = new Document(keys, { compat: 'yaml-1.1' });
  if (hasFrontMatter(replaced)) copyComments(documentOf(replaced), document);
  return document.toString({ lineWidth: 0 });
}

/** A comment stays with its key, or goes to the end if that is no longer written. */
function copyComments(from: Document, to: Document): void {
  const atTheEnd = [isMap(from.contents) ? from.contents.comment : null, from.comment];
  for (const { key, value } of pairsOf(from)) {
    const beside = isScalar(value) ? value.comment : null;
    const above = [key, value]
      .filter(isNode)
      .flatMap(commentsIn)
      .filter((it) => it !== beside);
    const kept = pairsOf(to).find((pair) => String(pair.key) === String(key));
    if (isNode(kept?.key) && isNode(kept.value)) {
      kept.key.commentBefore = joined(above);
      kept.value.comment = beside;
    } else atTheEnd.push(...above, beside);
  }
  to.commentBefore = from.commentBefore;
  to.comment = joined(atTheEnd);
}

const pairsOf = ({ contents }: Document): Pair[] => (isMap(contents) ? contents.items : []);

function commentsIn(node: Node): Node['comment'][] {
  const comments: Node['comment'][] = [];
  visit(node, { Node: (_, each) => void comments.push(each.commentBefore, each.comment) });
  return comments;
}

const joined = (comments: Node['comment'][]): string | null =>
  comments.filter(Boolean).join('\n') || null;
