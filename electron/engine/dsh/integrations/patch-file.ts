import { join } from 'node:path';
import { readText, saveText } from './files';

export const PATCH_FILE = 'cordis.patch.yml';

/** DSH applies this file to every profile, and reloads it while it runs. */
export const patchFile = (dshHome: string): string => join(dshHome, PATCH_FILE);

export const hasEntry = (dshHome: string, id: string): boolean =>
  new RegExp(`^[^#\\n]*\\bid["']?: *["']?${id}(?![\\w-])`, 'm').test(readText(patchFile(dshHome)));

/** Sets one entry or, given null, removes it. `check` sees the user's entries, and may throw. */
export async function setEntry(
  dshHome: string,
  id: string,
  entry: object | null,
  check?: (usersEntries: string) => void,
): Promise<void> {
  const { withEntry } = await import('./patch-list');
  // Nothing is awaited from here on, so two changes cannot write over each other.
  const file = patchFile(dshHome);
  const source = readText(file);
  check?.(withEntry(file, source, id, null));
  saveText(file, withEntry(file, source, id, entry), '[]\n');
}
