import { call } from '../state/bridge';
import { mutate } from '../state/mutate';

/** Asks for a folder, and writes one task or all there. Null if the user cancelled. */
export async function exportFiles(id?: string): Promise<string | null> {
  const folder = await call('desktop.chooseFolder', {});
  if (folder === null) return null;
  const [first] = await mutate('export.files', { id, folder });
  return id !== undefined && first ? first.path : folder;
}
