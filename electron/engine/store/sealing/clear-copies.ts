import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setAside, writeDurably } from '../durable-file';
import { ifPossible } from '../if-possible';
import { encode, sealOf } from '../json-text';
import { FORMAT, withSealed, type Content, type OpenKey } from './format';

const IN_USE = /^secrets(\.copy)?\.json$/;
const ANY_COPY = /^secrets(\.copy)?\.json/;
const KEPT_BY_RESTORE = /^(before-restore-|restore\.unpacking$)/;

/** Copies of secrets.json that are not sealed: damaged, edited, half written, or kept by a restore. */
export function findClearCopies(home: string): string[] {
  return copiesIn(home, (name) => !IN_USE.test(name)).filter((path) => {
    const text = ifPossible(() => readFileSync(path, 'utf8')) ?? '';
    const content = parse(text);
    if (content) return Object.keys(content.secrets).length > 0;
    return text !== '' && !text.includes('"secrets":{}');
  });
}

/** Seals it where it lies, so that a folder that a restore kept is still a data folder. */
export function sealCopy(path: string, key: OpenKey): void {
  const text = readFileSync(path, 'utf8');
  const content = parse(text);
  // A damaged one is sealed whole, and under a name that does not pass for a sound file.
  const place = content || !path.endsWith('.json') ? path : setAside(path);
  const sealed = withSealed(content ?? { ...FORMAT.empty, secrets: { damaged: text } }, key);
  writeDurably([place], encode(sealOf(FORMAT.version, FORMAT.schema), sealed));
}

function copiesIn(folder: string, isWanted: (name: string) => boolean = () => true): string[] {
  const entries = ifPossible(() => readdirSync(folder, { withFileTypes: true })) ?? [];
  return entries.flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return KEPT_BY_RESTORE.test(entry.name) ? copiesIn(path) : [];
    return entry.isFile() && ANY_COPY.test(entry.name) && isWanted(entry.name) ? [path] : [];
  });
}

function parse(text: string): Content | undefined {
  return ifPossible(() => {
    const { version, checksum, ...fields } = JSON.parse(text) as Record<string, unknown>;
    return FORMAT.read({ found: { version: Number(version), fields }, saved: null, editedAt: 0 });
  });
}
