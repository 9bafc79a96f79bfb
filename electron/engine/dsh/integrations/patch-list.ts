import { isMap, isNode, isSeq, parseDocument, YAMLSeq, type Document } from 'yaml';
import { Refusal } from '../../../../shared/refusal';
import { toolProblems } from './messages';

/**
 * A DSH patch file with the inserted entry `id` set or, given null, removed. The user's entries
 * and comments stay. Empty if nothing of the user's is left, in which case the file should go.
 */
export function withEntry(file: string, source: string, id: string, entry: object | null): string {
  if (source.includes('\ufffd')) throw new Refusal('conflict', toolProblems.notUtf8(file));
  // Every value is read as text, so that each is written back as the user spelt it.
  const document: Document = parseDocument(source.replace(/\r\n?/g, '\n'), { schema: 'failsafe' });
  const patches = (document.contents ??= new YAMLSeq());
  const [error] = document.errors;
  if (error || !isSeq(patches)) {
    throw new Refusal('conflict', toolProblems.unreadable(file, error?.linePos?.[0].line ?? 1));
  }

  for (const patch of [...patches.items]) {
    const inserted = isMap(patch) ? patch.get('insert') : null;
    if (!isSeq(inserted)) continue;
    const ours = inserted.items.find((each) => isMap(each) && each.get('id') === id);
    if (ours === undefined) continue;
    if (inserted.items.length > 1) remove(inserted, ours);
    else remove(patches, patch);
  }
  if (entry) {
    if (patches.items.length === 0) patches.flow = false;
    patches.add(document.createNode({ insert: [{ id, ...entry }] }));
  }

  const edited = document.toString({ lineWidth: 0, flowCollectionPadding: false });
  if (edited.trim() === '[]') return '';
  return source.includes('\r\n') ? edited.replaceAll('\n', '\r\n') : edited;
}

/** A comment above the item is the user's, and passes to whatever comes next. */
function remove(list: YAMLSeq, item: unknown): void {
  const index = list.items.indexOf(item);
  list.items.splice(index, 1);
  if (!isNode(item) || !item.commentBefore) return;
  const next = list.items[index];
  if (isNode(next)) next.commentBefore = joined(item.commentBefore, next.commentBefore);
  else if (index === 0) list.commentBefore = joined(list.commentBefore, item.commentBefore);
  else list.comment = joined(item.commentBefore, list.comment);
}

const joined = (...comments: (string | null | undefined)[]): string =>
  comments.filter(Boolean).join('\n');
