import type { Stores } from '../../store/stores';
import { bytesIn } from './files';
import type { Register } from './register';

const MEGABYTE = 1_000_000;

/** A copy that is in use keeps growing, so only that of a waiting review is taken from its record. */
export async function diskUse(
  { settings }: Pick<Stores, 'settings'>,
  register: Register,
): Promise<{ bytes: number; capBytes: number }> {
  let bytes = 0;
  for (const entry of register.stored()) {
    const review = register.reviewOf(entry);
    bytes += review.packed ? review.bytes : await bytesIn(register.folderOf(entry.key));
  }
  return { bytes, capBytes: settings.current.worktreeMegabytes * MEGABYTE };
}
