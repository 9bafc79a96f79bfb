// What a write that waits for approval would change. It is never stored or sent to a channel, as it
// shows what the file holds now.
import { readFile, stat } from 'node:fs/promises';
import { isAbsolute, resolve } from 'node:path';
import { SECOND } from '../../../shared/time';
import type { FileChange, Host } from '../dsh/host';
import type { Watch } from '../dsh/watch';

const LARGEST_FILE_BYTES = 1024 * 1024;

export async function askedDiff(watch: Watch, requestId: string): Promise<string | null> {
  const change = watch.follower.changeAskedBy(requestId);
  if (!change) return null;
  const folder = isAbsolute(change.path)
    ? ''
    : await folderOf(watch.host, watch.query.conversationId);
  return folder === null ? null : fileDiff({ ...change, path: resolve(folder, change.path) });
}

async function folderOf(host: Host, conversationId: string): Promise<string | null> {
  return (
    (await host.conversation(conversationId))?.folder ??
    (await host.conversations()).find(({ id }) => id === conversationId)?.workspacePath ??
    null
  );
}

/** The hunks of a unified diff. Null if the file is no small text, or lacks what is to be replaced. */
export async function fileDiff(change: FileChange): Promise<string | null> {
  const { path, text, replaces, everywhere } = change;
  const before = await textAt(path);
  if (before === null) return null;
  let after = asShown(text);
  if (replaces !== undefined) {
    const kept = before.split(asShown(replaces));
    if (replaces === '' || kept.length < 2 || (kept.length > 2 && !everywhere)) return null;
    after = kept.join(after);
  }
  const { structuredPatch } = await import('diff');
  const patch = structuredPatch('', '', before, after, '', '', { context: 3, timeout: SECOND / 4 });
  const lines = patch?.hunks.flatMap((hunk) => [
    `@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`,
    ...hunk.lines,
  ]);
  return lines?.join('\n') ?? null;
}

/** DSH's tools show the agent every line end as LF. */
const asShown = (text: string): string => text.replaceAll('\r\n', '\n');

async function textAt(path: string): Promise<string | null> {
  try {
    const facts = await stat(path);
    if (!facts.isFile() || facts.size > LARGEST_FILE_BYTES) return null;
    const text = new TextDecoder('utf-8', { fatal: true }).decode(await readFile(path));
    return text.includes('\0') ? null : asShown(text);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ENOENT' ? '' : null;
  }
}
